//! When each piece next loses health, so that passing time costs only what it changes.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::world::store::IdSet;
use crate::world::{DecayScope, Piece, PieceId, Rules};

/// When a piece loses each point of health. It depends on the clock alone, so the size of a step doesn't matter.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Timeline {
    pub start: f64,
    over: f64,
    /// `None` if it goes all at once, at `start + over`.
    max_health: Option<f64>,
    pub scope: DecayScope,
}

impl Timeline {
    pub fn of(piece: &Piece, rules: &Rules) -> Option<Self> {
        let decays = (piece.party.owner.is_some() || rules.is_vanilla()) && piece.item().can_be_damaged != Some(false);
        let decay = rules.of(piece.kind()).decay.filter(|_| decays)?;
        let max_health = piece.archetype.max_health().filter(|_| decay.over > 0.0).map(f64::from);
        Some(Self { start: piece.active_at + decay.after, over: decay.over, max_health, scope: decay.scope })
    }

    fn time_of_loss(&self, points: f64) -> f64 {
        self.start + self.max_health.map_or(self.over, |max| self.over * points / max)
    }

    /// The points that are due up to a time, counted so that it agrees with [`Self::time_of_loss`] to the last bit.
    pub fn points_due(&self, time: f64) -> f64 {
        let about = (self.max_health.unwrap_or(0.0) * (time - self.start) / self.over).round().max(0.0);
        if about > 0.0 && self.time_of_loss(about) > time { about - 1.0 } else { about }
    }

    /// When a piece will have lost this much more than it had at `now`.
    pub fn time_to_lose(&self, health: u16, now: f64) -> f64 {
        self.time_of_loss(self.points_due(now) + f64::from(health.max(1)))
    }
}

/// A time, and the piece or run that it is for. The heap gives the earliest first.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Due(pub f64, pub PieceId);

impl Eq for Due {}

impl Ord for Due {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.total_cmp(&self.0).then(other.1.cmp(&self.1))
    }
}

impl PartialOrd for Due {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// So many consecutive ids share an entry of the schedule, which would otherwise be a tenth of a world's memory.
const RUN: u32 = 16;

pub(super) fn run_of(id: PieceId) -> u32 {
    id / RUN
}

pub(super) fn ids_of(run: u32) -> impl Iterator<Item = PieceId> {
    (0..RUN).map(move |place| run * RUN + place)
}

/// The runs of pieces that can decay, by their next loss. It is made when time first passes.
#[derive(Clone, Default)]
pub(crate) struct Schedule {
    pub(super) queue: Option<BinaryHeap<Due>>,
    /// The bases that rest on obstacles, if the rules ask and nothing has come or gone since.
    pub(super) on_obstacles: Option<IdSet>,
}

impl Schedule {
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// An entry may be early, so a piece needs a new one only when its losses could now come sooner.
    pub fn follow(&mut self, before: Option<&Piece>, after: Option<&Piece>, rules: &Rules, now: f64) {
        let Some(queue) = &mut self.queue else { return };
        let stays = before.zip(after).is_some_and(|(old, new)| old.takes_same_space(new) && old.host == new.host);
        if self.on_obstacles.is_some() && !stays {
            self.on_obstacles = None;
        }
        let Some((piece, timeline)) = after.and_then(|piece| Some((piece, Timeline::of(piece, rules)?))) else {
            return;
        };
        let old = before.filter(|_| stays).and_then(|before| Timeline::of(before, rules));
        let due = timeline.time_to_lose(1, now);
        if timeline.scope == DecayScope::All && old.is_none_or(|old| due < old.time_to_lose(1, now)) {
            queue.push(Due(due, run_of(piece.id)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Preset;
    use crate::world::samples::floor;

    #[test]
    fn the_points_due_agree_with_the_time_of_each_loss() {
        let timeline = Timeline { start: 0.1, over: 259_200.0, max_health: Some(350.0), scope: DecayScope::All };
        for points in (1..=350).map(f64::from) {
            let time = timeline.time_of_loss(points);
            assert_eq!((timeline.points_due(time.next_down()), timeline.points_due(time)), (points - 1.0, points));
        }
    }

    #[test]
    fn a_piece_without_an_owner_decays_only_under_vanilla() {
        let decays = |preset: Preset| Timeline::of(&floor(0.0), &preset.into()).is_some();
        assert_eq!((decays(Preset::Survival), decays(Preset::Vanilla)), (false, true));
    }
}

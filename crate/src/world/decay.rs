//! The clock, and what it does to pieces that nobody visits.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::store::IdSet;
use super::{Actor, Cause, Counters, DecayScope, Failure, Piece, PieceId, Rules, World};
use crate::catalog::Kind;
use crate::{Error, validate};

/// When a piece loses each point of health. It depends on the clock alone, so the size of a step doesn't matter.
#[derive(Clone, Copy, PartialEq)]
struct Timeline {
    start: f64,
    over: f64,
    /// `None` if it goes all at once, at `start + over`.
    max_health: Option<f64>,
    scope: DecayScope,
}

impl Timeline {
    fn of(piece: &Piece, rules: &Rules) -> Option<Self> {
        let decays = piece.party.owner.is_some() && piece.item().can_be_damaged != Some(false);
        let decay = rules.of(piece.kind()).decay.filter(|_| decays)?;
        let max_health = piece.archetype.max_health().filter(|_| decay.over > 0.0).map(f64::from);
        Some(Self { start: piece.active_at + decay.after, over: decay.over, max_health, scope: decay.scope })
    }

    fn time_of_loss(&self, points: f64) -> f64 {
        self.start + self.max_health.map_or(self.over, |max| self.over * points / max)
    }

    /// The points that are due up to a time, counted so that it agrees with [`Self::time_of_loss`] to the last bit.
    fn points_due(&self, time: f64) -> f64 {
        let about = (self.max_health.unwrap_or(0.0) * (time - self.start) / self.over).round().max(0.0);
        if about > 0.0 && self.time_of_loss(about) > time { about - 1.0 } else { about }
    }

    /// When a piece will have lost this much more than it had at `now`.
    fn time_to_lose(&self, health: u16, now: f64) -> f64 {
        self.time_of_loss(self.points_due(now) + f64::from(health.max(1)))
    }
}

/// A piece needs no look before this time. The heap gives the earliest first.
#[derive(Clone, Copy, PartialEq)]
struct Due(f64, PieceId);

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

/// The pieces that can decay, by their next loss. It is made when time first passes.
#[derive(Clone, Default)]
pub(super) struct Schedule {
    queue: Option<BinaryHeap<Due>>,
    /// The bases that rest on obstacles, if the rules ask and nothing has come or gone since.
    on_obstacles: Option<IdSet>,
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
            queue.push(Due(due, piece.id));
        }
    }
}

/// What one interval does to one piece.
struct Loss {
    /// When its health runs out, which may be after the interval.
    death: Due,
    timeline: Timeline,
}

impl World {
    /// Marks everything that an actor has access to as active now.
    pub fn touch(&mut self, actor: &Actor) -> Result<(), Error> {
        self.step(Some(actor), |world| {
            let now = world.time();
            for id in world.accessible_to(actor) {
                if world.get(id).is_some_and(|piece| piece.active_at != now) {
                    world.edit(id, |piece| piece.active_at = now);
                }
            }
            Ok(())
        })
    }

    /// Marks the pieces whose decay is due as active now, so that a save which lay unused doesn't crumble at once.
    pub fn restart_overdue_decay(&mut self) -> Result<(), Error> {
        self.step(None, |world| {
            let now = world.time();
            let is_overdue = |piece: &&Piece| Timeline::of(piece, world.rules()).is_some_and(|it| it.start <= now);
            let overdue: Vec<PieceId> = world.pieces().filter(is_overdue).map(|piece| piece.id).collect();
            overdue.into_iter().for_each(|id| world.edit(id, |piece| piece.active_at = now));
            Ok(())
        })
    }

    /// Moves the clock on, and takes the decay that is due. Gives back the pieces that this removed.
    pub fn advance(&mut self, seconds: f64) -> Result<Vec<PieceId>, Error> {
        let end =
            validate::finite("the time after advancing", self.time() + validate::non_negative("seconds", seconds)?)?;
        self.step(None, |world| {
            let mut removed = Vec::new();
            let mut may_split = true;
            while world.time() < end {
                let mut losses = world.losses_until(end);
                losses.sort_unstable_by_key(|loss| std::cmp::Reverse(loss.death));
                // A death can take a base off its obstacle, so the interval ends there and the rest is judged anew.
                let splits = may_split && world.state.schedule.on_obstacles.is_some();
                let first_death = losses.first().map_or(end, |loss| loss.death.0).clamp(world.time(), end);
                let count = removed.len();
                let taken = world.take_losses(&losses, if splits { first_death } else { end }, &mut removed);
                taken.inspect_err(|_| world.state_mut().schedule.forget())?;
                may_split = removed.len() > count;
            }
            Ok(removed)
        })
    }

    fn take_losses(&mut self, losses: &[Loss], until: f64, removed: &mut Vec<PieceId>) -> Result<(), Error> {
        let (from, origin) = (self.time(), "decay".into());
        self.set_counters(Counters { time: until, ..self.counters() });
        for &Loss { death: Due(death, id), timeline } in losses {
            let Some(health) = self.get(id).and_then(|piece| piece.health) else { continue };
            let total = if death <= until {
                health.max(1)
            } else {
                (timeline.points_due(until) - timeline.points_due(from)) as u16
            };
            if total > 0 {
                let hit = Failure::split(self.hurt(id, total, &origin, Vec3::ZERO, Cause::Decay, None))?;
                removed.extend(hit.into_iter().flat_map(|hit| hit.removed));
            }
            if timeline.scope == DecayScope::All && self.get(id).is_some() {
                let queue = self.state_mut().schedule.queue.get_or_insert_default();
                queue.push(Due(timeline.time_to_lose(1, until), id));
            }
        }
        Ok(())
    }

    /// Takes the pieces that need a look by `end` off the schedule.
    fn losses_until(&mut self, end: f64) -> Vec<Loss> {
        self.update_schedule();
        let schedule = &mut self.state_mut().schedule;
        let mut ids = IdSet::default();
        let queue = schedule.queue.get_or_insert_default();
        while queue.peek().is_some_and(|due| due.0 <= end) {
            ids.extend(queue.pop().map(|due| due.1));
        }
        let on_obstacles = self.state.schedule.on_obstacles.as_ref();
        ids.extend(on_obstacles.into_iter().flat_map(IdSet::iter));

        let loss = |piece: &Piece| {
            let timeline = Timeline::of(piece, self.rules())?;
            let applies = timeline.scope == DecayScope::All || on_obstacles.is_some_and(|ids| ids.contains(piece.id));
            let death = Due(timeline.time_to_lose(piece.health?, self.time()), piece.id);
            applies.then_some(Loss { death, timeline })
        };
        self.store().all(ids.sorted()).filter_map(loss).collect()
    }

    fn update_schedule(&mut self) {
        let (rules, now) = (self.rules(), self.time());
        let scopes = [rules.structures, rules.barricades].map(|rules| rules.decay.map(|decay| decay.scope));
        // Removed pieces leave their entries behind.
        if self.state.schedule.queue.as_ref().is_none_or(|queue| queue.len() > 2 * self.len() + 1024) {
            let due = |piece: &Piece| {
                let timeline = Timeline::of(piece, rules).filter(|timeline| timeline.scope == DecayScope::All)?;
                Some(Due(timeline.time_to_lose(1, now), piece.id))
            };
            self.state_mut().schedule.queue = Some(self.pieces().filter_map(due).collect());
        }
        if scopes.contains(&Some(DecayScope::OnObstacles)) && self.state.schedule.on_obstacles.is_none() {
            self.state_mut().schedule.on_obstacles = Some(self.bases_on_obstacles());
        }
    }

    fn bases_on_obstacles(&self) -> IdSet {
        let mut found = IdSet::default();
        for obstacle in &self.settings().obstacles.solids {
            let rests = |piece: &&Piece| {
                let stands = piece.is_floor() || (piece.kind() == Kind::Barricade && piece.host.is_none());
                stands && piece.model().body.placed(&piece.pose()).overlaps(obstacle, -0.1)
            };
            self.flood(self.store().near(obstacle.bounds().grown(0.1)).filter(rests).collect(), &mut found);
        }
        found
    }
}

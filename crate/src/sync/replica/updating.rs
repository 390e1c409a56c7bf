//! Turns updates into pieces, and those into one change of the world.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::predictions::{PROVISIONAL, Pieces, mark_provisional_events};
use crate::grid::Pose;
use crate::sync::visibility::health_at;
use crate::sync::wire::{PartyName, Placed, Update, apply_move, malformed, new_piece};
use crate::world::store::IdSet;
use crate::world::{Actor, Cause, Counters, Event, Party, Piece, PieceId, Removal, State, World};
use crate::{Error, validate};

/// What a notice will do. Nothing changes until all of it has been read and found sound.
#[derive(Default)]
pub struct Draft {
    pub pieces: Pieces,
    pub new_parties: Vec<Arc<Party>>,
    pub time: Option<f64>,
    /// Why pieces went, and with what force.
    removals: Vec<(PieceId, Cause, Vec3)>,
    /// The pieces that go only because they are out of view.
    unloaded: IdSet,
}

/// What a replica knows when a notice arrives.
pub struct Known<'a> {
    pub world: &'a World,
    pub covered: &'a Pieces,
    pub parties: &'a [Arc<Party>],
    pub actor: &'a Actor,
}

impl Known<'_> {
    /// A piece as the authority last told it.
    fn piece(&self, id: PieceId) -> Option<&Piece> {
        self.covered.get(&id).map_or_else(|| self.world.get(id), Option::as_ref)
    }
}

impl From<Pieces> for Draft {
    fn from(pieces: Pieces) -> Self {
        Self { pieces, ..Self::default() }
    }
}

impl Draft {
    pub fn add(&mut self, update: Update, known: &Known) -> Result<(), Error> {
        let existing = |id: PieceId| known.piece(id).cloned().ok_or_else(malformed);
        match update {
            Update::Placed(placed) => {
                let piece = self.placed(placed, known)?;
                self.put(piece)?;
            }
            Update::Moved { id, position, rotation, scale, host } => {
                let mut piece = existing(id)?;
                apply_move(&mut piece, position, rotation, scale, host);
                self.put(piece)?;
            }
            Update::Percent(id, percent) => {
                return self.add(Update::Health(id, health_at(&existing(id)?, percent)), known);
            }
            Update::Health(id, health) => {
                let mut piece = existing(id)?;
                piece.health = Some(health);
                self.put(piece)?;
            }
            Update::Removed { id, cause, ragdoll } => {
                self.removals.push((id, cause, ragdoll.unwrap_or_default()));
                self.pieces.insert(id, None);
            }
            Update::Dropped(region) => {
                for id in known.world.in_region(region).into_iter().chain(known.covered.keys().copied()) {
                    if known.piece(id).is_some_and(|piece| piece.region() == region) {
                        self.unload(id);
                    }
                }
            }
            Update::Clock(time) => self.time = Some(validate::finite("time", time)?),
        }
        Ok(())
    }

    pub fn unload(&mut self, id: PieceId) {
        self.pieces.insert(id, None);
        self.unloaded.insert(id);
    }

    pub fn put(&mut self, piece: Piece) -> Result<(), Error> {
        piece.validate()?;
        self.pieces.insert(piece.id, Some(piece));
        Ok(())
    }

    fn placed(&mut self, placed: Placed, known: &Known) -> Result<Piece, Error> {
        let Placed { id, item, party, position, turn: [y, w], host } = placed;
        let number = match party {
            PartyName::Numbered(number) => number as usize,
            PartyName::New(owner, group) => {
                let party = Party { owner, group };
                party.validate()?;
                self.new_parties.push(Arc::new(party));
                known.parties.len() + self.new_parties.len() - 1
            }
        };
        let party = known.parties.iter().chain(&self.new_parties).nth(number).ok_or_else(malformed)?;
        let item = known.world.catalog().items().get(item as usize).ok_or_else(malformed)?;
        let template = known.world.state().settings.template(&item.key)?.clone();
        let (pose, time) = (Pose::new(position, Quat::from_xyzw(0.0, y, 0.0, w)), self.time);
        let mut piece = new_piece(id, template, pose, party.clone(), known.actor, time.unwrap_or(known.world.time()));
        piece.host = host;
        Ok(piece)
    }

    /// Changes the world in one step, with the events that a local command would have fired.
    pub fn apply(mut self, world: &mut World) {
        let mut ids: Vec<PieceId> = self.pieces.keys().copied().collect();
        ids.sort_unstable();
        let (mut gone, mut others, mut health_events) = (Vec::new(), Vec::new(), Vec::new());
        for (id, cause, ragdoll) in self.removals {
            if let Some((piece, _)) = world.get(id).zip(self.pieces.remove(&id)) {
                gone.push(Removal::new(piece.clone(), cause, ragdoll));
            }
        }
        for id in ids {
            let Some(after) = self.pieces.remove(&id).filter(|after| after.as_ref() != world.get(id)) else { continue };
            health_events.extend(health_event(id, world.get(id), after.as_ref()));
            others.push((id, after));
        }
        let highest = others.iter().rev().find(|(id, after)| after.is_some() && *id < PROVISIONAL).map(|it| it.0);

        world.mirror(|step| {
            step.put_all(gone.iter().map(|removal| (removal.piece.id, None)).collect());
            gone.into_iter().for_each(|removal| step.emit(|_| Event::Removed(removal)));
            step.restore(others);
            health_events.into_iter().for_each(|event| step.emit(|_| event));
            mark_provisional_events(step);
            for event in step.pending_events() {
                if let Event::Removed(removal) = event {
                    removal.unloaded = self.unloaded.contains(removal.piece.id);
                }
            }
            // The counter follows from the pieces alone, so that two replicas of one view have one digest.
            let last_id = highest_id_up_to(step, step.counters.last_id.max(highest.unwrap_or(0)));
            let time = self.time.unwrap_or(step.counters.time);
            step.set_counters(Counters { last_id, time, random: 0 });
        });
    }
}

/// When the newest piece goes, the next newest is seldom far below, so the world is searched only as a last resort.
fn highest_id_up_to(state: &State, limit: PieceId) -> PieceId {
    let near = (1..=limit).rev().take(state.store.len()).find(|&id| state.get(id).is_some());
    near.or_else(|| state.store.iter().map(|piece| piece.id).take_while(|&id| id <= limit).last()).unwrap_or(0)
}

fn health_event(id: PieceId, before: Option<&Piece>, after: Option<&Piece>) -> Option<Event> {
    // An upgrade changes health too, but is neither damage nor a repair.
    let (before, after) = before.zip(after).filter(|(before, after)| before.item().key == after.item().key)?;
    let (before, after) = (before.health?, after.health?);
    let amount = before.abs_diff(after);
    match after.cmp(&before) {
        std::cmp::Ordering::Less => Some(Event::Damaged { id, amount, origin: "unknown".into() }),
        std::cmp::Ordering::Equal => None,
        std::cmp::Ordering::Greater => Some(Event::Repaired { id, amount }),
    }
}

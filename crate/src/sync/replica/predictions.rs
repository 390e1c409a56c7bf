//! Changes that a replica shows before the authority has answered.

use rustc_hash::FxHashMap;

use crate::sync::wire::Ticket;
use crate::world::command::{self, Trust};
use crate::world::{Actor, Command, Counters, Event, Outcome, Piece, PieceId, Step, World};

/// Predicted pieces get ids above this, so that a request that names one can never hit somebody else's piece.
pub const PROVISIONAL: PieceId = 0xF000_0000;

/// Pieces as they are to be, or `None` where they are to go.
pub type Pieces = FxHashMap<PieceId, Option<Piece>>;

#[derive(Debug, Default)]
pub struct Predictions {
    /// What each open request is expected to do, oldest first.
    open: Vec<(Ticket, Pieces)>,
    /// What the authority last said of the pieces that a prediction covers.
    pub covered: Pieces,
    ids_used: u32,
}

impl Predictions {
    pub fn add(&mut self, world: &mut World, ticket: Ticket, commands: &[Command], by: &Actor) -> Outcome {
        let (counters, mut predicted) = (world.counters(), Pieces::default());
        if self.open.is_empty() && self.ids_used > (PieceId::MAX - PROVISIONAL) / 2 {
            self.ids_used = 0;
        }
        world.step(Some(by), |step| {
            step.set_counters(Counters { last_id: PROVISIONAL + self.ids_used, ..counters });
            command::run_all(step, commands, Trust::Full)?;
            self.ids_used = step.counters.last_id - PROVISIONAL;
            step.set_counters(counters);
            mark_provisional_events(step);
            // The hooks may weigh the price, but nothing is paid for what may be taken back.
            step.review()?;
            step.waive_charges();
            for change in step.pending_changes() {
                self.covered.entry(change.id).or_insert(change.before);
                predicted.insert(change.id, change.after);
            }
            self.open.push((ticket, predicted));
            Ok(())
        })
    }

    /// Ends one prediction, or all. Gives back what the world should then show of the pieces that they covered.
    pub fn end(&mut self, ticket: Option<Ticket>) -> Pieces {
        let mut shown = Pieces::default();
        while let Some(index) = self.open.iter().position(|(open, _)| ticket.is_none_or(|ticket| ticket == *open)) {
            for id in self.open.remove(index).1.into_keys() {
                let predicted = self.open.iter().rev().find_map(|(_, prediction)| prediction.get(&id)).cloned();
                shown.insert(id, predicted.or_else(|| self.covered.remove(&id)).flatten());
            }
        }
        shown
    }
}

/// A provisional piece is neither spawned nor removed, so that listeners hear of each true piece once.
pub fn mark_provisional_events(step: &mut Step) {
    for event in step.pending_events() {
        match event {
            Event::Spawned(piece) if piece.id > PROVISIONAL => *event = Event::Predicted { piece: piece.clone() },
            Event::Removed(removal) if removal.piece.id > PROVISIONAL => {
                *event = Event::PredictionEnded { id: removal.piece.id }
            }
            _ => {}
        }
    }
}

//! Changes that a replica shows before the authority has answered.

use rustc_hash::FxHashMap;

use crate::sync::wire::Ticket;
use crate::world::{Actor, Command, Counters, Outcome, Piece, PieceId, World};

/// Guessed pieces get ids above this, so that a request that names one can never hit somebody else's piece.
pub const PROVISIONAL: PieceId = 0xF000_0000;

/// Pieces as they are to be, or `None` where they are to go.
pub type Pieces = FxHashMap<PieceId, Option<Piece>>;

#[derive(Debug, Default)]
pub struct Guesses {
    /// What each open request is expected to do, oldest first.
    open: Vec<(Ticket, Pieces)>,
    /// What the authority last said of the pieces that a guess covers.
    pub covered: Pieces,
    ids_used: u32,
}

impl Guesses {
    pub fn add(&mut self, world: &mut World, ticket: Ticket, commands: &[Command], by: &Actor) -> Outcome {
        let (counters, mut guess) = (world.counters(), Pieces::default());
        if self.open.is_empty() && self.ids_used > (PieceId::MAX - PROVISIONAL) / 2 {
            self.ids_used = 0;
        }
        world.step(Some(by), |world| {
            world.set_counters(Counters { last_id: PROVISIONAL + self.ids_used, ..counters });
            world.run(commands, Some(by))?;
            self.ids_used = world.counters().last_id - PROVISIONAL;
            world.set_counters(counters);
            for change in world.pending_changes() {
                self.covered.entry(change.id).or_insert(change.before);
                guess.insert(change.id, change.after);
            }
            self.open.push((ticket, guess));
            Ok(())
        })
    }

    /// Ends one guess, or all. Gives back what the world should then show of the pieces that they covered.
    pub fn end(&mut self, ticket: Option<Ticket>) -> Pieces {
        let mut shown = Pieces::default();
        while let Some(index) = self.open.iter().position(|(open, _)| ticket.is_none_or(|ticket| ticket == *open)) {
            for id in self.open.remove(index).1.into_keys() {
                let guessed = self.open.iter().rev().find_map(|(_, guess)| guess.get(&id)).cloned();
                shown.insert(id, guessed.or_else(|| self.covered.remove(&id)).flatten());
            }
        }
        shown
    }
}

//! Undo and redo. History stores changes, not copies of the world.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Cause, Change, Counters, Event, Piece, PieceId, Removal, World};
use crate::Error;

struct Step {
    changes: Arc<Vec<Change>>,
    before: Counters,
    after: Counters,
}

pub(super) struct History {
    limit: usize,
    done: VecDeque<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn new(limit: usize) -> Self {
        Self { limit, done: VecDeque::new(), undone: Vec::new() }
    }

    pub fn is_kept(&self) -> bool {
        self.limit > 0
    }

    pub fn record(&mut self, changes: Arc<Vec<Change>>, before: Counters, after: Counters) {
        self.undone.clear();
        self.done.push_back(Step { changes, before, after });
        if self.done.len() > self.limit {
            self.done.pop_front();
        }
    }

    pub fn edit_pieces(&mut self, edit: &mut dyn FnMut(&mut Piece)) {
        for step in self.done.iter_mut().chain(&mut self.undone) {
            for change in Arc::make_mut(&mut step.changes) {
                change.before.iter_mut().chain(&mut change.after).for_each(&mut *edit);
            }
        }
    }
}

impl World {
    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.history.done.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Takes back the last command or transaction that changed a piece, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool, Error> {
        self.forbid_in_transaction("undo")?;
        let Some(step) = self.history.done.pop_back() else { return Ok(false) };
        let pieces = step.changes.iter().map(|change| (change.id, change.before.clone())).collect();
        let (from, to) = (step.after, step.before);
        self.history.undone.push(step);
        self.travel(pieces, from, to);
        Ok(true)
    }

    /// Does the last undone step again, and says whether there was one.
    pub fn redo(&mut self) -> Result<bool, Error> {
        self.forbid_in_transaction("redo")?;
        let Some(step) = self.history.undone.pop() else { return Ok(false) };
        let pieces = step.changes.iter().map(|change| (change.id, change.after.clone())).collect();
        let (from, to) = (step.before, step.after);
        self.history.done.push_back(step);
        self.travel(pieces, from, to);
        Ok(true)
    }

    fn travel(&mut self, pieces: Vec<(PieceId, Option<Piece>)>, from: Counters, to: Counters) {
        self.begin(None);
        let time = if from.time == to.time { self.time() } else { to.time };
        self.set_counters(Counters { time, random: to.random, ..self.counters() });
        self.restore(pieces);
        self.commit(false);
    }

    /// Puts distinct pieces into given states, inside a step, with the events that keep a listener's tallies right.
    pub(crate) fn restore(&mut self, pieces: Vec<(PieceId, Option<Piece>)>) {
        let watched = pieces.iter().filter(|_| self.audience.is_present());
        let befores: Vec<_> = watched.map(|&(id, _)| (id, self.get(id).cloned())).collect();
        self.put_all(pieces);
        for (id, before) in befores {
            match (before, self.get(id).cloned()) {
                (None, Some(piece)) => self.emit(|_| Event::Spawned(piece)),
                (Some(piece), None) => self.emit(|_| Event::Removed(Removal::quiet(piece, Cause::Removed))),
                (Some(before), Some(after)) => self.emit_differences(&before, &after),
                (None, None) => {}
            }
        }
    }

    fn emit_differences(&mut self, before: &Piece, after: &Piece) {
        let id = after.id;
        if before.pose() != after.pose() {
            self.emit_moved(id, after.pose());
        }
        if before.party != after.party {
            self.emit(|_| Event::OwnerChanged { id, party: after.party.clone() });
        }
        if before.details().data != after.details().data {
            self.emit(|_| Event::DataChanged { id });
        }
    }
}

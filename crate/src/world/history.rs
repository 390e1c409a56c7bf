//! The steps that can be undone and redone. They hold changes, not copies of the world.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Change, Counters, Piece, PieceId};

#[derive(Clone)]
struct Entry {
    changes: Arc<Vec<Change>>,
    before: Counters,
    after: Counters,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

/// What to make of the world, to undo or redo a step.
pub(super) struct Reversal {
    pub pieces: Vec<(PieceId, Option<Piece>)>,
    pub counters: Counters,
}

#[derive(Clone, Default)]
pub(crate) struct History {
    limit: usize,
    done: VecDeque<Entry>,
    undone: Vec<Entry>,
}

impl History {
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn is_kept(&self) -> bool {
        self.limit > 0
    }

    pub fn record(&mut self, changes: Arc<Vec<Change>>, before: Counters, after: Counters) {
        self.undone.clear();
        self.done.push_back(Entry { changes, before, after });
        if self.done.len() > self.limit {
            self.done.pop_front();
        }
    }

    pub fn can(&self, direction: Direction) -> bool {
        self.next(direction).is_some()
    }

    fn next(&self, direction: Direction) -> Option<&Entry> {
        if direction == Direction::Undo { self.done.back() } else { self.undone.last() }
    }

    /// The id counter never goes back, and the clock only where the step itself moved it.
    pub(super) fn reversal(&self, direction: Direction, now: Counters) -> Option<Reversal> {
        let (Entry { changes, before, after }, is_undo) = (self.next(direction)?, direction == Direction::Undo);
        let piece = |change: &Change| (change.id, if is_undo { &change.before } else { &change.after }.clone());
        let to = if is_undo { before } else { after };
        let time = if before.time == after.time { now.time } else { to.time };
        Some(Reversal {
            pieces: changes.iter().map(piece).collect(),
            counters: Counters { time, random: to.random, ..now },
        })
    }

    /// Notes that the reversal has been made.
    pub fn step(&mut self, direction: Direction) {
        match direction {
            Direction::Undo => self.undone.extend(self.done.pop_back()),
            Direction::Redo => self.done.extend(self.undone.pop()),
        }
    }

    pub fn edit_pieces(&mut self, edit: &mut dyn FnMut(&mut Piece)) {
        for entry in self.done.iter_mut().chain(&mut self.undone) {
            for change in Arc::make_mut(&mut entry.changes) {
                change.before.iter_mut().chain(&mut change.after).for_each(&mut *edit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::samples::floor;

    fn record_placing(history: &mut History, id: PieceId) {
        let changes = Arc::new(vec![Change { id, before: None, after: Some(floor(0.0)) }]);
        history.record(
            changes,
            Counters { last_id: id - 1, ..Counters::default() },
            Counters { last_id: id, ..Counters::default() },
        );
    }

    #[test]
    fn undoing_keeps_the_id_counter_and_the_clock() {
        let mut history = History::new(5);
        record_placing(&mut history, 1);
        let now = Counters { last_id: 1, time: 60.0, random: 0 };
        let reversal = history.reversal(Direction::Undo, now).unwrap();
        assert_eq!((reversal.pieces, reversal.counters), (vec![(1, None)], now));
    }

    #[test]
    fn the_oldest_step_is_forgotten_and_a_new_one_ends_redoing() {
        let mut history = History::new(2);
        (1..=3).for_each(|id| record_placing(&mut history, id));
        history.step(Direction::Undo);
        history.step(Direction::Undo);
        assert_eq!((history.can(Direction::Undo), history.can(Direction::Redo)), (false, true));
        record_placing(&mut history, 4);
        assert_eq!((history.can(Direction::Undo), history.can(Direction::Redo)), (true, false));
    }
}

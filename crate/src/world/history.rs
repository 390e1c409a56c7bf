//! The steps that can be undone and redone. They hold changes, not copies of the world.

use std::collections::VecDeque;
use std::sync::Arc;

use super::terrain::Run;
use super::{Change, Counters, Heightmap, Piece, PieceId, Provenance, Terrain};

#[derive(Clone)]
pub(super) struct Entry {
    pub changes: Arc<Vec<Change>>,
    pub before: Counters,
    pub after: Counters,
    /// The heightmap before and after, if it was patched.
    pub patch: Option<[Arc<Heightmap>; 2]>,
    /// What is kept of a game save before and after, if barricades on its vehicles changed.
    pub provenance: Option<[Arc<Provenance>; 2]>,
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
    pub runs: Vec<Run>,
    pub provenance: Option<Arc<Provenance>>,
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

    pub(super) fn record(&mut self, entry: Entry) {
        self.undone.clear();
        self.done.push_back(entry);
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
    /// A patch is only reversed on the heightmap that it was made to.
    pub(super) fn reversal(&self, direction: Direction, now: Counters, terrain: &Terrain) -> Option<Reversal> {
        let (Entry { changes, before, after, patch, provenance }, is_undo) =
            (self.next(direction)?, direction == Direction::Undo);
        let piece = |change: &Change| (change.id, if is_undo { &change.before } else { &change.after }.clone());
        let to = if is_undo { before } else { after };
        let time = if before.time == after.time { now.time } else { to.time };
        let patch = patch.as_ref().filter(|[old, _]| matches!(terrain, Terrain::Heightmap(map) if map.is_kin(old)));
        let runs = patch.map(|[old, new]| if is_undo { old.runs_since(new) } else { new.runs_since(old) });
        Some(Reversal {
            runs: runs.unwrap_or_default(),
            provenance: provenance.as_ref().map(|both| both[usize::from(!is_undo)].clone()),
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
        let [before, after] = [id - 1, id].map(|last_id| Counters { last_id, ..Counters::default() });
        history.record(Entry { changes, before, after, patch: None, provenance: None });
    }

    #[test]
    fn undoing_keeps_the_id_counter_and_the_clock() {
        let mut history = History::new(5);
        record_placing(&mut history, 1);
        let now = Counters { last_id: 1, time: 60.0, random: 0 };
        let reversal = history.reversal(Direction::Undo, now, &Terrain::Unknown).unwrap();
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

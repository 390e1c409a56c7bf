use std::sync::Arc;

use super::{VERSION, checksum};
use crate::codec::{PieceWriter, StoredCounters};
use crate::encoding::put;
use crate::sync::setup::Reconfiguration;
use crate::world::{Change, Commit, Counters, PieceId, State, ThreadSafe};

/// Stores an authority's changes. A saved world and the entries since, given to [`replay`](super::replay), make the world again.
pub trait Journal: ThreadSafe {
    /// Stores a client's change before it is kept, and says whether that worked. If not, the request is refused.
    fn try_append(&mut self, entry: &[u8]) -> bool;

    /// Stores a change that the host has made, and that cannot be refused any more.
    fn append(&mut self, entry: &[u8]);
}

/// Makes a journal's entries, each tied to the world that the last one left.
pub(in crate::sync) struct JournalWriter {
    journal: Box<dyn Journal>,
    counters: Counters,
    /// The checksum of the pieces. It takes a pass over the world, so it waits until there is one to pass over.
    pieces: Option<u64>,
}

impl JournalWriter {
    pub fn new(journal: Box<dyn Journal>, counters: Counters) -> Self {
        Self { journal, counters, pieces: None }
    }

    /// Call it before the first entry. `pending` are the commits that the world has, and the journal is yet to get.
    pub fn start(&mut self, state: &State, pending: &[Arc<Commit>]) {
        let earlier = |sum: u64, commit: &Arc<Commit>| sum.wrapping_sub(checksum::of_changes(&commit.changes));
        self.pieces.get_or_insert_with(|| pending.iter().fold(checksum::of_pieces(state), earlier));
    }

    /// Offers a client's change, and says whether the journal took it.
    pub fn try_append(&mut self, changes: &[Change], counters: Counters) -> bool {
        let is_taken = self.journal.try_append(&self.entry(changes, counters, &Reconfiguration::default()));
        if is_taken {
            self.move_on(changes, counters);
        }
        is_taken
    }

    pub fn append(&mut self, commit: &Commit, settings: &Reconfiguration) {
        self.journal.append(&self.entry(&commit.changes, commit.counters, settings));
        self.move_on(&commit.changes, commit.counters);
    }

    fn move_on(&mut self, changes: &[Change], counters: Counters) {
        (self.pieces, self.counters) =
            (self.pieces.map(|sum| sum.wrapping_add(checksum::of_changes(changes))), counters);
    }

    fn entry(
        &self,
        changes: &[Change],
        counters: Counters,
        Reconfiguration { setup, runs }: &Reconfiguration,
    ) -> Vec<u8> {
        let (mut entry, before) = (Vec::new(), checksum::of_world(self.pieces.unwrap_or(0), self.counters));
        put(&mut entry, &(VERSION, before, StoredCounters::from(counters), setup.is_some()));
        if let Some(setup) = setup {
            setup.write(&mut entry);
            setup.sections().write(&mut entry);
        }
        put(&mut entry, runs);
        let removed: Vec<PieceId> = changes.iter().filter(|it| it.after.is_none()).map(|it| it.id).collect();
        put(&mut entry, &removed);
        PieceWriter::of(&mut changes.iter().filter_map(|change| change.after.as_ref())).write(&mut entry);
        entry
    }
}

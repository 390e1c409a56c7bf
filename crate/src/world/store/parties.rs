use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::IdSet;
use crate::world::{Owner, Party, Piece, PieceId};

/// Pieces by their owner and group. It also keeps the one shared copy of each such pair.
#[derive(Clone, Debug, Default)]
pub struct PartyIndex {
    pieces: FxHashMap<Arc<Party>, IdSet>,
    /// The parties whose owner's id, or whose group, is this name.
    named: FxHashMap<String, FxHashSet<Arc<Party>>>,
    /// At least what the parties take in a blob.
    pub stored_bytes: u64,
}

fn stored_bytes(party: &Party) -> u64 {
    names(party).map(|name| name.len() as u64).sum::<u64>() + 8
}

fn names(party: &Party) -> impl Iterator<Item = &String> {
    party.owner.iter().map(|owner| &owner.id).chain(&party.group)
}

/// Builds an index from many pieces. They come in runs of one party, whose names need hashing only once.
#[derive(Default)]
pub struct PartyRuns {
    index: PartyIndex,
    /// The run's party as its pieces came with it, and its shared copy.
    party: Option<[Arc<Party>; 2]>,
    ids: Vec<PieceId>,
}

impl PartyRuns {
    /// Also gives the piece the shared copy of its party.
    #[inline]
    pub fn add(&mut self, piece: &mut Piece) {
        if !self.party.as_ref().is_some_and(|[given, _]| Arc::ptr_eq(given, &piece.party)) {
            self.end_run();
            self.party = Some([&piece.party, self.index.shared(&piece.party).unwrap_or(&piece.party)].map(Arc::clone));
        }
        if let Some([_, shared]) = self.party.as_ref().filter(|[given, shared]| !Arc::ptr_eq(given, shared)) {
            piece.party = shared.clone();
        }
        self.ids.push(piece.id);
    }

    pub fn finish(mut self) -> PartyIndex {
        self.end_run();
        self.index
    }

    fn end_run(&mut self) {
        if let Some([_, shared]) = self.party.take() {
            self.index.insert(&self.ids, &shared);
        }
        self.ids.clear();
    }
}

impl PartyIndex {
    /// The shared copy, if any piece has this party.
    pub fn shared(&self, party: &Party) -> Option<&Arc<Party>> {
        self.pieces.get_key_value(party).map(|(shared, _)| shared)
    }

    pub fn insert(&mut self, ids: &[PieceId], party: &Arc<Party>) {
        if let Some(members) = self.pieces.get_mut(party) {
            return members.extend(ids.iter().copied());
        }
        self.stored_bytes += stored_bytes(party);
        self.pieces.insert(party.clone(), ids.iter().copied().collect());
        for name in names(party) {
            self.named.entry(name.clone()).or_default().insert(party.clone());
        }
    }

    pub fn remove(&mut self, id: PieceId, party: &Arc<Party>) {
        let Some(ids) = self.pieces.get_mut(party) else { return };
        ids.remove(id);
        if !ids.is_empty() {
            return;
        }
        self.stored_bytes -= stored_bytes(party);
        self.pieces.remove(party);
        for name in names(party) {
            if self.named.get_mut(name).is_some_and(|parties| parties.remove(party) && parties.is_empty()) {
                self.named.remove(name);
            }
        }
    }

    /// How many pieces an owner has, in all its groups.
    pub fn count(&self, owner: &Owner) -> usize {
        let parties =
            self.named.get(&owner.id).into_iter().flatten().filter(|party| party.owner.as_ref() == Some(owner));
        parties.filter_map(|party| self.pieces.get(party)).map(IdSet::len).sum()
    }

    /// The pieces, ascending, of the wanted parties among those whose owner or group has one of these names.
    pub fn find(&self, names: &[&String], wanted: &dyn Fn(&Party) -> bool) -> Vec<PieceId> {
        let parties = names.iter().filter_map(|&name| self.named.get(name)).flatten().filter(|party| wanted(party));
        let mut found: Vec<PieceId> =
            parties.filter_map(|party| self.pieces.get(party)).flat_map(IdSet::iter).collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{IdSet, Slab};
use crate::world::{Owner, Party, PieceId};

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

impl PartyIndex {
    /// Also gives each piece the shared copy of its party.
    pub fn of(slab: &mut Slab) -> Self {
        let (mut index, mut run) = (Self::default(), Vec::new());
        let mut pieces = slab.iter_mut().peekable();
        // Pieces come in runs of one party, whose names need hashing only once.
        while let Some(given) = pieces.peek().map(|piece| piece.party.clone()) {
            let shared = index.shared(&given).unwrap_or(&given).clone();
            while let Some(piece) = pieces.next_if(|piece| Arc::ptr_eq(&piece.party, &given)) {
                piece.party = shared.clone();
                run.push(piece.id);
            }
            index.insert(&run, &shared);
            run.clear();
        }
        index
    }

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

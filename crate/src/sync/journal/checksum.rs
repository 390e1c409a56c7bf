//! Ties an entry to the world that it was made in. Stored entries hold these numbers, so they can never change.

use xxhash_rust::xxh64::xxh64;

use crate::codec::StoredCounters;
use crate::encoding::{encode, put};
use crate::world::{Change, Counters, Piece, State};

/// The sum of a hash of each piece, so that it can be kept up to date at the cost of the changes alone.
pub fn of_pieces(state: &State) -> u64 {
    let mut buffer = Vec::new();
    state.store.iter().fold(0, |sum, piece| sum.wrapping_add(hash(piece, &mut buffer)))
}

/// What these changes add to that sum.
pub fn of_changes(changes: &[Change]) -> u64 {
    let mut buffer = Vec::new();
    let mut hash = |piece: &Option<Piece>| piece.as_ref().map_or(0, |piece| hash(piece, &mut buffer));
    changes.iter().fold(0, |sum, change| sum.wrapping_add(hash(&change.after)).wrapping_sub(hash(&change.before)))
}

/// The settings are left out, since a host may set them anew at each start, before it makes its authority.
pub fn of_world(pieces: u64, counters: Counters) -> [u8; 8] {
    xxh64(&encode(&StoredCounters::from(counters)), pieces).to_le_bytes()
}

/// The host and the rotation are left out, since loading can work them out anew. Adding 0 turns −0 into 0.
fn hash(piece: &Piece, buffer: &mut Vec<u8>) -> u64 {
    buffer.clear();
    put(
        buffer,
        &(piece.id, &piece.item().key, piece.position + 0.0, piece.health, piece.active_at + 0.0, &*piece.party),
    );
    let data = &piece.details().data;
    put(buffer, &(&data.tags, &data.extension));
    data.attributes.iter().for_each(|(name, value)| put(buffer, &(name, value + 0.0)));
    xxh64(buffer, 0)
}

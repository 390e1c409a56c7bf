//! What this game adds to the opening of a blob.

use super::game::{is_sound_source, name_of_save};
use super::sniff::other_than_a_save;
use crate::catalog::Kind;
use crate::world::Provenance;

/// Names a file that was taken for a blob.
pub(crate) fn name_of_game_file(bytes: &[u8]) -> Option<&'static str> {
    other_than_a_save(bytes).or_else(|| name_of_save(bytes))
}

/// Whether what a blob keeps of a save could be written back.
pub(crate) fn is_sound(provenance: &Provenance) -> bool {
    Kind::ALL.iter().all(|&kind| provenance.file(kind).is_none_or(|source| is_sound_source(source, kind)))
}

use super::regions::is_region_file;
use crate::codec::name_of_file;

/// Names the kind of file, if it is one that is never a game save.
pub(super) fn other_than_a_save(bytes: &[u8]) -> Option<&'static str> {
    name_of_file(bytes).or_else(|| is_region_file(bytes).then_some("a region file"))
}

//! Size limits. Input past one is refused with [`ErrorCode::TooLarge`].

use crate::{Error, ErrorCode};

/// Pieces in one world.
pub const PIECES: usize = 4_000_000;
/// Bytes in a blob, a save, or an unpacked archive.
pub const FILE_BYTES: usize = 512 << 20;
/// Bytes in an item file or a config.
pub const TEXT_FILE_BYTES: usize = 1 << 20;
/// Nesting depth of an item file or a config.
pub const TEXT_FILE_DEPTH: usize = 32;
/// Bytes in an owner id, group, item key or tag.
pub const NAME_BYTES: usize = 256;
/// Bytes of tags, attributes and extension on one piece.
pub const PIECE_DATA_BYTES: usize = 64 << 10;
/// Tags on one piece, and likewise attributes.
pub const TAGS: usize = 256;
/// Transactions that are open inside each other.
pub const NESTED_TRANSACTIONS: usize = 1000;
/// Bytes in one message from a client.
pub const MESSAGE_BYTES: usize = 256 << 10;
/// Points in a heightmap.
pub const TERRAIN_POINTS: usize = 8193 * 8193;
/// Obstacles in one world, and likewise zones.
pub const VOLUMES: usize = 1 << 18;
/// Metres from the origin to a side of the bounds. Further out, an f32 is too coarse to build with.
pub const EXTENT: f64 = 131_072.0;
/// Solids of one form, and likewise its corners, joins and slots.
pub const FORM_PARTS: usize = 256;
/// Points in the profile of one solid.
pub const PROFILE_POINTS: usize = 64;
/// Metres from a form's pivot to any part of it.
pub const FORM_REACH: f64 = 128.0;
/// Metres from a claim to the edge of what it reserves.
pub const CLAIM_RADIUS: f64 = 1024.0;
/// Guests of one piece.
pub const GUESTS: usize = 256;
/// Bytes in the secret of one piece.
pub const SECRET_BYTES: usize = 4096;
/// Materials in the rule of stability.
pub const MATERIALS: usize = 1024;
/// Placements that one drag can fill.
pub const FILL: usize = 10_000;
/// Ids that one search around many points can find.
pub const FOUND_AT_ONCE: usize = 16_000_000;
/// Cells under the roofs that one search for rooms, or one raid plan, looks at.
pub const SPACES: usize = 500_000;

/// Refuses a world whose blob could be too large to load.
pub(crate) fn check_stored_bytes(bytes: u64) -> Result<(), Error> {
    if bytes <= FILE_BYTES as u64 {
        return Ok(());
    }
    let message = format!("the world would pass the limit of {} MiB for a saved world", FILE_BYTES >> 20);
    Err(Error::new(ErrorCode::TooLarge, message))
}

/// Refuses a count of pieces that no world may have. Call it before reserving memory for them.
pub(crate) fn check_piece_count(count: usize) -> Result<(), Error> {
    if count <= PIECES {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooLarge, format!("a world can have at most {PIECES} pieces")))
}

pub(crate) fn check_file_size(name: &str, length: usize) -> Result<(), Error> {
    if length <= FILE_BYTES {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooLarge, format!("{name} is larger than the limit of {} MiB", FILE_BYTES >> 20)))
}

//! Size limits. Input past one is refused with [`ErrorCode::TooLarge`](crate::ErrorCode::TooLarge).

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
/// Bytes in one message from a client.
pub const MESSAGE_BYTES: usize = 256 << 10;
/// Points in a heightmap.
pub const TERRAIN_POINTS: usize = 8193 * 8193;
/// Obstacles in one world, and likewise zones.
pub const VOLUMES: usize = 1 << 18;
/// Metres from the origin to a side of the bounds. Further out, an f32 is too coarse to build with.
pub const EXTENT: f64 = 131_072.0;
/// Placements that one drag can fill.
pub const FILL: usize = 10_000;
/// Cells under the roofs that one search for rooms, or one raid plan, looks at.
pub const SPACES: usize = 500_000;

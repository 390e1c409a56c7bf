//! Working out placements for an editor: copies, mirror images, runs and rectangles. None of this changes the world.

mod arranging;
mod filling;

pub use arranging::Arrangement;
pub(super) use arranging::arrange;
pub(super) use filling::{fill, pillars_for};

use glam::Vec3;
use xxhash_rust::xxh64::xxh64;

use super::{Pose, same_corner};
use crate::catalog::GRID_CORNER;

/// A snap point of any piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub at: Vec3,
    /// Stands for the name of its type.
    pub kind: u32,
}

impl Corner {
    pub const GRID: u32 = 0;

    pub fn new(at: Vec3, kind: &str) -> Self {
        Self { at, kind: if kind == GRID_CORNER { Self::GRID } else { xxh64(kind.as_bytes(), 0) as u32 | 1 } }
    }

    #[inline]
    pub fn of_grid(at: Vec3) -> Self {
        Self { at, kind: Self::GRID }
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.kind == other.kind && same_corner(self.at, other.at)
    }

    /// The same corners, taken from an upright piece's own frame into the world.
    #[inline]
    pub fn all_placed<'a>(corners: &'a [Self], pose: &Pose) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let place = pose.level_frame();
        corners.iter().map(move |corner| Self { at: place(corner.at), ..*corner })
    }
}

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The default lattice's step in x and z.
pub const WALL: f32 = 2.125;
/// The default lattice's step in y: half a storey.
pub const HEIGHT: f32 = 2.125;
/// An older pillar spacing, which a game can choose as its storey.
pub const PILLAR: f64 = 3.1;
/// The thickness of a roof or a wall. It doesn't scale with the grid.
pub const SLAB: f32 = 0.5;
/// Two points are one corner when they differ by at most this on each axis.
pub const CORNER_TOLERANCE: f32 = 0.02;

/// The size of a cell of the housing grid, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Grid {
    /// The length of a floor's side.
    pub edge: f64,
    /// The height of a wall.
    pub storey: f64,
}

impl Default for Grid {
    fn default() -> Self {
        Self { edge: 6.0, storey: 4.25 }
    }
}

impl Grid {
    /// The grid of the `lattice` preset.
    pub const LATTICE: Self = Self { edge: 4.25, storey: 4.25 };

    /// What lengths given for the default grid are multiplied by, along side, up and forward.
    pub fn stretch(self) -> Vec3 {
        let default = Self::default();
        let across = (self.edge / default.edge) as f32;
        Vec3::new(across, (self.storey / default.storey) as f32, across)
    }

    /// The distance from a triangle's centre to the middle of a side.
    pub(crate) fn triangle_inradius(self) -> f64 {
        self.edge / 12f64.sqrt()
    }

    /// How far a rampart's or a post's pivot is above its foot.
    pub(crate) fn low_pivot(self) -> f64 {
        0.9 * self.storey / Self::default().storey
    }

    /// The nearest point of the lattice whose steps are half an edge and half a storey. Ties go to the even step.
    pub fn nearest_lattice_point(self, point: Vec3) -> Vec3 {
        let round = |value: f32, step: f64| ((f64::from(value) / step).round_ties_even() * step + 0.0) as f32;
        Vec3::new(round(point.x, self.edge / 2.0), round(point.y, self.storey / 2.0), round(point.z, self.edge / 2.0))
    }
}

/// Rounds a point to the default lattice.
pub fn snap_to_grid(point: Vec3) -> Vec3 {
    Grid::LATTICE.nearest_lattice_point(point)
}

/// Whether two points are the same corner.
#[inline]
pub fn same_corner(a: Vec3, b: Vec3) -> bool {
    (a - b).abs().cmple(Vec3::splat(CORNER_TOLERANCE)).all()
}

use std::ops::Deref;

use glam::Vec3;

use super::{Aabb, Pose, SlotFrame, Solid, same_corner};
use crate::catalog::{Cell, Construct};

/// Up to four corners, without an allocation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Corners {
    points: [Vec3; 4],
    count: usize,
}

impl Corners {
    pub(super) fn new(list: &[Vec3]) -> Self {
        let mut points = [Vec3::ZERO; 4];
        points[..list.len()].copy_from_slice(list);
        Self { points, count: list.len() }
    }

    /// The same corners, taken from an upright piece's own frame into the world.
    #[inline]
    #[must_use]
    pub fn placed(&self, pose: &Pose) -> Self {
        Self { points: self.points.map(|point| pose.level_point(point)), count: self.count }
    }

    /// Whether one of them is this corner.
    #[inline]
    pub fn has(&self, corner: Vec3) -> bool {
        self.iter().any(|&own| same_corner(own, corner))
    }

    /// Whether the two sets have a corner in common.
    pub fn meets(&self, other: &Self) -> bool {
        other.iter().any(|&corner| self.has(corner))
    }
}

impl Deref for Corners {
    type Target = [Vec3];

    #[inline]
    fn deref(&self) -> &[Vec3] {
        &self.points[..self.count]
    }
}

/// The geometry that all pieces of an item share, in the piece's own frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// `None` for a barricade or a placeholder.
    pub construct: Option<Construct>,
    /// Those that it stands on come first.
    pub corners: Corners,
    /// The space that it takes when it is placed.
    pub body: Solid,
    /// The body without the margins that linked pieces may share.
    pub core: Solid,
    /// What rays and blasts hit, and what is drawn.
    pub solids: Vec<Solid>,
    /// Its openings for barricades.
    pub slots: Vec<SlotFrame>,
    /// The box around all of the above.
    pub bounds: Aabb,
}

impl Model {
    /// A model with no corners, whose body is the box around its parts.
    pub(super) fn free(solids: Vec<Solid>, slots: Vec<SlotFrame>) -> Self {
        let bounds = Aabb::of(solids.iter().flat_map(Solid::vertices));
        let body = Solid::cuboid(bounds.min, bounds.max);
        Self { construct: None, corners: Corners::default(), core: body.clone(), body, solids, slots, bounds }
    }

    /// Its level edges, as pairs of indexes into `corners`.
    pub fn edges(&self) -> &'static [[usize; 2]] {
        match self.construct {
            Some(Construct::Floor | Construct::Roof) => &[[0, 1], [1, 2], [2, 3], [3, 0]],
            Some(Construct::FloorPoly | Construct::RoofPoly) => &[[0, 1], [1, 2], [2, 0]],
            Some(Construct::Wall) => &[[0, 1], [2, 3]],
            Some(Construct::Rampart) => &[[0, 1]],
            Some(Construct::Pillar | Construct::Post) | None => &[],
        }
    }

    /// How many of its first corners name the cell that it fills.
    pub fn cell_corners(&self) -> usize {
        match self.construct.map(Construct::cell) {
            Some(Cell::Corner) => 1,
            Some(Cell::Edge) => 2,
            Some(Cell::Face) | None => self.corners.len(),
        }
    }
}

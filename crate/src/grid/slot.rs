use std::f64::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec2, Vec3};

use super::{Grid, Pose, Solid};
use crate::catalog::SlotKind;
use crate::rotation::{rotate, upright, wrapped, yaw_of};

/// A barricade this near to the centre of a slot of its kind fills it. Mods and old saves are not exact.
pub const SLOT_TOLERANCE: f32 = 0.4;
/// Clearance leaves out this much at the bottom, for floors and rugs.
pub const THRESHOLD: f32 = 0.3;

/// An opening that takes a barricade: in its host's frame as part of a model, in the world once placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlotFrame {
    /// What it takes.
    pub kind: SlotKind,
    /// Where the barricade's pivot goes.
    pub center: Vec3,
    /// The first of the ways that the barricade can face.
    pub yaw: f64,
    /// The width of the opening, and its height or, for a hatch, its depth.
    pub opening: Vec2,
}

impl SlotFrame {
    /// The slot of this kind in a host of the usual shape. For `Climb`, the size of a ladder.
    pub(super) fn standard(kind: SlotKind, grid: Grid) -> Self {
        let stretch = grid.stretch();
        let (height, opening) = match kind {
            SlotKind::Door => (-0.6763, Vec2::new(2.5, 2.9)),
            SlotKind::Gate => (-0.175, Vec2::new(3.9, 3.85)),
            SlotKind::Window => (0.015, Vec2::new(3.5, 2.65)),
            SlotKind::Hatch => (0.0, Vec2::splat(2.0)),
            SlotKind::Climb => (0.0, Vec2::new(1.0, 4.25)),
        };
        let second_axis = if kind == SlotKind::Hatch { stretch.z } else { stretch.y };
        Self {
            kind,
            center: Vec3::Y * height * stretch.y,
            yaw: 0.0,
            opening: opening * Vec2::new(stretch.x, second_axis),
        }
    }

    /// A hole's hatch, and a ladder on each side of it that faces the centre.
    pub(super) fn of_hole(grid: Grid) -> Vec<Self> {
        let ladder = Self::standard(SlotKind::Climb, grid);
        let sides = [(Vec3::NEG_Z, 0.0), (Vec3::NEG_X, FRAC_PI_2), (Vec3::Z, PI), (Vec3::X, -FRAC_PI_2)];
        let ladders =
            sides.map(|(side, yaw)| Self { center: (side * 0.8 - Vec3::Y * 1.725) * grid.stretch(), yaw, ..ladder });
        [Self::standard(SlotKind::Hatch, grid)].into_iter().chain(ladders).collect()
    }

    /// Where a ladder goes on, above and below.
    pub(super) fn of_ladder(grid: Grid) -> Vec<Self> {
        let ladder = Self::standard(SlotKind::Climb, grid);
        [1.0, -1.0].map(|way| Self { center: Vec3::Y * way * ladder.opening.y, ..ladder }).to_vec()
    }

    /// The same slot, taken from its upright host's frame into the world.
    #[must_use]
    pub fn placed(&self, host: &Pose) -> Self {
        Self { center: host.level_point(self.center), yaw: wrapped(yaw_of(host.rotation) + self.yaw), ..*self }
    }

    /// The slot's own frame.
    pub fn pose(&self) -> Pose {
        Pose::new(self.center, upright(self.yaw))
    }

    /// Of the ways that a barricade can face in it, the nearest to `wanted`.
    pub fn facing(&self, wanted: f64) -> Quat {
        upright(self.yaw + ((wanted - self.yaw) / self.turn()).round() * self.turn())
    }

    /// The angle between the ways that a barricade can face in it.
    pub(super) fn turn(&self) -> f64 {
        match self.kind {
            SlotKind::Hatch => FRAC_PI_2,
            SlotKind::Climb => 2.0 * PI,
            _ => PI,
        }
    }

    /// Whether a point is in the opening, at most `depth` before or behind it.
    pub fn frames(&self, point: Vec3, depth: f32) -> bool {
        self.pose().local_point(point).abs().cmple((self.opening / 2.0).extend(depth)).all()
    }

    /// The point of the opening's plane that is nearest to `point`.
    pub(crate) fn nearest_point(&self, point: Vec3) -> Vec3 {
        let normal = rotate(upright(self.yaw), Vec3::Z);
        point - normal * normal.dot(point - self.center)
    }

    /// The space that a door or a gate swings through, in its own frame.
    pub(crate) fn swing(&self) -> Option<Solid> {
        let (back, front) = match self.kind {
            SlotKind::Door => (0.0, 2.5),
            SlotKind::Gate => (-2.0, 0.0),
            _ => return None,
        };
        let half = self.opening / 2.0;
        Some(Solid::cuboid(Vec3::new(-half.x, (THRESHOLD - half.y).min(0.0), back), half.extend(front)))
    }
}

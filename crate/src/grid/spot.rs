//! Where a new structure can go, given one that is there. Computed in f64 and rounded once.

use std::f64::consts::TAU;

use glam::{DVec3, Quat, Vec3};
use xxhash_rust::xxh64::xxh64;

use super::{CORNER_TOLERANCE, Grid, Pose};
use crate::catalog::{Cell, Construct};
use crate::rotation::{about_y, upright, wrapped, yaw_of};

fn forward(yaw: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(yaw);
    DVec3::new(sin, 0.0, cos)
}

/// A corner, or the middle of an edge, that new structures attach to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attachment {
    point: DVec3,
    /// Across an edge; for a corner, the yaw of the piece that has it.
    yaw: f64,
    /// It is in the air over the foot of a ramp or of stairs, so a piece can only hang from it.
    is_overhead: bool,
}

impl Attachment {
    /// The corners or edges that a structure offers to another one. It `slopes` if it is a ramp or stairs.
    pub fn all(
        owner: Construct,
        slopes: bool,
        pose: &Pose,
        newcomer: Construct,
        grid: Grid,
        mut found: impl FnMut(Self),
    ) {
        let yaw = yaw_of(pose.rotation);
        let pivot = pose.position.as_dvec3();
        let wants_corners = newcomer.cell() == Cell::Corner;
        let front = slopes.then(|| forward(yaw));
        let mut offer = |point: DVec3, yaw: f64| {
            let is_overhead = front.is_some_and(|front| (point - pivot).dot(front) > grid.edge / 4.0);
            // A floor needs nothing to hold it, so it lines up with the foot.
            let at_foot = is_overhead && newcomer.is_floor();
            let point = if at_foot { point - DVec3::Y * grid.storey } else { point };
            found(Self { point, yaw, is_overhead: is_overhead && !at_foot });
        };
        let mut edge = |middle: DVec3, yaw: f64, ends: &[f64]| {
            if !wants_corners {
                return offer(middle, yaw);
            }
            let along = forward(yaw + TAU / 4.0) * grid.edge / 2.0;
            ends.iter().for_each(|end| offer(middle + along * *end, yaw));
        };
        let levels: &[f64] = match owner {
            Construct::Wall | Construct::Pillar => &[-grid.storey / 2.0, grid.storey / 2.0],
            _ => &[-grid.low_pivot()],
        };
        match owner.cell() {
            Cell::Face => {
                let (sides, inradius) = polygon(owner, grid);
                let middle = pivot + forward(yaw) * (inradius - grid.edge / 2.0);
                for side in 0..sides {
                    let outward = yaw + TAU / 2.0 + TAU * f64::from(side) / f64::from(sides);
                    edge(middle + forward(outward) * inradius, outward, &[1.0]);
                }
            }
            Cell::Edge => levels.iter().for_each(|level| edge(pivot + DVec3::Y * *level, yaw, &[-1.0, 1.0])),
            Cell::Corner if wants_corners => {
                levels.iter().for_each(|level| offer(pivot + DVec3::Y * *level, yaw));
            }
            Cell::Corner => {}
        }
    }

    /// The corners of the grid's type that a form offers, and the edges between those that are level and an edge apart.
    pub fn of_form(corners: &[Vec3], pose: &Pose, newcomer: Construct, grid: Grid, mut found: impl FnMut(Self)) {
        let yaw = yaw_of(pose.rotation);
        let mut offer = |local: DVec3, across: f64| {
            found(Self {
                point: pose.position.as_dvec3() + about_y(yaw) * local,
                yaw: yaw + across,
                is_overhead: false,
            });
        };
        for (index, from) in corners.iter().map(|corner| corner.as_dvec3()).enumerate() {
            if newcomer.cell() == Cell::Corner {
                offer(from, 0.0);
                continue;
            }
            for along in corners[..index].iter().map(|to| to.as_dvec3() - from) {
                if along.y.abs().max((along.length() - grid.edge).abs()) <= CORNER_TOLERANCE.into() {
                    offer(from + along / 2.0, libm::atan2(-along.z, along.x));
                }
            }
        }
    }

    /// The edge one storey above a rampart's foot. It exists when pillars flank the rampart.
    pub fn above_rampart(pose: &Pose, grid: Grid) -> Self {
        let point = pose.position.as_dvec3() + DVec3::Y * (grid.storey - grid.low_pivot());
        Self { point, yaw: yaw_of(pose.rotation), is_overhead: false }
    }

    pub fn point(&self) -> Vec3 {
        self.point.as_vec3()
    }

    /// The spots that a structure can take here.
    pub fn spots(&self, construct: Construct, grid: Grid, mut found: impl FnMut(GridSpot)) {
        let mut spot = |middle: DVec3, yaw: f64, turns: u8, pivot_offset: f64| {
            found(GridSpot { middle, yaw, turns, pivot_offset });
        };
        let turns = if construct.cell() == Cell::Edge { 2 } else { 4 };
        match construct {
            Construct::Wall | Construct::Pillar => {
                for way in [1.0, -1.0].into_iter().skip(self.is_overhead.into()) {
                    spot(self.point + DVec3::Y * way * grid.storey / 2.0, self.yaw, turns, 0.0);
                }
            }
            _ if self.is_overhead => {}
            Construct::Rampart | Construct::Post => {
                spot(self.point + DVec3::Y * grid.low_pivot(), self.yaw, turns, 0.0)
            }
            _ => {
                let (sides, inradius) = polygon(construct, grid);
                for yaw in [self.yaw, self.yaw + TAU / 2.0] {
                    spot(self.point + forward(yaw) * inradius, yaw, sides, grid.edge / 2.0 - inradius);
                }
            }
        }
    }
}

fn polygon(construct: Construct, grid: Grid) -> (u8, f64) {
    if construct.is_triangle() { (3, grid.triangle_inradius()) } else { (4, grid.edge / 2.0) }
}

/// A cell of the grid, with the ways that a structure can be turned in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridSpot {
    middle: DVec3,
    yaw: f64,
    turns: u8,
    /// A triangle's pivot is this far forward of its middle.
    pivot_offset: f64,
}

impl GridSpot {
    pub fn middle(&self) -> Vec3 {
        self.middle.as_vec3()
    }

    /// One of the ways that a structure can face in it.
    pub fn yaw(&self) -> f64 {
        wrapped(self.yaw)
    }

    /// The pose in this cell whose yaw is nearest to `wanted`.
    pub fn facing(&self, wanted: f64) -> Pose {
        let step = TAU / f64::from(self.turns);
        let steps = ((wanted % (2.0 * TAU) - self.yaw) / step).round();
        let yaw = self.yaw + steps * step;
        // Whole turns are left out, so that they cannot change how the pivot rounds.
        let pivot = self.middle + forward(self.yaw + steps.rem_euclid(self.turns.into()) * step) * self.pivot_offset;
        level_pose(pivot, yaw)
    }
}

/// The pose of an upright piece whose place was worked out from a neighbour's.
pub(crate) fn level_pose(pivot: DVec3, yaw: f64) -> Pose {
    Pose::new(round_without_bias(pivot), without_noise(upright(yaw)))
}

/// Keeps a base that is square to the axes exactly so.
fn without_noise(rotation: Quat) -> Quat {
    Quat::from_array(rotation.to_array().map(|part| if part.abs() < 1e-7 { 0.0 } else { part }))
}

/// Far from the origin, each step of a straight run would round the same way, and 120 floors would drift by 3 cm.
/// Rounding up or down in proportion, by a hash of the value, makes the errors cancel and needs no stored state.
fn round_without_bias(point: DVec3) -> Vec3 {
    Vec3::from_array(point.to_array().map(|exact| {
        // Near the origin a step of an f32 is too small to matter, and round figures should stay round.
        if exact.abs() < 128.0 {
            return ((exact * 1e6).round() / 1e6 + 0.0) as f32;
        }
        let nearest = exact as f32;
        let other = if f64::from(nearest) < exact { nearest.next_up() } else { nearest.next_down() };
        let share = (exact - f64::from(nearest)) / f64::from(other - nearest);
        let chance = xxh64(&exact.to_le_bytes(), 0) as f64 / u64::MAX as f64;
        if chance < share { other } else { nearest }
    }))
}

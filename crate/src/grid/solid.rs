//! Every body is a prism, so a few exact tests serve. A collision library would double the wasm module.

use glam::Vec3;

use super::{Aabb, Pose, Ray};

/// Allows for rounding when asking whether a point of one face is inside the others.
const ON_FACE: f32 = 2e-3;

/// The plane of a face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    /// Points out of the solid.
    pub normal: Vec3,
    /// Any point on it.
    pub point: Vec3,
}

impl Plane {
    /// How far a point is outside it.
    #[inline]
    pub fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point - self.point)
    }
}

/// A convex outline, swept along a vector.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    profile: [Vec3; 4],
    sides: usize,
    extrusion: Vec3,
    planes: [Plane; 6],
    /// The profile and planes of one with over four sides. The usual ones need no allocation.
    large: Option<Box<(Vec<Vec3>, Vec<Plane>)>>,
}

impl Solid {
    /// `points` are at least three, in order round the outline.
    pub(crate) fn prism(points: &[Vec3], extrusion: Vec3) -> Self {
        let (mut profile, mut planes, sides) = ([Vec3::ZERO; 4], [Plane::default(); 6], points.len());
        if sides > profile.len() {
            let mut large = Box::new((points.to_vec(), vec![Plane::default(); sides + 2]));
            find_planes(points, extrusion, &mut large.1);
            return Self { profile, sides: 0, extrusion, planes, large: Some(large) };
        }
        profile[..sides].copy_from_slice(points);
        find_planes(points, extrusion, &mut planes);
        Self { profile, sides, extrusion, planes, large: None }
    }

    /// Its profile, counter-clockwise as seen from the tip of its extrusion.
    #[cfg(all(feature = "wasm-core", target_arch = "wasm32"))]
    pub(crate) fn wound_profile(&self) -> Vec<Vec3> {
        let mut points = self.profile().to_vec();
        if across(&points).dot(self.extrusion) < 0.0 {
            points.reverse();
        }
        points
    }

    /// A box between two corners.
    pub fn cuboid(min: Vec3, max: Vec3) -> Self {
        let base = [min, min.with_x(max.x), max.with_y(min.y), min.with_z(max.z)];
        Self::prism(&base, Vec3::Y * (max.y - min.y))
    }

    /// A box of this size around a centre.
    pub fn centered(center: Vec3, size: Vec3) -> Self {
        Self::cuboid(center - size / 2.0, center + size / 2.0)
    }

    /// The outline that is swept.
    #[inline]
    pub fn profile(&self) -> &[Vec3] {
        self.large.as_ref().map_or(&self.profile[..self.sides], |large| &large.0)
    }

    /// The vector it is swept along.
    pub fn extrusion(&self) -> Vec3 {
        self.extrusion
    }

    /// Its faces.
    #[inline]
    pub fn planes(&self) -> &[Plane] {
        self.large.as_ref().map_or(&self.planes[..self.sides + 2], |large| &large.1)
    }

    /// Its corners.
    pub fn vertices(&self) -> impl Iterator<Item = Vec3> {
        self.profile().iter().flat_map(|&point| [point, point + self.extrusion])
    }

    /// The mean of its corners.
    pub fn middle(&self) -> Vec3 {
        self.profile().iter().sum::<Vec3>() / self.profile().len() as f32 + self.extrusion / 2.0
    }

    pub(crate) fn volume(&self) -> f32 {
        let (outline, first) = (self.profile(), self.profile()[0]);
        let area: Vec3 = outline.windows(2).map(|edge| (edge[0] - first).cross(edge[1] - first)).sum();
        area.dot(self.extrusion()).abs() / 2.0
    }

    /// The box around it.
    pub fn bounds(&self) -> Aabb {
        Aabb::of(self.vertices())
    }

    /// The same solid, taken from a piece's own frame into the world.
    #[must_use]
    pub fn placed(&self, pose: &Pose) -> Self {
        self.mapped(|point| pose.point(point), pose.vector(self.extrusion))
    }

    /// The solid whose profile is this one's, taken somewhere else.
    pub(crate) fn mapped(&self, map: impl Fn(Vec3) -> Vec3, extrusion: Vec3) -> Self {
        match &self.large {
            None => Self::prism(&self.profile.map(map)[..self.sides], extrusion),
            Some(large) => Self::prism(&large.0.iter().copied().map(map).collect::<Vec<_>>(), extrusion),
        }
    }

    /// Whether the point is inside, or at most `margin` outside each face.
    pub fn contains(&self, point: Vec3, margin: f32) -> bool {
        self.planes().iter().all(|plane| plane.height(point) <= margin)
    }

    /// Whether the two reach into each other by more than `depth`.
    pub fn overlaps(&self, other: &Self, depth: f32) -> bool {
        let origin = self.profile()[0];
        let separates = |axis: Vec3| {
            let (ours, theirs) = (self.extent(axis, origin), other.extent(axis, origin));
            (ours.1 - theirs.0).min(theirs.1 - ours.0) <= depth
        };
        if self.planes()[1..].iter().chain(&other.planes()[1..]).any(|plane| separates(plane.normal)) {
            return false;
        }
        !self.directions().any(|ours| {
            other.directions().any(|theirs| {
                let axis = ours.cross(theirs);
                let length = axis.length();
                length > 1e-3 && separates(axis / length)
            })
        })
    }

    /// Where a ray enters, within `limit`, and the normal there. `inset` shrinks the solid first.
    /// A ray that starts inside never enters.
    pub fn entry(&self, ray: &Ray, limit: f32, inset: f32) -> Option<(f32, Vec3)> {
        let (mut enter, mut exit, mut normal) = (f32::NEG_INFINITY, limit, Vec3::ZERO);
        for plane in self.planes() {
            let (height, closing) = (plane.height(ray.origin) + inset, -plane.normal.dot(ray.direction));
            if closing.abs() < 1e-9 {
                if height > 0.0 {
                    return None;
                }
                continue;
            }
            let distance = height / closing;
            if closing < 0.0 {
                exit = exit.min(distance);
            } else if distance > enter {
                (enter, normal) = (distance, plane.normal);
            }
        }
        (enter >= 0.0 && enter <= exit).then_some((enter, normal))
    }

    /// The foot of the perpendicular from a point to a face, if it is on that face.
    pub fn foot(&self, plane: &Plane, point: Vec3) -> Option<Vec3> {
        Some(point - plane.normal * plane.height(point)).filter(|&foot| self.contains(foot, ON_FACE))
    }

    /// The point of the solid that is nearest to `point`.
    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        if self.contains(point, 0.0) {
            return point;
        }
        let mut facing = self.planes().iter().filter(|plane| plane.height(point) > 0.0);
        if let Some(foot) = facing.find_map(|plane| self.foot(plane, point)) {
            return foot;
        }
        let mut nearest = self.profile()[0];
        for (side, &start) in self.profile().iter().enumerate() {
            let along = self.profile()[(side + 1) % self.profile().len()] - start;
            for (from, span) in [(start, along), (start + self.extrusion, along), (start, self.extrusion)] {
                let candidate = from + span * ((point - from).dot(span) / span.length_squared()).clamp(0.0, 1.0);
                if candidate.distance_squared(point) < nearest.distance_squared(point) {
                    nearest = candidate;
                }
            }
        }
        nearest
    }

    /// How far a point is from it; 0 inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.nearest_point(point).distance(point)
    }

    fn directions(&self) -> impl Iterator<Item = Vec3> {
        let profile = self.profile();
        let sides = (0..profile.len()).map(|side| profile[(side + 1) % profile.len()] - profile[side]);
        sides.chain([self.extrusion]).map(Vec3::normalize_or_zero)
    }

    /// The shadow on an axis, measured from a nearby origin to keep precision far from the world's.
    pub(crate) fn extent(&self, axis: Vec3, origin: Vec3) -> (f32, f32) {
        let shadows = self.profile().iter().map(|&point| (point - origin).dot(axis));
        let (low, high) = shadows.fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let sweep = self.extrusion.dot(axis);
        (low + sweep.min(0.0), high + sweep.max(0.0))
    }
}

/// The normal of an outline, from three points that are well apart.
#[inline]
fn across(points: &[Vec3]) -> Vec3 {
    let (second, third) = (points.len() / 3, 2 * points.len() / 3);
    (points[second] - points[0]).cross(points[third] - points[0]).normalize_or_zero()
}

#[inline]
fn find_planes(points: &[Vec3], extrusion: Vec3, planes: &mut [Plane]) {
    let across = across(points);
    let winding = across.dot(extrusion).signum();
    planes[0] = Plane { normal: across * -winding, point: points[0] };
    planes[1] = Plane { normal: across * winding, point: points[0] + extrusion };
    for (side, &point) in points.iter().enumerate() {
        let normal = (points[(side + 1) % points.len()] - point).cross(extrusion).normalize_or_zero() * winding;
        planes[2 + side] = Plane { normal, point };
    }
}

//! Whether one structure lies in or cuts through another, as opposed to overlapping it at a joint.
//!
//! Both are shaved, and then must not touch. Each face of each solid is moved in by a margin that is a little less than
//! the thicker piece's thickness, but by at most 30% of the solid's width there. The box around the piece's corners is
//! shaved likewise, and what sticks out of it, such as eaves or an end post, is left out. A face that lies against
//! another solid of the same piece is not moved. Apart from that, no piece may be wholly inside another.

use glam::{DVec3, Vec3};

use super::{Aabb, Corner, Plane, Pose, Solid};

/// Of the thickness. Walls that meet at 45° need 0.6, and a wall that is sunk right through a floor 0.7.
const MARGIN: f32 = 0.8;
const MOST_SHAVED: f32 = 0.3;
/// A piece that is thin in no direction counts as this thick, for its length.
const BULKY: f32 = 0.15;
const MOST_SAMPLES: usize = 64;

/// What the test needs to know of an item.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Interior {
    /// The part of its bounds that is between its corners.
    span: Aabb,
    thickness: f32,
    /// Points well inside it.
    samples: Vec<Vec3>,
    /// For each solid: its bounds, and each face with the solid's width across it, or 0 at a seam.
    solids: Vec<(Aabb, Vec<(Plane, f32)>)>,
}

fn width(solids: &[Solid], axis: Vec3) -> f32 {
    let extents = solids.iter().map(|solid| solid.extent(axis, Vec3::ZERO));
    extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map_or(0.0, |(low, high)| high - low)
}

impl Interior {
    pub fn of(solids: &[Solid], corners: &[Corner]) -> Self {
        let (bounds, between) =
            (Aabb::of(solids.iter().flat_map(Solid::vertices)), Aabb::of(corners.iter().map(|it| it.at)));
        let between = Aabb { min: between.min.max(bounds.min), max: between.max.min(bounds.max) };
        // Corners that are all on one side, or close together, say nothing of where the piece ends.
        let spans = between.size().cmpge(bounds.size() / 2.0);
        let span = Aabb {
            min: Vec3::select(spans, between.min, bounds.min),
            max: Vec3::select(spans, between.max, bounds.max),
        };

        let normals = solids.iter().flat_map(Solid::planes).take(256).map(|plane| plane.normal).chain(Vec3::AXES);
        let (thinnest, length) =
            (normals.map(|normal| width(solids, normal)).fold(f32::MAX, f32::min), bounds.size().max_element());
        let is_seam = |solid: &Solid, face: &Plane| {
            let outline: Vec<Vec3> = solid.vertices().filter(|&vertex| face.height(vertex).abs() < 0.001).collect();
            let beyond = outline.iter().sum::<Vec3>() / outline.len() as f32 + face.normal * 0.005;
            solids.iter().any(|other| other.contains(beyond, 0.0))
        };
        let faces = |solid: &Solid| {
            let across =
                |face: &Plane| if is_seam(solid, face) { 0.0 } else { width(std::slice::from_ref(solid), face.normal) };
            solid.planes().iter().map(|face| (*face, across(face))).collect()
        };
        let inner = |solid: &Solid| {
            solid.vertices().map(|vertex| solid.middle().lerp(vertex, 0.7)).chain([solid.middle()]).collect::<Vec<_>>()
        };
        let samples: Vec<Vec3> = solids.iter().flat_map(inner).collect();
        Self {
            span,
            samples: samples.iter().copied().step_by(1 + samples.len() / MOST_SAMPLES).collect(),
            thickness: if thinnest <= 0.51 * length { thinnest } else { BULKY * length },
            solids: solids.iter().map(|solid| (solid.bounds(), faces(solid))).collect(),
        }
    }

    fn shaved_span(&self, margin: f32) -> Aabb {
        let shaving = (self.span.size() * MOST_SHAVED).min(Vec3::splat(margin));
        Aabb { min: self.span.min + shaving, max: self.span.max - shaving }
    }

    /// Whether all of another piece is inside this one. A floor that this one stands in, as stairs may, doesn't count.
    fn holds(&self, other: &Self, into_own: impl Fn(Vec3) -> Vec3) -> bool {
        let is_inside = |point: Vec3| {
            self.span.contains(point)
                && self.solids.iter().any(|(_, faces)| faces.iter().all(|face| face.0.height(point) <= 0.0))
        };
        let is_underfoot = |point: Vec3| point.y < self.span.min.y + self.span.size().y / 4.0;
        let mut points = other.samples.iter().map(|&point| into_own(point));
        points.clone().all(is_inside) && !(other.span.size().min_position() == 1 && points.all(is_underfoot))
    }

    /// `None` if the two are apart. Otherwise whether their solids meet, and not only the boxes around them.
    pub fn meets(&self, pose: &Pose, other: &Self, other_pose: &Pose) -> Option<bool> {
        let margin = MARGIN * self.thickness.max(other.thickness);
        // All is worked out in this piece's frame.
        let relative = other_pose.carried(pose, &Pose::new(Vec3::ZERO, Default::default()));
        if self.holds(other, |point| relative.point(point)) || other.holds(self, |point| relative.local_point(point)) {
            return Some(true);
        }
        let (our_span, their_span) = (self.shaved_span(margin), other.shaved_span(margin));
        if !our_span.meets(relative.bounds(their_span)) {
            return None;
        }
        let theirs = |plane: Plane| Plane { normal: relative.normal(plane.normal), point: relative.point(plane.point) };
        let shaved = |&(plane, width): &(Plane, f32)| Plane {
            point: plane.point - plane.normal * margin.min(width * MOST_SHAVED),
            ..plane
        };
        let mut planes: Vec<Plane> = faces_of(our_span).chain(faces_of(their_span).map(theirs)).collect();
        if !have_common_point(&planes) {
            return None;
        }
        let spans = planes.len();
        Some(other.solids.iter().any(|(bounds, their_faces)| {
            let bounds = relative.bounds(*bounds);
            self.solids.iter().filter(|ours| ours.0.meets(bounds)).any(|(_, our_faces)| {
                planes.truncate(spans);
                planes.extend(our_faces.iter().map(shaved).chain(their_faces.iter().map(shaved).map(theirs)));
                have_common_point(&planes)
            })
        }))
    }
}

fn faces_of(area: Aabb) -> impl Iterator<Item = Plane> {
    Vec3::AXES
        .into_iter()
        .flat_map(move |axis| [Plane { normal: axis, point: area.max }, Plane { normal: -axis, point: area.min }])
}

/// Whether any point is behind all of these planes. This is Seidel's method: keep the point nearest to the origin, and
/// when a plane cuts it off, the next one is on that plane.
fn have_common_point(planes: &[Plane]) -> bool {
    const SLACK: f64 = 1e-7;
    let plane = |index: usize| {
        (planes[index].normal.as_dvec3(), planes[index].normal.as_dvec3().dot(planes[index].point.as_dvec3()))
    };
    let excess = |index: usize, point: DVec3| plane(index).0.dot(point) - plane(index).1;
    let mut point = DVec3::ZERO;
    for first in 0..planes.len() {
        if excess(first, point) <= SLACK {
            continue;
        }
        let (normal, offset) = plane(first);
        let on_plane = normal * offset / normal.length_squared();
        point = on_plane;
        for second in 0..first {
            if excess(second, point) <= SLACK {
                continue;
            }
            // The point is on the line where the two meet, in the stretch that the earlier planes leave of it.
            let along = normal.cross(plane(second).0);
            if along.length_squared() < 1e-10 {
                return false;
            }
            let towards = along.cross(normal);
            let start = on_plane - towards * excess(second, on_plane) / plane(second).0.dot(towards);
            let (mut low, mut high) = (f64::MIN, f64::MAX);
            for third in 0..second {
                match (plane(third).0.dot(along), excess(third, start)) {
                    (slope, excess) if slope.abs() < 1e-9 && excess > SLACK => return false,
                    (slope, excess) if slope >= 1e-9 => high = high.min(-excess / slope),
                    (slope, excess) if slope <= -1e-9 => low = low.max(-excess / slope),
                    _ => {}
                }
            }
            if low > high {
                return false;
            }
            point = start + along * 0f64.clamp(low, high);
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation::upright;

    /// A box with its pivot at the foot of one end, and a corner at each end of its middle plane.
    fn wall(length: f32, height: f32, thickness: f32) -> Interior {
        let solid = Solid::cuboid(Vec3::Z * -thickness / 2.0, Vec3::new(length, height, thickness / 2.0));
        let corners = [(0.0, 0.0), (length, 0.0), (length, height), (0.0, height)];
        Interior::of(&[solid], &corners.map(|(x, y)| Corner::of_grid(Vec3::new(x, y, 0.0))))
    }

    fn block(min: [f32; 3], max: [f32; 3]) -> Interior {
        Interior::of(&[Solid::cuboid(min.into(), max.into())], &[])
    }

    fn clash(ours: &Interior, theirs: &Interior, at: [f32; 3], degrees: f64) -> bool {
        let (here, there) = (Pose::new(Vec3::ZERO, upright(0.0)), Pose::new(at.into(), upright(degrees.to_radians())));
        let verdict = ours.meets(&here, theirs, &there) == Some(true);
        assert_eq!(theirs.meets(&there, ours, &here) == Some(true), verdict);
        verdict
    }

    #[test]
    fn joints_are_allowed() {
        for (length, thickness) in [(4.0, 0.5), (4.0, 1.0), (2.0, 0.5), (2.0, 0.1), (12.0, 0.3)] {
            let wall = wall(length, length, thickness);
            assert!((45..=315).step_by(15).all(|degrees| !clash(&wall, &wall, [0.0; 3], degrees.into())));
            assert!(!clash(&wall, &wall, [length / 2.0, 0.0, 0.0], 90.0));
            assert!([0.05, 0.3].iter().all(|&half| !clash(
                &wall,
                &block([-half, 0.0, -half], [half, length, half]),
                [0.0; 3],
                0.0
            )));
            assert!(!clash(&wall, &block([0.0, 0.0, -1.0], [length, 0.5, 1.0]), [0.0; 3], 0.0));
        }
    }

    #[test]
    fn lying_in_and_cutting_through_are_not() {
        let whole = wall(4.0, 4.0, 0.5);
        assert!(
            [wall(2.0, 4.0, 0.5), wall(1.0, 4.0, 0.5), wall(4.0, 1.0, 0.2)]
                .iter()
                .all(|part| clash(&whole, part, [0.0; 3], 0.0))
        );
        let foundation = block([0.0, -2.0, 0.0], [2.0, 0.0, 2.0]);
        assert!(clash(&foundation, &block([0.0, -0.1, 0.0], [2.0, 0.0, 2.0]), [0.0; 3], 0.0));
        let layers = [(0.0, 0.85), (0.85, 4.0)]
            .map(|(low, high)| Solid::cuboid(Vec3::new(0.0, low, -0.23), Vec3::new(4.0, high, 0.23)));
        assert!(clash(&Interior::of(&layers, &[]), &wall(4.0, 2.0, 1.0), [0.0; 3], 0.0));
        assert!(clash(&whole, &whole, [2.0, 0.0, 2.0], 90.0));
        let wedge = [Vec3::new(-2.0, 0.0, -2.0), Vec3::new(-2.0, 0.0, 2.0), Vec3::new(-2.0, 4.0, 2.0)];
        let (slope, floor) =
            (Interior::of(&[Solid::prism(&wedge, Vec3::X * 4.0)], &[]), block([-2.0, 0.0, -2.0], [2.0, 0.5, 2.0]));
        assert_eq!([0.0, 2.0].map(|height| clash(&slope, &floor, [0.0, height, 0.0], 0.0)), [false, true]);
    }
}

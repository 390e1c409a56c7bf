//! The rules for barricades.

use glam::Vec3;

use super::footing::Rest;
use super::{Footing, SNAP_ANGLE, SNAP_DISTANCE, Site, TOUCH};
use crate::catalog::{Build, Mount, SlotKind};
use crate::grid::{Aabb, Plane, Pose, SlotFrame, Solid, THRESHOLD, yaw_of};
use crate::world::{Archetype, Piece, Reason, Refusal, World};

/// The room that each end of a ladder needs.
const LADDER_END: f32 = 0.15;
/// Even an item with no radius cannot be inside something.
const LEAST_RADIUS: f32 = 0.01;

/// A site, and what holds a barricade there.
pub(super) struct Seat {
    pub site: Site,
    pub hold: Hold,
}

pub(super) enum Hold {
    Slot(SlotFrame),
    Face(Plane),
}

pub(super) fn no_seat(archetype: &Archetype) -> Refusal {
    let build = archetype.build();
    let message = match (build.and_then(Build::slot), build.and_then(Build::mount)) {
        (Some(SlotKind::Door), _) => "This goes in a doorway.",
        (Some(SlotKind::Gate), _) => "This goes in a garage opening.",
        (Some(SlotKind::Window), _) => "This goes in a window.",
        (Some(SlotKind::Hatch), _) => "This goes in a hole.",
        (Some(SlotKind::Climb), _) => "A ladder goes in a hole, on another ladder or on a level surface.",
        (None, Some(Mount::Level)) => "This needs a level surface to stand on.",
        (None, Some(Mount::Upright)) => "This needs an upright surface to hang on.",
        (None, _) => "This needs a surface to attach to.",
    };
    Refusal::new(Reason::NoSupport, message)
}

impl World {
    /// The slot or surface that a request is within 5 cm of, taken or not.
    pub(super) fn seat_near(&self, archetype: &Archetype, request: &Pose) -> Option<Seat> {
        self.slot_near(archetype.build()?, request).or_else(|| self.face_near(archetype, request))
    }

    /// The slots of a kind whose hosts come within `reach` of a point, or whose ladders would.
    pub(super) fn slots_near(
        &self,
        kind: SlotKind,
        point: Vec3,
        reach: f32,
    ) -> impl Iterator<Item = (&Piece, SlotFrame)> {
        let beyond_host = if kind == SlotKind::Climb { self.rules().grid.storey as f32 / 2.0 } else { 0.0 };
        let hosts = self.store().near(Aabb::around(point, reach + beyond_host));
        hosts.flat_map(move |host| host.slots().filter(move |slot| slot.kind == kind).map(move |slot| (host, slot)))
    }

    fn slot_near(&self, build: Build, request: &Pose) -> Option<Seat> {
        self.slots_near(build.slot()?, request.position, 2.0 * SNAP_DISTANCE).find_map(|(host, slot)| {
            let is_centred = slot.center.distance(request.position) <= SNAP_DISTANCE;
            let is_framed = build == Build::Fortification && slot.frames(request.position, SNAP_DISTANCE);
            let position = if is_centred { slot.center } else { slot.nearest_point(request.position) };
            let pose = Pose::new(position, slot.facing(yaw_of(request.rotation)));
            // A fortification may be nailed on at any angle in the window's plane.
            let faces_right = (request.rotation * Vec3::Z).distance(pose.rotation * Vec3::Z) <= SNAP_ANGLE;
            let pose = match pose.is_turned_like(request, SNAP_ANGLE) {
                true if is_centred || is_framed => pose,
                false if is_framed && faces_right => Pose::new(position, request.rotation),
                _ => return None,
            };
            Some(Seat { site: Site { pose, host: Some(host.id) }, hold: Hold::Slot(slot) })
        })
    }

    fn face_near(&self, archetype: &Archetype, request: &Pose) -> Option<Seat> {
        let (footing, pivot) = (Footing::of(archetype, self.rules().grid)?, request.position);
        let area = Aabb::around(pivot, footing.offset + 2.0 * SNAP_DISTANCE);
        let rest = |solid: &Solid| footing.rest(solid, pivot, SNAP_DISTANCE);
        let on_pieces = self
            .store()
            .near(area)
            .flat_map(|host| host.solids().filter_map(|solid| rest(&solid)).map(|rest| (rest, Some(host.id))));
        let on_obstacles = self.settings().obstacles.near(area).filter_map(rest).map(|rest| (rest, None));

        // Unknown terrain may be anywhere, but a surface that is known comes first.
        let (height, misfit) = match self.terrain().height(pivot.x, pivot.z) {
            Some(height) => (height, (pivot.y - height - footing.offset).abs()),
            None => (pivot.y - footing.offset, SNAP_DISTANCE),
        };
        let ground = Rest { plane: Plane { normal: Vec3::Y, point: pivot.with_y(height) }, misfit };
        let on_ground = (misfit <= SNAP_DISTANCE && footing.mount.takes(Vec3::Y)).then_some((ground, None));

        let all = on_pieces.chain(on_obstacles).chain(on_ground);
        let (rest, host) = all.min_by(|a, b| a.0.misfit.total_cmp(&b.0.misfit))?;
        let position = if rest.misfit < 1e-4 { pivot } else { footing.pivot(&rest.plane) };
        Some(Seat { site: Site { pose: Pose::new(position, request.rotation), host }, hold: Hold::Face(rest.plane) })
    }

    pub(super) fn check_seat(&self, archetype: &Archetype, seat: &Seat) -> Result<(), Refusal> {
        let Site { pose, host } = seat.site;
        let body = archetype.model.body.placed(&pose);
        let is_board = |build: Option<Build>| build == Some(Build::Fortification);
        let mut neighbours = Vec::new();
        if let Hold::Slot(slot) = &seat.hold {
            neighbours.extend(self.occupants(slot));
            let takes_the_room = |other: &&&Piece| {
                !(is_board(archetype.build()) && is_board(other.build()))
                    || other.model().body.placed(&other.pose()).overlaps(&body, TOUCH)
            };
            let blockers = neighbours.iter().filter(takes_the_room).map(|other| other.id).collect();
            Refusal::if_any(blockers, Reason::Occupied, "This slot is taken.")?;
        }
        self.check_above_ground(&body)?;

        let host = host.and_then(|id| self.get(id));
        neighbours.extend(host);
        if let (Hold::Slot(_), Some(host)) = (&seat.hold, host) {
            self.store().visit_linked(host, |_| true, |linked| neighbours.push(linked));
            // A hole takes a hatch and ladders together.
            neighbours.extend(host.slots().flat_map(|slot| self.occupants(&slot)));
        }
        self.check_clearance(archetype, seat, &neighbours)
    }

    fn check_clearance(&self, archetype: &Archetype, seat: &Seat, ignored: &[&Piece]) -> Result<(), Refusal> {
        let pose = seat.site.pose;
        let clear = |area: Aabb, is_hit: &dyn Fn(&Solid) -> bool| {
            let others = self.store().near(area).filter(|other| ignored.iter().all(|it| it.id != other.id));
            Self::obstructed_by(others.filter(|other| other.solids().any(|solid| is_hit(&solid))))?;
            self.check_obstacles(area, is_hit)
        };
        // What is no higher than `floor` is underfoot, and not in the way.
        let clear_ball = |center: Vec3, radius: f32, floor: Plane| {
            clear(Aabb::around(center, radius), &|solid| {
                let nearest = solid.nearest_point(center);
                nearest.distance(center) < radius && (floor.height(nearest) > TOUCH || solid.contains(center, -0.001))
            })
        };
        let level = |height: f32| Plane { normal: Vec3::Y, point: pose.position + Vec3::Y * height };

        if archetype.build() == Some(Build::Ladder) {
            let half = self.rules().grid.storey as f32 / 2.0;
            let ends = [THRESHOLD + LADDER_END - half, half - LADDER_END];
            return ends.into_iter().try_for_each(|end| clear_ball(level(end).point, LADDER_END, level(-half)));
        }
        let (radius, offset) = (archetype.item.radius.unwrap_or(0.0), archetype.item.offset.unwrap_or(0.0));
        match &seat.hold {
            Hold::Slot(slot) => match slot.swing().map(|swing| swing.placed(&pose)) {
                Some(swing) => clear(swing.bounds(), &|solid| solid.overlaps(&swing, TOUCH)),
                None => clear_ball(
                    pose.position,
                    radius.max(LEAST_RADIUS),
                    level((THRESHOLD - radius).min(0.0) - 2.0 * TOUCH),
                ),
            },
            Hold::Face(face) => {
                let radius = if (radius - offset).abs() <= 0.0501 { radius - 0.05 } else { radius };
                clear_ball(pose.position, radius.max(LEAST_RADIUS), *face)
            }
        }
    }
}

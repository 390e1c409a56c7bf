//! The rules for barricades.

use glam::{Quat, Vec3};

use super::spot::{SNAP_ANGLE, SNAP_DISTANCE, Spot, SpotKind, Surroundings};
use crate::catalog::{Build, Kind, Mount, SlotKind};
use crate::grid::{Aabb, Opening, Plane, Pose, Solid, THRESHOLD, upright, yaw_of};
use crate::rotation::rotate;
use crate::world::ground::TOUCH;
use crate::world::links::Links;
use crate::world::mounting::{Contact, Mounting};
use crate::world::store::{IdSet, LinkSearch};
use crate::world::{Piece, Reason, Refusal, Template};

/// The room that each end of a ladder needs.
const LADDER_END: f32 = 0.15;
/// A ladder on a wall needs this much room, so far to each side.
const LADDER_SIDE: (f32, f32) = (0.1, 0.5);
/// Even an item with no radius cannot be inside something.
const LEAST_RADIUS: f32 = 0.01;

pub(super) fn no_spot(template: &Template) -> Refusal {
    if let Some(kind) = &template.extras.fits {
        return Refusal::new(Reason::NoSupport, format!("This goes in an opening of the type \"{kind}\"."));
    }
    let build = template.build();
    let message = match (build.and_then(Build::slot), build.map_or(Some(Mount::Level), Build::mount)) {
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

/// The rotation of what hangs on an upright face.
pub(super) fn facing_out(normal: Vec3) -> Quat {
    upright(libm::atan2(normal.x.into(), normal.z.into()))
}

/// The pose in which the point of an item that goes in a slot is here.
pub(super) fn anchored(template: &Template, at: Vec3, rotation: Quat) -> Pose {
    let anchor = template.geometry.anchor;
    Pose::new(if anchor == Vec3::ZERO { at } else { at - rotate(rotation, anchor) }, rotation)
}

/// Finds and checks spots in slots and on surfaces.
#[derive(Clone, Copy)]
pub(super) struct Barricades<'a>(pub Surroundings<'a>);

impl<'a> Barricades<'a> {
    /// The slot or surface that a request is within 5 cm of, taken or not.
    pub fn spot_near(self, template: &Template, request: &Pose) -> Option<Spot> {
        self.slot_near(template, request).or_else(|| {
            let mut mountings = Mounting::all(template, self.0.state.rules()).into_iter();
            mountings.find_map(|mounting| self.surface_near(template, mounting, request))
        })
    }

    /// The slots for an item whose hosts come within `reach` of a point, or whose ladders would.
    pub fn slots_near(self, template: &Template, point: Vec3, reach: f32) -> Vec<(&'a Piece, Opening<'a>)> {
        let Some(kind) = &template.geometry.fits else { return Vec::new() };
        let beyond_host =
            if kind == SlotKind::Climb.name() { self.0.state.rules().grid.storey as f32 / 2.0 } else { 0.0 };
        let hosts = self.0.state.store.near(Aabb::around(point, reach + beyond_host));
        hosts
            .flat_map(|host| host.openings().filter(|slot| slot.shape.kind == *kind).map(move |slot| (host, slot)))
            .collect()
    }

    fn slot_near(self, template: &Template, request: &Pose) -> Option<Spot> {
        let anchor = request.point(template.geometry.anchor);
        self.slots_near(template, anchor, 2.0 * SNAP_DISTANCE).into_iter().find_map(|(host, opening)| {
            let slot = opening.frame;
            let is_centred =
                slot.center.distance(anchor) <= SNAP_DISTANCE + template.geometry.anchor.length() * SNAP_ANGLE;
            let is_framed = template.build() == Some(Build::Fortification) && slot.frames(anchor, SNAP_DISTANCE);
            let at = if is_centred { slot.center } else { slot.nearest_point(anchor) };
            let pose = anchored(template, at, opening.facing(yaw_of(request.rotation)));
            // A fortification may be nailed on at any angle in the window's plane.
            let faces_right = rotate(request.rotation, Vec3::Z).distance(rotate(pose.rotation, Vec3::Z)) <= SNAP_ANGLE;
            let pose = match pose.is_turned_like(request, SNAP_ANGLE) {
                true if is_centred || is_framed => pose,
                false if is_framed && faces_right => anchored(template, at, request.rotation),
                _ => return None,
            };
            Some(Spot { pose, host: Some(host.id), kind: SpotKind::Slot(slot) })
        })
    }

    fn surface_near(self, template: &Template, mounting: Mounting, request: &Pose) -> Option<Spot> {
        let (state, pivot) = (self.0.state, request.position);
        let area = Aabb::around(pivot, mounting.offset.abs() + 2.0 * SNAP_DISTANCE);
        let contact = |solid: &Solid| mounting.contact(solid, pivot, SNAP_DISTANCE);
        let hosts = state.store.near(area).filter(|host| mounting.on_barricades || host.kind() == Kind::Structure);
        let on_pieces =
            hosts.flat_map(|host| host.shut_solids().filter_map(|it| contact(&it)).map(|it| (it, Some(host.id))));
        let on_obstacles = state.settings.obstacles.near(area).filter_map(contact).map(|contact| (contact, None));

        // Unknown terrain may be anywhere, but a surface that is known comes first.
        let on_ground = if state.terrain().height(pivot.x, pivot.z).is_none() && mounting.takes(Vec3::Y) {
            Some(Contact {
                plane: Plane { normal: Vec3::Y, point: pivot - Vec3::Y * mounting.offset },
                error: SNAP_DISTANCE,
            })
        } else {
            mounting.ground_contact(state.terrain(), pivot).filter(|contact| contact.error <= SNAP_DISTANCE)
        };

        let all = on_pieces.chain(on_obstacles).chain(on_ground.map(|contact| (contact, None)));
        let (contact, host) = all.min_by(|a, b| a.0.error.total_cmp(&b.0.error))?;
        let position = if contact.error < 1e-4 { pivot } else { mounting.pivot(&contact.plane) };
        let is_wall_ladder = template.build() == Some(Build::Ladder) && mounting.mount == Mount::Upright;
        let rotation = if is_wall_ladder { facing_out(contact.plane.normal) } else { request.rotation };
        Some(Spot { pose: Pose::new(position, rotation), host, kind: SpotKind::Surface(contact.plane) })
    }

    pub fn check_spot(self, template: &Template, spot: &Spot) -> Result<(), Refusal> {
        let (store, body) = (&self.0.state.store, template.model.body.placed(&spot.pose));
        let is_board = |build: Option<Build>| build == Some(Build::Fortification);
        let mut ignored: IdSet = spot.host.into_iter().collect();
        if let (SpotKind::Slot(slot), Some(host)) = (&spot.kind, spot.host.and_then(|id| store.get(id))) {
            let takes_the_room = |other: &&Piece| {
                !(is_board(template.build()) && is_board(other.build()))
                    || other.model().body.placed(&other.pose()).overlaps(&body, TOUCH)
            };
            let links = Links::complete(store);
            let taken = host.openings().filter(|opening| opening.frame == *slot);
            let blockers =
                taken.flat_map(|slot| links.in_slot(&slot)).filter(takes_the_room).map(|other| other.id).collect();
            Refusal::if_any(blockers, Reason::Occupied, "This slot is taken.")?;

            LinkSearch::new(store).visit(host, |_| true, |linked| _ = ignored.insert(linked.id));
            // A hole takes a hatch and ladders together.
            ignored.extend(host.openings().flat_map(|slot| links.in_slot(&slot)).map(|other| other.id));
        }
        self.0.check_above_ground(&body)?;
        self.check_clearance(template, spot, &ignored)
    }

    fn check_clearance(self, template: &Template, spot: &Spot, ignored: &IdSet) -> Result<(), Refusal> {
        let pose = spot.pose;
        let clear = |area: Aabb, is_hit: &dyn Fn(&Solid) -> bool| {
            self.0.check_pieces(area, |other| {
                !ignored.contains(other.id) && other.shut_solids().any(|solid| is_hit(&solid))
            })?;
            self.0.check_obstacles(area, is_hit)
        };
        // What is no higher than `floor` is underfoot, and not in the way.
        let clear_ball = |center: Vec3, radius: f32, floor: Plane| {
            clear(Aabb::around(center, radius), &|solid| {
                let nearest = solid.nearest_point(center);
                nearest.distance(center) < radius && (floor.height(nearest) > TOUCH || solid.contains(center, -0.001))
            })
        };
        let level = |height: f32| Plane { normal: Vec3::Y, point: pose.position + Vec3::Y * height };
        let (radius, offset) = (template.item.radius.unwrap_or(0.0), template.item.offset.unwrap_or(0.0));
        let is_in_a_form = matches!(spot.kind, SpotKind::Slot(_))
            && self.0.state.store.all(spot.host).any(|host| host.template.geometry.has_form);
        match (template.build(), spot.kind) {
            // True shapes need room for themselves, and no more unless the item asks for it.
            (_, kind) if template.geometry.has_form || is_in_a_form => {
                let solids: Vec<Solid> = template.model.solids.iter().map(|solid| solid.placed(&pose)).collect();
                clear(pose.bounds(template.model.bounds), &|other| {
                    solids.iter().any(|own| own.overlaps(other, TOUCH))
                })?;
                match kind {
                    SpotKind::Surface(face) if radius > 0.0 => clear_ball(pose.position, radius, face),
                    _ => Ok(()),
                }
            }
            (Some(Build::Ladder), SpotKind::Surface(wall)) if Mount::Upright.takes(wall.normal) => {
                let (room, aside) = LADDER_SIDE;
                [-aside, aside].into_iter().try_for_each(|side| clear_ball(pose.point(Vec3::X * side), room, wall))
            }
            (Some(Build::Ladder), _) => {
                let half = self.0.state.rules().grid.storey as f32 / 2.0;
                let ends = [THRESHOLD + LADDER_END - half, half - LADDER_END];
                ends.into_iter().try_for_each(|end| clear_ball(level(end).point, LADDER_END, level(-half)))
            }
            (_, SpotKind::Slot(slot)) => match slot.swing().map(|swing| swing.placed(&pose)) {
                Some(swing) => clear(swing.bounds(), &|solid| solid.overlaps(&swing, TOUCH)),
                None => clear_ball(
                    pose.position,
                    radius.max(LEAST_RADIUS),
                    level((THRESHOLD - radius).min(0.0) - 2.0 * TOUCH),
                ),
            },
            (_, SpotKind::Surface(face)) => {
                let radius = if (radius - offset).abs() <= 0.0501 { radius - 0.05 } else { radius };
                clear_ball(pose.position, radius.max(LEAST_RADIUS), face)
            }
            (_, SpotKind::Grid | SpotKind::Unjoined) => Ok(()),
        }
    }
}

//! Finding where an item could go: under a pointer, or anywhere near a point.

use glam::Vec3;
use rustc_hash::FxHashSet;

use super::barricade::{Hold, Seat};
use super::{Footing, Placement, Site};
use crate::catalog::{Build, Construct, Mount};
use crate::grid::{Aabb, Plane, Pose, Ray, upright};
use crate::world::{Actor, Archetype, Failure, Hit, Reason, Refusal, World};
use crate::{Error, validate};

/// Spots count within this distance of where the ray hits, on the default grid.
const RANGE: f32 = 8.0;
/// The cosine of 25°.
const CONE: f32 = 0.906;
/// A ray that hits nothing is followed this many ranges far, for the spots that it passes through.
const STEPS_INTO_THE_SKY: u8 = 32;

/// How a player holds the item.
#[derive(Clone, Copy, Debug, Default)]
pub struct SnapOptions<'a> {
    /// The yaw of a first floor or a free barricade. On the grid, the nearest one that fits is taken.
    pub turn: f64,
    /// How far to raise a first floor, from −1 to 1.
    pub lift: f32,
    /// Who would place it.
    pub by: Option<&'a Actor>,
}

/// Where an item would go.
#[derive(Clone, Debug, PartialEq)]
pub struct Snap {
    /// Ready for [`World::place`].
    pub placement: Placement,
    /// What placing it would say, hooks aside.
    pub verdict: Result<(), Refusal>,
}

/// A spot on the grid or in a slot, which may be taken.
struct Candidate {
    seat: Seat,
    middle: Vec3,
    /// What it attaches to: up close, a player points there and not at its middle.
    anchor: Vec3,
}

impl World {
    /// Where an item would go for a player who points along a ray.
    pub fn snap(&self, item: &str, ray: &Ray, options: SnapOptions) -> Result<Option<Snap>, Error> {
        let (archetype, ray) = (self.settings().archetype(item)?, ray.normalized()?);
        let turn = validate::finite("turn", options.turn)?;
        let lift = validate::finite("lift", options.lift.into())?.clamp(-1.0, 1.0) as f32;
        options.by.map_or(Ok(()), Actor::validate)?;

        let hit = self.raycast(&ray, f32::INFINITY)?;
        let (free, refused) = self.best_spots(archetype, &ray, hit, turn);
        let pose = free.or_else(|| self.free_pose(archetype, &ray, hit?, turn, lift)).or(refused);
        let Some(pose) = pose.filter(|pose| pose.position.is_finite()) else { return Ok(None) };
        // A free pose may be so near to a spot that placing would move it there.
        let pose = self.judge(archetype, &pose, None).map_or(pose, |site| site.pose);
        let placement = Placement::at(&archetype.item.key, &pose);
        let verdict = Failure::split(self.check(&placement, options.by))?;
        Ok(Some(Snap { placement, verdict }))
    }

    /// The free spots and slots for an item whose pivot is within the radius, nearest first. One that only lacks a
    /// pillar counts as free.
    pub fn spots(&self, item: &str, near: Vec3, radius: f32) -> Result<Vec<Placement>, Error> {
        let archetype = self.settings().archetype(item)?;
        validate::point("near", near)?;
        validate::non_negative("radius", radius.into())?;
        let distance =
            |candidate: &Candidate| Some(candidate.seat.site.pose.position.distance(near)).filter(|&it| it <= radius);
        let ranked = ranked(self.candidates(archetype, near, radius, None), &distance);
        let free = ranked.filter(|candidate| self.check_candidate(archetype, candidate).is_ok());
        Ok(free.map(|candidate| Placement::at(&archetype.item.key, &candidate.seat.site.pose)).collect())
    }

    /// The free spot that is nearest to the ray. Failing that, the nearest that is refused for a reason worth showing.
    fn best_spots(
        &self,
        archetype: &Archetype,
        ray: &Ray,
        hit: Option<Hit>,
        turn: f64,
    ) -> (Option<Pose>, Option<Pose>) {
        let grid = self.rules().grid;
        let range = RANGE * grid.stretch().max_element().max(1.0);
        let lengths: Vec<f32> = match hit {
            Some(hit) => vec![hit.distance],
            None => (1..=STEPS_INTO_THE_SKY).map(|step| range * f32::from(step)).collect(),
        };
        let widest = if hit.is_some() { range } else { grid.edge as f32 / 2.0 };
        let mut refused = None;
        for length in lengths {
            let focus = ray.at(length);
            let score = |candidate: &Candidate| {
                let is_ahead =
                    |point: Vec3| (point - ray.origin).normalize_or(ray.direction).dot(ray.direction) >= CONE;
                let (aside, away) = (ray.distance_to(candidate.middle, length), candidate.middle.distance(focus));
                let counts =
                    away <= range && aside <= widest && (is_ahead(candidate.middle) || is_ahead(candidate.anchor));
                counts.then_some(aside + away / 100.0)
            };
            for candidate in ranked(self.candidates(archetype, focus, range, Some(turn)), &score) {
                let mut pose = candidate.seat.site.pose;
                match self.check_candidate(archetype, &candidate).map_err(|refusal| refusal.reason) {
                    Ok(()) => return (Some(self.aimed(archetype, candidate, ray)), None),
                    // The middle of a window may be taken while the place that is pointed at is free.
                    Err(Reason::Occupied) if archetype.build() == Some(Build::Fortification) => {
                        pose = self.aimed(archetype, candidate, ray);
                        if self.judge(archetype, &pose, None).is_ok() {
                            return (Some(pose), None);
                        }
                    }
                    Err(Reason::Occupied | Reason::Underground) => {}
                    Err(_) => refused = refused.or(Some(pose)),
                }
            }
        }
        (None, refused)
    }

    /// A fortification goes where the ray crosses the window; everything else is where its spot is.
    fn aimed(&self, archetype: &Archetype, candidate: Candidate, ray: &Ray) -> Pose {
        let pose = candidate.seat.site.pose;
        let (Some(Build::Fortification), Hold::Slot(slot)) = (archetype.build(), candidate.seat.hold) else {
            return pose;
        };
        let local = slot.pose().local_ray(ray);
        let room = (slot.opening - archetype.model.bounds.size().truncate()) / 2.0;
        let crossing = local.at(-local.origin.z / local.direction.z).truncate();
        let aimed = Pose::new(slot.pose().point(crossing.max(-room).min(room).extend(0.0)), pose.rotation);
        if crossing.is_finite() && self.judge(archetype, &aimed, None).is_ok() { aimed } else { pose }
    }

    /// Where a floor or a barricade goes when no spot is near.
    fn free_pose(&self, archetype: &Archetype, ray: &Ray, hit: Hit, turn: f64, lift: f32) -> Option<Pose> {
        if archetype.model.construct.is_some_and(Construct::is_floor) {
            let ground = self.ground_hit(ray, f32::INFINITY)?;
            return Some(self.first_floor(ground.point + Vec3::Y * lift, turn));
        }
        let footing = Footing::of(archetype, self.rules().grid)?;
        // Things stand straight up on a hillside.
        let is_terrain =
            hit.id.is_none() && self.terrain().clearance(hit.point).is_some_and(|height| height.abs() < 0.01);
        let normal = if is_terrain { Vec3::Y } else { hit.normal };
        let faces_out = footing.mount != Mount::Level && Mount::Upright.takes(normal);
        let yaw = if faces_out { libm::atan2(normal.x.into(), normal.z.into()) } else { turn };
        Some(Pose::new(footing.pivot(&Plane { normal, point: hit.point }), upright(yaw)))
    }

    /// Each spot whose middle may be within `reach` of a point, some more than once.
    fn candidates(&self, archetype: &Archetype, point: Vec3, reach: f32, turn: Option<f64>) -> Vec<Candidate> {
        let (grid, mut found) = (self.rules().grid, Vec::new());
        if let Some(construct) = archetype.model.construct {
            let margin = grid.edge.max(grid.storey) as f32 / 2.0;
            for piece in self.store().near(Aabb::around(point, reach + margin)) {
                self.anchors(piece, construct, &mut |anchor| {
                    anchor.spots(construct, grid, |spot| {
                        if spot.middle().distance(point) <= reach + margin / 2.0 {
                            let site = Site { pose: spot.facing(turn.unwrap_or(spot.yaw())), host: None };
                            let seat = Seat { site, hold: Hold::Face(Plane::default()) };
                            found.push(Candidate { seat, middle: spot.middle(), anchor: anchor.point() });
                        }
                    });
                });
            }
        } else if let Some(kind) = archetype.build().and_then(Build::slot) {
            found.extend(self.slots_near(kind, point, reach).map(|(host, slot)| {
                let pose = Pose::new(slot.center, slot.facing(turn.unwrap_or(slot.yaw)));
                let seat = Seat { site: Site { pose, host: Some(host.id) }, hold: Hold::Slot(slot) };
                Candidate { seat, middle: slot.center, anchor: host.position }
            }));
        }
        found
    }

    /// The validator, without the rules about pillars and actors.
    fn check_candidate(&self, archetype: &Archetype, candidate: &Candidate) -> Result<(), Refusal> {
        let pose = &candidate.seat.site.pose;
        self.check_bounds(pose.position)?;
        let Some(construct) = archetype.model.construct else { return self.check_seat(archetype, &candidate.seat) };
        self.check_cell(archetype, pose)?;
        self.check_attachment(archetype, construct, pose, true)?;
        self.check_space(archetype, construct, pose)
    }
}

/// The candidates that have a score, lowest first, and each place once.
fn ranked(
    candidates: Vec<Candidate>,
    score: &dyn Fn(&Candidate) -> Option<f32>,
) -> impl Iterator<Item = Candidate> + use<> {
    let mut scored: Vec<_> = candidates.into_iter().filter_map(|it| Some((score(&it)?, it))).collect();
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Two rasters, so that a place on a border of one is still seen as one place by the other.
    let mut seen = FxHashSet::<(bool, [i32; 3])>::default();
    scored.into_iter().map(|(_, candidate)| candidate).filter(move |candidate| {
        let mut is_new = |shift: f32| {
            seen.insert((shift > 0.5, (candidate.middle * 8.0 + shift).floor().to_array().map(|at| at as i32)))
        };
        is_new(0.29) & is_new(0.79)
    })
}

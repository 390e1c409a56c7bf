//! Finding where an item could go: under a pointer, or anywhere near a point.

use glam::Vec3;
use rustc_hash::FxHashSet;

use super::barricade::{anchored, facing_out};
use super::spot::{Spot, SpotKind};
use super::{Placement, Validator};
use crate::catalog::{Build, Construct, Mount};
use crate::grid::{Aabb, Plane, Pose, Ray, upright};
use crate::sorting::lowest_first;
use crate::world::mounting::Mounting;
use crate::world::{Actor, Failure, Hit, Reason, Refusal, State, Template};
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
    /// Ready for [`World::place`](crate::world::World::place).
    pub placement: Placement,
    /// What placing it would say, hooks aside.
    pub verdict: Result<(), Refusal>,
}

/// A spot on the grid or in a slot, which may be taken.
struct Candidate {
    spot: Spot,
    middle: Vec3,
    /// What it attaches to: up close, a player points there and not at its middle.
    attachment: Vec3,
}

/// Looks for spots for one item.
pub(in crate::world) struct Snapper<'a> {
    state: &'a State,
    template: &'a Template,
    by: Option<&'a Actor>,
    /// A spot where the actor may not build is still offered, with its refusal.
    fit: Validator<'a>,
    /// Whether the spot that is aimed at counts even if it is taken.
    offers_taken: bool,
}

impl<'a> Snapper<'a> {
    pub fn new(state: &'a State, item: &str, by: Option<&'a Actor>) -> Result<Self, Error> {
        by.map_or(Ok(()), Actor::validate)?;
        Ok(Self {
            state,
            template: state.settings.template(item)?,
            by,
            offers_taken: false,
            fit: Validator::new(state, by).without_permission(),
        })
    }

    pub fn with_taken_spots(self) -> Self {
        Self { offers_taken: true, ..self }
    }

    pub fn snap(&self, ray: &Ray, turn: f64, lift: f32) -> Result<Option<Snap>, Error> {
        let (ray, turn) = (ray.normalized()?, validate::finite("turn", turn)?);
        let lift = validate::finite("lift", lift.into())?.clamp(-1.0, 1.0) as f32;

        let hit = self.state.hit(&ray, f32::INFINITY);
        let (free, refused) = match self.fit.kit(self.template) {
            Some(kit) => kit.best_spots(&ray, hit, turn, self.offers_taken),
            None => self.best_spots(&ray, hit, turn),
        };
        // A ray through an empty doorway goes on to hit something else, which may be far behind it.
        let on_the_way = || {
            let end = hit.filter(|_| self.template.extras.fits.is_some())?.distance;
            self.best_spots(&ray, None, turn).0.filter(|pose| pose.position.distance(ray.origin) < end)
        };
        let pose = free.or_else(on_the_way).or_else(|| self.free_pose(&ray, hit?, turn, lift)).or(refused);
        let Some(pose) = pose.filter(|pose| pose.position.is_finite()) else { return Ok(None) };
        // A free pose may be so near to a spot that placing would move it there.
        let placement = self.placement(&self.fit.fitting_spot(self.template, &pose).map_or(pose, |spot| spot.pose));
        let verdict = Failure::split(Validator::new(self.state, self.by).check(&placement))?;
        Ok(Some(Snap { placement, verdict }))
    }

    pub fn spots(&self, near: Vec3, radius: f32) -> Result<Vec<Placement>, Error> {
        validate::point("near", near)?;
        validate::non_negative("radius", radius.into())?;
        if let Some(kit) = self.fit.kit(self.template) {
            return Ok(kit.spots(near, radius).iter().map(|pose| self.placement(pose)).collect());
        }
        let distance =
            |candidate: &Candidate| Some(candidate.spot.pose.position.distance(near)).filter(|&it| it <= radius);
        let ranked = ranked(self.candidates(near, radius, None), &distance);
        let free = ranked.filter(|candidate| self.fit.check_is_free(self.template, &candidate.spot).is_ok());
        Ok(free.map(|candidate| self.placement(&candidate.spot.pose)).collect())
    }

    fn placement(&self, pose: &Pose) -> Placement {
        Placement::at(&self.template.item.key, pose)
    }

    fn fits(&self, pose: &Pose) -> bool {
        self.fit.fitting_spot(self.template, pose).is_ok()
    }

    /// The free spot that is nearest to the ray. Failing that, the nearest that is refused for a reason worth showing.
    fn best_spots(&self, ray: &Ray, hit: Option<Hit>, turn: f64) -> (Option<Pose>, Option<Pose>) {
        let grid = self.state.rules().grid;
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
                    away <= range && aside <= widest && (is_ahead(candidate.middle) || is_ahead(candidate.attachment));
                counts.then_some(aside + away / 100.0)
            };
            for candidate in ranked(self.candidates(focus, range, Some(turn)), &score) {
                let mut pose = candidate.spot.pose;
                match self.fit.check_is_free(self.template, &candidate.spot).map_err(|refusal| refusal.reason) {
                    Ok(()) => return (Some(self.aimed(candidate, ray)), None),
                    // The middle of a window may be taken while the place that is pointed at is free.
                    Err(Reason::Occupied) if self.template.build() == Some(Build::Fortification) => {
                        pose = self.aimed(candidate, ray);
                        if self.fits(&pose) {
                            return (Some(pose), None);
                        }
                    }
                    Err(Reason::Occupied) if self.offers_taken => return (Some(pose), None),
                    Err(Reason::Occupied | Reason::Underground) => {}
                    Err(_) => refused = refused.or(Some(pose)),
                }
            }
        }
        (None, refused)
    }

    /// A fortification goes where the ray crosses the window; everything else is where its spot is.
    fn aimed(&self, candidate: Candidate, ray: &Ray) -> Pose {
        let pose = candidate.spot.pose;
        let (Some(Build::Fortification), SpotKind::Slot(slot)) = (self.template.build(), candidate.spot.kind) else {
            return pose;
        };
        let local = slot.pose().local_ray(ray);
        let room = (slot.opening - self.template.model.bounds.size().truncate()) / 2.0;
        let crossing = local.at(-local.origin.z / local.direction.z).truncate();
        let aimed =
            anchored(self.template, slot.pose().point(crossing.max(-room).min(room).extend(0.0)), pose.rotation);
        if crossing.is_finite() && self.fits(&aimed) { aimed } else { pose }
    }

    /// Where a floor or a barricade goes when no spot is near.
    fn free_pose(&self, ray: &Ray, hit: Hit, turn: f64, lift: f32) -> Option<Pose> {
        let terrain = self.state.terrain();
        if let Some(kit) = self.fit.kit(self.template) {
            return kit.resting_on(self.state.ground_hit(ray, f32::INFINITY)?.point, turn, lift);
        }
        if self.template.model.construct.is_some_and(Construct::is_floor) {
            let ground = self.state.ground_hit(ray, f32::INFINITY)?;
            return Some(self.fit.structures.first_floor(ground.point + Vec3::Y * lift, turn));
        }
        let mountings = Mounting::all(self.template, self.state.rules());
        let usual = mountings.first()?;
        if hit.id.is_none() && terrain.clearance(hit.point).is_some_and(|height| height.abs() < 0.01) {
            return Some(Pose::new(usual.ground_pivot(terrain, hit.point), upright(turn)));
        }
        let mounting = mountings.iter().find(|mounting| mounting.takes(hit.normal)).unwrap_or(usual);
        let faces_out = mounting.mount != Mount::Level && Mount::Upright.takes(hit.normal);
        let rotation = if faces_out { facing_out(hit.normal) } else { upright(turn) };
        Some(Pose::new(mounting.pivot(&Plane { normal: hit.normal, point: hit.point }), rotation))
    }

    /// Each spot whose middle may be within `reach` of a point, some more than once.
    fn candidates(&self, point: Vec3, reach: f32, turn: Option<f64>) -> Vec<Candidate> {
        let (grid, mut found) = (self.state.rules().grid, Vec::new());
        if let Some(construct) = self.template.model.construct {
            let margin = grid.edge.max(grid.storey) as f32 / 2.0;
            for piece in self.state.store.near(Aabb::around(point, reach + margin)) {
                self.fit.structures.attachments(piece, construct, &mut |attachment| {
                    attachment.spots(construct, grid, |cell| {
                        if cell.middle().distance(point) <= reach + margin / 2.0 {
                            let spot = Spot::on_grid(cell.facing(turn.unwrap_or(cell.yaw())));
                            found.push(Candidate { spot, middle: cell.middle(), attachment: attachment.point() });
                        }
                    });
                });
            }
        }
        found.extend(self.fit.barricades.slots_near(self.template, point, reach).into_iter().map(|(host, slot)| {
            let (frame, facing) = (slot.frame, slot.facing(turn.unwrap_or(slot.frame.yaw)));
            let spot = Spot {
                pose: anchored(self.template, frame.center, facing),
                host: Some(host.id),
                kind: SpotKind::Slot(frame),
            };
            Candidate { spot, middle: frame.center, attachment: host.position }
        }));
        found
    }
}

/// The candidates that have a score, lowest first, and each place once.
fn ranked(
    candidates: Vec<Candidate>,
    score: &dyn Fn(&Candidate) -> Option<f32>,
) -> impl Iterator<Item = Candidate> + use<> {
    let scored = lowest_first(candidates.into_iter().filter_map(|it| Some((score(&it)?, it))), |it| it.0);
    // Two rasters, so that a place on a border of one is still seen as one place by the other.
    let mut seen = FxHashSet::<(bool, [i32; 3])>::default();
    scored.into_iter().map(|(_, candidate)| candidate).filter(move |candidate| {
        let mut is_new = |shift: f32| {
            seen.insert((shift > 0.5, (candidate.middle * 8.0 + shift).floor().to_array().map(|at| at as i32)))
        };
        is_new(0.29) & is_new(0.79)
    })
}

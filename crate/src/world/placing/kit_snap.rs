//! Finding the spots where a form's joins meet corners near a point.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh64::xxh64;

use super::kit::{KitStructure, Target, pose_at, pose_between};
use super::spot::{Spot, SpotKind};
use crate::grid::{Aabb, CORNER_TOLERANCE, Corner, Pair, Pose, Ray, upright, yaw_of};
use crate::rotation::{rotate, wrapped};
use crate::sorting::{lowest_first, sorted_by};
use crate::world::{Hit, Reason, Refusal, ground};

/// A pointer's joins are looked for from this many of the corners nearest to it.
const NEAREST_CORNERS: usize = 12;
/// A ray that meets no join where it hits is followed this many ranges far, for the joins that it passes.
const STEPS_ALONG_THE_RAY: u8 = 32;
/// Joins and yaws that differ by less than this are equally good.
const TIE: f32 = 0.02;

/// A pair of a form's corners, and two corners that they would meet.
#[derive(Clone, Copy)]
struct Match<'a> {
    pair: &'a Pair,
    targets: [Target<'a>; 2],
    /// Where the middle of the join would be.
    middle: Vec3,
}

impl<'a> KitStructure<'a> {
    /// The free spot whose join is nearest to where a ray hits. Failing that, the nearest that is refused for a reason
    /// worth showing. With `taken`, no join but the nearest counts.
    pub fn best_spots(self, ray: &Ray, hit: Option<Hit>, turn: f64, taken: bool) -> (Option<Pose>, Option<Pose>) {
        let size = self.template.model.bounds.size().length().max(0.5);
        let mut found = (None, None);
        if let Some(hit) = hit {
            let pointed_at = hit.id.and_then(|id| self.around.state.get(id));
            let range = pointed_at.map_or(0.0, |piece| piece.model().bounds.size().length() * 0.55).max(size * 0.75);
            let distance = |middle: Vec3| Some(middle.distance(hit.point)).filter(|&distance| distance <= range);
            found = self.best_of(
                self.matches(hit.point, range, NEAREST_CORNERS),
                &distance,
                (ray, hit.distance, hit.normal.y < -0.5),
                turn,
                taken,
            );
            if found != (None, None) || self.joins.ground.is_some() {
                return found;
            }
        }
        let end = hit.map_or(f32::MAX, |hit| hit.distance);
        for length in
            (1..=STEPS_ALONG_THE_RAY).map(|step| size * f32::from(step)).take_while(|length| length - size < end)
        {
            let aside =
                |middle: Vec3| Some(ray.distance_to(middle, length.min(end))).filter(|&aside| aside <= size / 2.0);
            found = self.best_of(
                self.matches(ray.at(length - size / 2.0), size, NEAREST_CORNERS),
                &aside,
                (ray, length, false),
                turn,
                taken,
            );
            if found != (None, None) {
                break;
            }
        }
        found
    }

    fn best_of(
        self,
        matches: Vec<Match<'a>>,
        score: &dyn Fn(Vec3) -> Option<f32>,
        (ray, length, is_underside): (&Ray, f32, bool),
        turn: f64,
        taken: bool,
    ) -> (Option<Pose>, Option<Pose>) {
        let scored = lowest_first(matches.into_iter().filter_map(|it| Some((score(it.middle)?, it))), |it| it.0);
        let (mut refused, mut rest) = (None, &scored[..]);
        while let Some(&(nearest, _)) = rest.first() {
            let (tied, later) = rest.split_at(rest.partition_point(|it| it.0 <= nearest + TIE));
            rest = later;
            // Of spots that face alike, a player means the one on their own side, and one that hangs
            // only when pointing at an underside.
            let rank = |pose: &Pose, join: Vec3| {
                let middle = pose.point(self.template.geometry.center);
                let off_turn = (wrapped(yaw_of(pose.rotation) - turn).abs() as f32 / TIE).round();
                (
                    off_turn,
                    ray.distance_to(middle, length)
                        + if is_underside { middle.y - join.y } else { join.y - middle.y }.max(0.0),
                )
            };
            let poses = tied
                .iter()
                .flat_map(|(_, it)| self.poses(*it, turn).into_iter().map(|pose| (rank(&pose, it.middle), pose)));
            let poses = sorted_by(poses.collect(), |(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
            let (mut tried, mut occupied) = (FxHashSet::default(), None);
            for (_, pose) in poses.into_iter().filter(|(_, pose)| tried.insert(self.place_of(pose))) {
                match self.check_joined(&pose).map(|verdict| verdict.map_err(|refusal| refusal.reason)) {
                    Some(Ok(())) => return (Some(pose), None),
                    Some(Err(Reason::Occupied)) => occupied = occupied.or(Some(pose)),
                    Some(Err(Reason::Underground)) | None => {}
                    Some(Err(_)) => refused = refused.or(Some(pose)),
                }
            }
            if let Some(aimed) = occupied.or(refused).filter(|_| taken) {
                return (Some(aimed), None);
            }
        }
        (None, refused)
    }

    /// The free spots whose pivot is within the radius, nearest first, each place once.
    pub fn spots(self, near: Vec3, radius: f32) -> Vec<Pose> {
        let furthest = self.corners().iter().map(|corner| corner.at.length()).fold(0.0, f32::max);
        let matches = self.matches(near, radius + furthest, usize::MAX);
        let poses = matches.into_iter().flat_map(|it| self.poses(it, it.targets[0].yaw()));
        let distance = |pose: &Pose| pose.position.distance(near);
        let mut poses = lowest_first(poses.filter(|pose| distance(pose) <= radius), distance);
        let mut tried = FxHashSet::default();
        poses.retain(|pose| tried.insert(self.place_of(pose)) && self.check_joined(pose) == Some(Ok(())));
        poses
    }

    /// Where it stands by itself: resting on the ground, lowered until that is near enough, and lifted.
    pub fn resting_on(self, point: Vec3, turn: f64, lift: f32) -> Option<Pose> {
        let (most, body, rotation) = (self.joins.ground?, self.template.model.body.bounds(), upright(turn));
        let resting = Pose::new(point - rotate(rotation, body.center().with_y(body.min.y)), rotation);
        let height =
            ground::height_of(&self.around.state.settings, self.template, &resting, most + body.size().y + 1.0);
        let lowering = height.map_or(0.0, |height| (height - most).max(0.0));
        Some(Pose { position: resting.position + Vec3::Y * (lift - lowering), ..resting })
    }

    /// `None` if no join is met there.
    fn check_joined(self, pose: &Pose) -> Option<Result<(), Refusal>> {
        let (targets, spot) = (self.targets_near(pose), Spot { pose: *pose, host: None, kind: SpotKind::Grid });
        let check = || self.around.builder.check_bounds(pose.position).and_then(|()| self.check_spot(&spot, &targets));
        self.is_joined(pose, &targets).then(check)
    }

    /// The same for all poses in which its corners and its middle are at the same points.
    fn place_of(self, pose: &Pose) -> u64 {
        let points = Corner::all_placed(self.corners(), pose)
            .map(|corner| corner.at)
            .chain([pose.point(self.template.geometry.center)]);
        let hash = |point: Vec3| xxh64(cell_of(point).map(i32::to_le_bytes).as_flattened(), 0);
        points.map(hash).fold(0, u64::wrapping_add)
    }

    fn poses(self, Match { pair, targets, .. }: Match, turn: f64) -> Vec<Pose> {
        let points = pair.corners.map(|index| self.joins.points[index]);
        if pair.span >= 2.0 * CORNER_TOLERANCE {
            return vec![pose_between(points, targets)];
        }
        self.joins.turns_from(targets[0].yaw(), turn).map(|yaw| pose_at(points[0], targets[0], yaw)).collect()
    }

    /// The ways to meet two corners, one of which is among the `most` nearest to a point.
    fn matches(self, point: Vec3, range: f32, most: usize) -> Vec<Match<'a>> {
        let (widest, own) = (self.joins.widest() + 2.0 * CORNER_TOLERANCE, self.corners());
        let targets = self.targets_within(point, range + Aabb::of(own.iter().map(|it| it.at)).size().length() / 2.0);
        let targets = lowest_first(targets, |target| target.corner.at.distance_squared(point));
        let by_x = lowest_first(targets.iter().copied().enumerate(), |(_, target)| target.corner.at.x);

        let mut found = Vec::new();
        for (rank, &first) in targets.iter().enumerate().take(most) {
            let after = |x: f32| by_x.partition_point(|(_, other)| other.corner.at.x < first.corner.at.x + x);
            for &(other_rank, second) in by_x[after(-widest)..after(widest)].iter().filter(|(other, _)| *other >= rank)
            {
                let pairs = self.joins.pairs_spanning(first.corner.at.xz().distance(second.corner.at.xz()));
                let orders = [[first, second], [second, first]].into_iter().take(1 + usize::from(other_rank != rank));
                for (pair, [from, to]) in orders.flat_map(|targets| pairs.iter().map(move |pair| (pair, targets))) {
                    let ([a, b], along) = (pair.corners.map(|index| own[index]), to.corner.at - from.corner.at);
                    if (a.kind, b.kind) == (from.corner.kind, to.corner.kind)
                        && (b.at.y - a.at.y - along.y).abs() <= 2.0 * CORNER_TOLERANCE
                    {
                        let offset = pair.middle.as_vec3() - a.at;
                        let turn = (b.at - a.at).xz().normalize_or_zero();
                        let level =
                            (turn * Vec2::new(1.0, -1.0)).rotate(along.xz().normalize_or_zero()).rotate(offset.xz());
                        found.push(Match {
                            pair,
                            targets: [from, to],
                            middle: from.corner.at + Vec3::new(level.x, offset.y, level.y),
                        });
                    }
                }
            }
        }
        found
    }

    /// The corners of its own types near a point, each once.
    fn targets_within(self, point: Vec3, radius: f32) -> Vec<Target<'a>> {
        let (mut seen, near) = (FxHashSet::default(), self.around.state.store.some_near(Aabb::around(point, radius)));
        let is_wanted = |corner: Corner| {
            corner.at.distance_squared(point) <= radius * radius
                && self.corners().iter().any(|own| own.kind == corner.kind)
        };
        let is_new = |target: &Target| {
            let [x, y, z] = cell_of(target.corner.at);
            seen.insert((x, y, z, target.corner.kind))
        };
        near.flat_map(Target::all).filter(|target| is_wanted(target.corner)).filter(is_new).collect()
    }
}

/// Points that differ only by rounding nearly always get the same cell. Where they don't, a spot is looked at twice.
fn cell_of(point: Vec3) -> [i32; 3] {
    (point * 32.0 + 0.37).floor().to_array().map(|along| along as i32)
}

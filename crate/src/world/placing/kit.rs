//! The rules for structures that attach by their form's joins.

use glam::{DVec3, Vec3};

use super::spot::{SNAP_ANGLE, SNAP_DISTANCE, Spot, SpotKind, Surroundings, interiors_meet};
use crate::grid::{Corner, Joins, Pose, is_above, level_pose, yaw_of};
use crate::rotation::{about_y, wrapped};
use crate::world::{Piece, Reason, Refusal, Template, ground};

/// A yaw this near to a step of its turn is on it.
const IN_STEP: f64 = 0.002;

/// One corner of a piece that is there.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub piece: &'a Piece,
    pub index: usize,
    /// In the world.
    pub corner: Corner,
}

impl<'a> Target<'a> {
    pub fn all(piece: &'a Piece) -> impl Iterator<Item = Self> {
        piece.typed_corners().enumerate().map(move |(index, corner)| Self { piece, index, corner })
    }

    pub fn yaw(&self) -> f64 {
        yaw_of(self.piece.rotation)
    }

    fn local(&self) -> DVec3 {
        let geometry = &self.piece.template.geometry;
        geometry.joins.as_ref().map_or(geometry.corners[self.index].at.as_dvec3(), |joins| joins.points[self.index])
    }

    /// Where it is, without the rounding that would make a run drift.
    fn exact(&self) -> DVec3 {
        self.piece.position.as_dvec3() + about_y(self.yaw()) * self.local()
    }
}

fn heading(vector: DVec3) -> f64 {
    libm::atan2(vector.x, vector.z)
}

/// The pose in which two of a form's points, which are not above each other, are at two targets.
pub(super) fn pose_between([own_from, own_to]: [DVec3; 2], [from, to]: [Target; 2]) -> Pose {
    let (start, end, base) = (from.exact(), to.exact(), from.yaw());
    let turn = if from.piece.id == to.piece.id {
        heading(to.local() - from.local()) - heading(own_to - own_from)
    } else {
        // Between two pieces the heading is rough, but it is nearly always a round angle from either.
        let (rough, step) = (heading(end - start) - heading(own_to - own_from) - base, 15f64.to_radians());
        let round = (rough / step).round() * step;
        if (round - rough).abs() * start.distance(end) < 0.01 { round } else { rough }
    };
    let yaw = wrapped(base + turn);
    level_pose(start.midpoint(end) - about_y(yaw) * own_from.midpoint(own_to), yaw)
}

/// The pose with this yaw in which one of a form's points is at a target.
pub(super) fn pose_at(own: DVec3, target: Target, yaw: f64) -> Pose {
    level_pose(target.exact() - about_y(yaw) * own, wrapped(yaw))
}

/// Finds and checks spots for one item of a kit.
#[derive(Clone, Copy)]
pub(super) struct KitStructure<'a> {
    pub around: Surroundings<'a>,
    pub template: &'a Template,
    pub joins: &'a Joins,
}

impl<'a> KitStructure<'a> {
    pub fn new(around: Surroundings<'a>, template: &'a Template) -> Option<Self> {
        Some(Self { around, template, joins: template.geometry.joins.as_ref()? })
    }

    pub fn corners(self) -> &'a [Corner] {
        &self.template.geometry.corners
    }

    /// The corners that its own could meet, were it moved by 5 cm and 1°. Each comes with the index of its own.
    pub fn targets_near(self, pose: &Pose) -> Vec<(usize, Target<'a>)> {
        let (store, placed): (_, Vec<Corner>) =
            (&self.around.state.store, Corner::all_placed(self.corners(), pose).collect());
        let furthest = self.corners().iter().map(|corner| corner.at.with_y(0.0).length()).fold(0.0, f32::max);
        let (reach, points) =
            (2.0 * SNAP_DISTANCE + furthest * SNAP_ANGLE, placed.iter().map(|it| it.at).collect::<Vec<Vec3>>());
        let mut found = Vec::new();
        for target in store.near_corners(&points, reach).flat_map(Target::all) {
            let is_near = |own: &Corner| {
                own.kind == target.corner.kind && own.at.distance_squared(target.corner.at) <= reach * reach
            };
            found.extend(placed.iter().enumerate().filter(|(_, own)| is_near(own)).map(|(index, _)| (index, target)));
        }
        found
    }

    /// Whether all the corners of one of its joins meet others, at a yaw that its turn allows.
    pub fn is_joined(self, pose: &Pose, targets: &[(usize, Target)]) -> bool {
        let placed: Vec<Corner> = Corner::all_placed(self.corners(), pose).collect();
        let meeting = || targets.iter().filter(|(own, target)| placed[*own].meets(target.corner));
        let mut met = vec![false; placed.len()];
        meeting().for_each(|(own, _)| met[*own] = true);
        self.joins.is_joined(self.corners(), &met, &|index| {
            let (yaw, mut neighbours) = (yaw_of(pose.rotation), meeting().filter(|(own, _)| *own == index));
            neighbours.any(|(_, target)| wrapped(self.joins.turned_from(target.yaw(), yaw) - yaw).abs() <= IN_STEP)
        })
    }

    /// The spot with a join that a request is within 5 cm and 1° of. Failing that, the request itself, levelled.
    pub fn spot_near(self, request: &Pose, targets: &[(usize, Target)]) -> Spot {
        let (level, yaw, points) = (request.levelled(), yaw_of(request.rotation), &self.joins.points);
        let is_apart = |a: usize, b: usize| !is_above(self.corners()[a], self.corners()[b]);
        let between = |(&(a, from), &(b, to)): (&(usize, Target), &(usize, Target))| {
            pose_between([points[a], points[b]], [from, to])
        };
        // Two corners of one neighbour give the yaw most exactly, so those come first. Targets are in id order.
        let neighbours = targets.chunk_by(|a, b| a.1.piece.id == b.1.piece.id);
        let of_one =
            neighbours.filter_map(|all| Some((&all[0], all.iter().find(|other| is_apart(all[0].0, other.0))?)));
        let of_two =
            targets.iter().filter_map(|first| Some((first, targets.iter().find(|other| is_apart(first.0, other.0))?)));
        let turned = targets
            .iter()
            .map(|&(own, target)| pose_at(points[own], target, self.joins.turned_from(target.yaw(), yaw)));

        let is_near = |pose: &Pose| {
            pose.position.distance(request.position) <= SNAP_DISTANCE && pose.is_turned_like(request, SNAP_ANGLE)
        };
        let found =
            of_one.chain(of_two).map(between).chain(turned).find(|pose| is_near(pose) && self.is_joined(pose, targets));
        let upright = if level.is_turned_like(request, SNAP_ANGLE) { level } else { *request };
        found.map_or(Spot { pose: upright, host: None, kind: SpotKind::Unjoined }, Spot::on_grid)
    }

    /// Every rule but those about actors. `targets` are those near the spot.
    pub fn check_spot(self, spot: &Spot, targets: &[(usize, Target)]) -> Result<(), Refusal> {
        let (pose, settings) = (&spot.pose, &self.around.state.settings);
        let placed: Vec<Corner> = Corner::all_placed(self.corners(), pose).collect();
        let is_twin = |other: &&Piece| {
            other.template.geometry.corners.len() == placed.len()
                && placed.iter().all(|&corner| other.has_corner(corner))
                && interiors_meet(self.template, pose, other).is_some()
        };
        let at_first = targets.iter().filter(|(own, target)| *own == 0 && placed[0].meets(target.corner));
        let twins = at_first.map(|(_, target)| target.piece).filter(is_twin).map(|twin| twin.id).collect();
        Refusal::if_any(twins, Reason::Occupied, "There is already a piece on these corners.")?;

        if matches!(spot.kind, SpotKind::Unjoined) {
            let most =
                self.joins.ground.ok_or_else(|| Refusal::new(Reason::NoSupport, "This needs corners to attach to."))?;
            Refusal::unless(pose.is_upright(), Reason::NoSupport, "This must be level.")?;
            let is_unknown = settings.terrain.height(pose.position.x, pose.position.z).is_none();
            let has_ground = is_unknown || ground::is_within(settings, self.template, pose, most);
            Refusal::unless(has_ground, Reason::NoGround, "This is too high above the ground.")?;
        }
        self.around.check_space(self.template, pose, self.joins.ground.is_some())
    }
}

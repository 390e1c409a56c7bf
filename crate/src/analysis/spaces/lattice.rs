//! Sampling a base whose pieces can have any shape: a lattice of points, and where its lines pass through the solids.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

use super::terms::{is_barrier, too_large};
use crate::catalog::{Kind, SlotKind};
use crate::grid::{Aabb, Pose, Ray, Solid, upright, yaw_of};
use crate::sorting::lowest_first;
use crate::world::links::Links;
use crate::world::store::BodyIndex;
use crate::world::{Piece, PieceId, World};
use crate::{Error, limits};

/// Solids count as this much larger, which closes the slits at their joints.
const SEAL: f32 = 0.1;
/// The distance between points, in metres: a whole share of the usual piece, a quarter if that is within these.
const PITCH: [f32; 2] = [0.4, 1.0];
/// The points, and likewise the crossings, that one base may have.
pub const MOST_POINTS: usize = 8 * limits::SPACES;

/// Where a line is inside a piece, in steps of the lattice.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub from: f32,
    pub to: f32,
    pub id: PieceId,
}

pub struct Lattice {
    /// From points, which are whole numbers, to the world.
    pub frame: Pose,
    pub pitch: f32,
    /// Around all of its solids, in the world.
    pub bounds: Aabb,
    /// By a line's axis, and its point that is 0 on that axis.
    pub lines: [FxHashMap<IVec3, Vec<Crossing>>; 3],
    /// In the world. Doors are shut.
    solids: Vec<(PieceId, Solid)>,
    index: BodyIndex,
}

impl Lattice {
    pub fn of(world: &World, base: &[&Piece]) -> Result<Self, Error> {
        let (frame, solids) = (frame_of(base), solids_of(world, base));
        let bounds = Aabb::of(solids.iter().flat_map(|(_, solid)| solid.vertices()));
        let (lines, index, pitch) = (Default::default(), BodyIndex::default(), frame.scale.x);
        let (mut lattice, mut count) = (Self { frame, pitch, bounds, lines, solids: Vec::new(), index }, 0);
        for (number, (id, solid)) in (0..).zip(&solids) {
            lattice.index.insert(number, solid.bounds());
            count += lattice.add_crossings(*id, solid);
            if count > MOST_POINTS {
                return Err(too_large());
            }
        }
        Ok(Self { solids, ..lattice })
    }

    pub fn point(&self, at: IVec3) -> Vec3 {
        self.frame.point(at.as_vec3())
    }

    pub fn crossings(&self, axis: usize, mut through: IVec3) -> &[Crossing] {
        through[axis] = 0;
        self.lines[axis].get(&through).map_or(&[], Vec::as_slice)
    }

    /// The pieces on any straight line, ascending.
    pub fn between(&self, from: Vec3, to: Vec3) -> Vec<PieceId> {
        let ray = Ray { origin: from, direction: to - from };
        let near = self.index.some_meeting(Aabb::of([from, to])).into_iter().map(|it| &self.solids[it as usize]);
        let mut ids: Vec<PieceId> =
            near.filter(|(_, solid)| solid.entry(&ray, 1.0, 0.005).is_some()).map(|it| it.0).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Gives back how many lines it tried.
    fn add_crossings(&mut self, id: PieceId, solid: &Solid) -> usize {
        let (frame, seal) = (self.frame, SEAL / self.pitch);
        let local =
            solid.mapped(|point| frame.local_point(point), frame.local_point(frame.position + solid.extrusion()));
        let (area, mut count) = (local.bounds().grown(seal), 0);
        let (low, high) = (area.min.ceil().as_ivec3(), area.max.floor().as_ivec3());
        for (axis, [u, v]) in [[1, 2], [0, 2], [0, 1]].into_iter().enumerate() {
            for (a, b) in (low[u]..=high[u]).flat_map(|a| (low[v]..=high[v]).map(move |b| (a, b))).take(MOST_POINTS) {
                let (line, mut from, mut to) =
                    (IVec3::AXES[u] * a + IVec3::AXES[v] * b, area.min[axis], area.max[axis]);
                for plane in local.planes() {
                    match (plane.normal[axis], plane.height(line.as_vec3()) - seal) {
                        (slope, height) if slope > 1e-4 => to = to.min(-height / slope),
                        (slope, height) if slope < -1e-4 => from = from.max(-height / slope),
                        (slope, height) if height + slope * area.min[axis] > 0.0 => to = f32::MIN,
                        _ => {}
                    }
                }
                if from <= to {
                    self.lines[axis].entry(line).or_default().push(Crossing { from, to, id });
                }
                count += 1;
            }
        }
        count
    }
}

/// It is turned like most of the base, with its points half a step off the corners, where walls and floors lie.
fn frame_of(base: &[&Piece]) -> Pose {
    let structures: Vec<&Piece> = base.iter().copied().filter(|piece| piece.is_on_grid()).collect();
    let length = |piece: &&Piece| Aabb::of(piece.template.geometry.corners.iter().map(|it| it.at.with_y(0.0))).size();
    let lengths: Vec<f32> = structures.iter().map(|it| length(it).max_element()).filter(|&it| it >= PITCH[0]).collect();
    let lengths = lowest_first(lengths, |&length| length);
    let module = lengths.get(lengths.len() / 2).copied().unwrap_or(PITCH[1]);
    let pitch = module / (module / PITCH[1]).ceil().max(4.0).min((module / PITCH[0]).floor());

    let degrees = |piece: &Piece| (yaw_of(piece.rotation).to_degrees().round() as i32).rem_euclid(90);
    let structures = lowest_first(structures, |piece| degrees(piece) as f32);
    let model = structures
        .chunk_by(|a, b| degrees(a) == degrees(b))
        .max_by_key(|alike| alike.len())
        .map_or(base[0], |alike| alike[0]);
    let (rotation, scale) = (upright(yaw_of(model.rotation)), Vec3::splat(pitch));
    let at_a_corner = Pose { position: model.corner_points().next().unwrap_or(model.position), rotation, scale };
    Pose { position: at_a_corner.point(Vec3::splat(0.5)), ..at_a_corner }
}

/// All that stops a raider. What is in a slot closes all of it, as one plank closes a window.
fn solids_of(world: &World, base: &[&Piece]) -> Vec<(PieceId, Solid)> {
    let mut solids = Vec::new();
    let is_solid =
        |piece: &&&Piece| is_barrier(piece) || (piece.kind() == Kind::Structure && piece.template.is_known());
    for piece in base.iter().filter(is_solid) {
        solids.extend(piece.shut_solids().map(|solid| (piece.id, solid)));
        for slot in piece.openings().filter(|slot| slot.frame.kind != SlotKind::Climb) {
            let (size, pose) = (slot.frame.opening, Pose::new(slot.frame.center, upright(slot.frame.yaw)));
            let size =
                if slot.frame.kind == SlotKind::Hatch { Vec3::new(size.x, 0.02, size.y) } else { size.extend(0.02) };
            let pane = Solid::centered(Vec3::ZERO, size).placed(&pose);
            solids.extend(Links::brief(&world.state().store).in_slot(&slot).iter().map(|it| (it.id, pane.clone())));
        }
    }
    solids
}

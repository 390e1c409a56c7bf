//! Spaces and passages from a [`Lattice`]: its roofed points, merged into boxes, and the lines between those.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

use super::lattice::{Crossing, Lattice, MOST_POINTS};
use super::{Layout, OUTSIDE, Passage, Space, SpaceId, is_buried, too_large};
use crate::Error;
use crate::catalog::SlotKind;
use crate::grid::{Aabb, Pose, Solid, upright};
use crate::world::{Piece, PieceId, World};

/// Air this near to the open sky, with no floor under it, is only under the eaves.
const EAVES: f32 = 1.5;
/// No passage leads through more metres of solid.
const THICKEST: f32 = 6.0;
/// How far the line through a slot reaches on each side.
const DEPTH: f32 = 0.6;
const SIDES: [(usize, i32); 6] = [(0, 1), (0, -1), (2, 1), (2, -1), (1, 1), (1, -1)];

/// What is at a point under a roof. Any other is outside.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Buried,
    Filled,
    /// Air that is in no box yet.
    Free,
    In(u32),
}

/// One base, sampled.
pub(super) struct Sampled {
    lattice: Lattice,
    cells: FxHashMap<IVec3, Cell>,
}

fn points_in(low: IVec3, high: IVec3) -> impl Iterator<Item = IVec3> {
    let column = move |x, z| (low.y..=high.y).map(move |y| IVec3::new(x, y, z));
    (low.x..=high.x).flat_map(move |x| (low.z..=high.z).flat_map(move |z| column(x, z)))
}

impl Sampled {
    /// Also gives back its points of air, in a set order.
    fn new(world: &World, lattice: Lattice) -> Result<(Self, Vec<IVec3>), Error> {
        let mut columns: Vec<IVec3> = lattice.lines[1].keys().copied().collect();
        columns.sort_unstable_by_key(IVec3::to_array);
        // Unknown ground is taken to be where the base ends.
        let (has_ground, lowest) = (world.state().terrain().is_known(), lattice.bounds.min.y);
        let bottom = ((lowest - lattice.frame.position.y) / lattice.pitch).floor() as i32 - 1;
        let (mut cells, mut air) = (FxHashMap::default(), Vec::new());
        for column in columns {
            let crossings = lattice.crossings(1, column);
            let top = crossings.iter().map(|crossing| crossing.to.floor() as i32).max().unwrap_or(bottom);
            for at in points_in(column.with_y(bottom), column.with_y(top)) {
                let (point, height) = (lattice.point(at), at.y as f32);
                let cell = match crossings.iter().any(|crossing| (crossing.from..=crossing.to).contains(&height)) {
                    _ if is_buried(world, point) || (!has_ground && point.y < lowest) => Cell::Buried,
                    true => Cell::Filled,
                    false => Cell::Free,
                };
                cells.insert(at, cell);
                air.extend((cell == Cell::Free).then_some(at));
            }
            if cells.len() > MOST_POINTS {
                return Err(too_large());
            }
        }
        let mut sampled = Self { lattice, cells };
        let (eaves, air): (Vec<_>, _) = air.into_iter().partition(|&at| sampled.is_under_eaves(at));
        eaves.iter().for_each(|at| _ = sampled.cells.remove(at));
        Ok((sampled, air))
    }

    /// The pieces on a line from a point, over so many steps along an axis. Ascending.
    fn blockers(&self, from: IVec3, axis: usize, steps: i32) -> Vec<PieceId> {
        let (low, high) = (from[axis].min(from[axis] + steps) as f32, from[axis].max(from[axis] + steps) as f32);
        let is_between = |crossing: &&Crossing| crossing.from <= high && crossing.to >= low;
        let mut ids: Vec<PieceId> =
            self.lattice.crossings(axis, from).iter().filter(is_between).map(|it| it.id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    fn is_under_eaves(&self, at: IVec3) -> bool {
        let leads_out = |&(axis, way): &(usize, i32)| {
            let mut steps = (1..=(EAVES / self.lattice.pitch) as i32).map(|count| count * way);
            let out = steps.find(|&steps| !self.cells.contains_key(&(at + IVec3::AXES[axis] * steps)));
            out.is_some_and(|steps| self.blockers(at, axis, steps).is_empty())
        };
        self.lattice.crossings(1, at).iter().all(|crossing| crossing.from > at.y as f32)
            && SIDES[..4].iter().any(leads_out)
    }

    /// The far corner of the largest box of free air that grows from a point, with nothing between its points.
    fn grow(&self, low: IVec3) -> IVec3 {
        let mut high = low;
        for step in [IVec3::Y, IVec3::X, IVec3::Z] {
            let joins = |at: IVec3| {
                let is_open = |axis: usize| at[axis] == low[axis] || self.blockers(at, axis, -1).is_empty();
                self.cells.get(&at) == Some(&Cell::Free) && (0..3).all(is_open)
            };
            while points_in(low + step * (high - low + 1), high + step).all(joins) {
                high += step;
            }
        }
        high
    }

    fn space_at(&self, world: &World, at: IVec3) -> Option<SpaceId> {
        match self.cells.get(&at) {
            Some(&Cell::In(space)) => Some(space as SpaceId),
            Some(_) => None,
            None => (!is_buried(world, self.lattice.point(at))).then_some(OUTSIDE),
        }
    }

    /// The space of the nearest point of air that is in sight.
    pub fn locate(&self, point: Vec3) -> SpaceId {
        let (local, lattice) = (self.lattice.frame.local_point(point), &self.lattice);
        let is_air = |at: &IVec3| matches!(self.cells.get(at), Some(Cell::In(_)) | None);
        let mut near: Vec<IVec3> =
            points_in(local.floor().as_ivec3() - 1, local.floor().as_ivec3() + 2).filter(is_air).collect();
        near.sort_by(|a, b| a.as_vec3().distance_squared(local).total_cmp(&b.as_vec3().distance_squared(local)));
        let seen = near.into_iter().find(|&at| lattice.between(point, lattice.point(at)).is_empty());
        if let Some(&Cell::In(space)) = seen.and_then(|at| self.cells.get(&at)) { space as SpaceId } else { OUTSIDE }
    }
}

impl Layout {
    pub(super) fn add_sampled(&mut self, world: &World, base: &[&Piece]) -> Result<(), Error> {
        let (mut sampled, air) = Sampled::new(world, Lattice::of(world, base)?)?;
        let mut boxes = Vec::new();
        for low in air {
            if sampled.cells[&low] == Cell::Free {
                let (high, space) = (sampled.grow(low), self.spaces.len());
                sampled.cells.extend(points_in(low, high).map(|at| (at, Cell::In(space as u32))));
                let solid = Solid::cuboid(low.as_vec3() - 0.5, high.as_vec3() + 0.5).placed(&sampled.lattice.frame);
                self.push_space(Space { solid: Some(solid), is_sampled: true, ..Space::default() })?;
                boxes.push((space, low, high));
            }
        }
        for (space, low, high) in boxes {
            for (axis, way) in SIDES {
                let (mut from, mut to) = (low, high);
                (from[axis], to[axis]) = if way > 0 { (high[axis], high[axis]) } else { (low[axis], low[axis]) };
                self.connect_side(world, &sampled, space, points_in(from, to), (axis, way));
            }
        }
        base.iter().for_each(|piece| self.connect_slots(world, &sampled, piece));
        self.sampled_index.insert(self.sampled.len() as u32, sampled.lattice.bounds);
        self.sampled.push(sampled);
        Ok(())
    }

    /// Makes one passage of all the lines through a side that lead to the same space through the same pieces.
    fn connect_side(
        &mut self,
        world: &World,
        sampled: &Sampled,
        space: SpaceId,
        side: impl Iterator<Item = IVec3>,
        (axis, way): (usize, i32),
    ) {
        let mut lines = Vec::new();
        for from in side {
            let to = |steps: i32| from + IVec3::AXES[axis] * steps;
            let mut steps = (1..=(THICKEST / sampled.lattice.pitch) as i32).map(|count| count * way);
            let Some(steps) = steps.find(|&steps| sampled.cells.get(&to(steps)) != Some(&Cell::Filled)) else {
                continue;
            };
            // Between two boxes, the line is found from both ends.
            if let Some(beyond) = sampled.space_at(world, to(steps)).filter(|&beyond| beyond == OUTSIDE || way > 0) {
                lines.push((beyond, sampled.blockers(from, axis, steps), [from, to(steps)]));
            }
        }
        lines.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        for alike in lines.chunk_by(|a, b| (a.0, &a.1) == (b.0, &b.1)) {
            let middle = Aabb::of(alike.iter().map(|line| line.2[0].as_vec3())).center();
            let off_middle = |ends: &[IVec3; 2]| ends[0].as_vec3().distance_squared(middle);
            let ends = alike.iter().map(|line| line.2).min_by(|a, b| off_middle(a).total_cmp(&off_middle(b)));
            let (ends, (beyond, blockers, _)) =
                (ends.unwrap_or_default().map(|at| sampled.lattice.point(at)), &alike[0]);
            self.push_passage(Passage {
                spaces: [space, *beyond],
                ends,
                blockers: blockers.clone(),
                size: alike.len(),
            });
        }
    }

    /// A small window can lie between the lines, so each slot gets one of its own.
    fn connect_slots(&mut self, world: &World, sampled: &Sampled, piece: &Piece) {
        for slot in piece.openings().map(|slot| slot.frame).filter(|slot| slot.kind != SlotKind::Climb) {
            let through = if slot.kind == SlotKind::Hatch { Vec3::Y } else { Vec3::Z } * DEPTH;
            let mut ends = [through, -through].map(|end| Pose::new(slot.center, upright(slot.yaw)).point(end));
            if sampled.locate(ends[0]) == OUTSIDE {
                ends.reverse();
            }
            let (spaces, blockers) = (ends.map(|end| sampled.locate(end)), sampled.lattice.between(ends[0], ends[1]));
            let is_alike = |&known: &usize| {
                let known = &self.passages[known];
                known.other(spaces[0]) == spaces[1]
                    && known.blockers == blockers
                    && known.middle().distance(slot.center) < slot.opening.max_element()
            };
            if spaces[0] != spaces[1]
                && !ends.iter().any(|&end| is_buried(world, end))
                && !self.spaces[spaces[0]].passages.iter().any(is_alike)
            {
                self.push_passage(Passage { spaces, ends, blockers, size: 1 });
            }
        }
    }
}

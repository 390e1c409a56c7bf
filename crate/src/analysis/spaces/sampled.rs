//! What is at each point of a [`Lattice`] that has something over it.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

use super::lattice::{Crossing, Lattice, MOST_POINTS};
use super::terms::too_large;
use super::{OUTSIDE, SpaceId, is_buried};
use crate::Error;
use crate::sorting::{lowest_first, sorted_by};
use crate::world::{PieceId, World};

/// Air this near to the open sky, with no floor under it, is only under the eaves.
const EAVES: f32 = 1.5;
/// An axis and a way along it. The level ones come first.
pub const SIDES: [(usize, i32); 6] = [(0, 1), (0, -1), (2, 1), (2, -1), (1, 1), (1, -1)];

/// What is at a point under a roof. Any other is outside.
#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Buried,
    Filled,
    /// Air that is in no box yet.
    Free,
    In(u32),
}

/// One base, sampled.
pub(super) struct Sampled {
    pub lattice: Lattice,
    pub cells: FxHashMap<IVec3, Cell>,
}

pub fn points_in(low: IVec3, high: IVec3) -> impl Iterator<Item = IVec3> {
    let column = move |x, z| (low.y..=high.y).map(move |y| IVec3::new(x, y, z));
    (low.x..=high.x).flat_map(move |x| (low.z..=high.z).flat_map(move |z| column(x, z)))
}

impl Sampled {
    /// Also gives back its points of air, in a set order.
    pub fn new(world: &World, lattice: Lattice) -> Result<(Self, Vec<IVec3>), Error> {
        let columns =
            sorted_by(lattice.lines[1].keys().copied().collect(), |a: &IVec3, b| a.to_array().cmp(&b.to_array()));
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
    pub fn blockers(&self, from: IVec3, axis: usize, steps: i32) -> Vec<PieceId> {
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
    pub fn grow(&self, low: IVec3) -> IVec3 {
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

    pub fn space_at(&self, world: &World, at: IVec3) -> Option<SpaceId> {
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
        let near =
            lowest_first(points_in(local.floor().as_ivec3() - 1, local.floor().as_ivec3() + 2).filter(is_air), |at| {
                at.as_vec3().distance_squared(local)
            });
        let seen = near.into_iter().find(|&at| lattice.between(point, lattice.point(at)).is_empty());
        if let Some(&Cell::In(space)) = seen.and_then(|at| self.cells.get(&at)) { space as SpaceId } else { OUTSIDE }
    }
}

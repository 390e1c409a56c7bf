//! What corners cannot tell: floors from roofs, and the walls and roofs that have an opening.

use glam::Vec3;

use super::family::Family;
use super::votes::{DRIFT, corners_of};
use crate::catalog::{Cell, Construct, Item, Kind, Shape};
use crate::grid::{Aabb, Corners, Model};
use crate::world::store::PointIndex;
use crate::world::{Piece, World};

/// A slab is a roof if more than this share of its pieces have something under them. A foundation leaves no room.
const MOST_UNDERBUILT_FLOORS: f32 = 0.25;
/// A wall or roof has an opening if this share of its pieces have a barricade just where it would be.
const FEWEST_FILLED: f32 = 0.2;
/// Less than half of the 19 cm between the middles of a gate and a window.
const SLOT_DRIFT: f32 = 0.09;

pub struct Surroundings<'a> {
    world: &'a World,
    /// The tops of walls and pillars, and the corners of slabs, each with its piece's cell.
    tops: Vec<(Vec3, Cell)>,
    index: PointIndex,
}

impl<'a> Surroundings<'a> {
    pub fn new(world: &'a World, families: &[Family]) -> Self {
        let mut all = Self { world, tops: Vec::new(), index: PointIndex::default() };
        for family in families {
            let Some(construct) = family.construct else { continue };
            let corners = corners_of(construct, world.rules().grid);
            for piece in &family.pieces {
                for &top in corners.placed(&piece.pose()).iter().filter(|it| it.y > piece.position.y - DRIFT) {
                    all.index.insert(all.tops.len() as u32, top);
                    all.tops.push((top, construct.cell()));
                }
            }
        }
        all
    }

    pub fn refine(&self, family: &Family) -> (Construct, Shape) {
        let share = |test: &dyn Fn(&Piece) -> bool| {
            family.sample().filter(|piece| test(piece)).count() as f32 / family.sample().count() as f32
        };
        let (construct, grid) = (family.construct.unwrap_or(Construct::Roof), self.world.rules().grid);
        for &shape in construct.shapes() {
            let item = Item { construct: Some(construct), shape: Some(shape), ..Item::default() };
            let Some(&slot) = Model::new(&item, Kind::Structure, grid).slots.first() else { continue };
            if share(&|piece| self.has_barricade_at(slot.placed(&piece.pose()).center)) >= FEWEST_FILLED {
                return (construct, shape);
            }
        }
        let corners = corners_of(construct, grid);
        let is_floor = construct.cell() == Cell::Face
            && share(&|piece| self.is_underbuilt(&corners.placed(&piece.pose()))) <= MOST_UNDERBUILT_FLOORS;
        let construct = match construct {
            Construct::Roof if is_floor => Construct::Floor,
            Construct::RoofPoly if is_floor => Construct::FloorPoly,
            other => other,
        };
        (construct, construct.shapes()[0])
    }

    fn has_barricade_at(&self, point: Vec3) -> bool {
        let mut near = self.world.state().store.some_near(Aabb::around(point, SLOT_DRIFT));
        near.any(|piece| piece.kind() == Kind::Barricade && piece.position.distance(point) <= SLOT_DRIFT)
    }

    fn has(&self, point: Vec3, wanted: &dyn Fn(Cell) -> bool) -> bool {
        let mut found = false;
        self.index.visit(point, DRIFT, |top| {
            let (at, cell) = self.tops[top as usize];
            found |= wanted(cell) && at.distance(point) <= DRIFT;
        });
        found
    }

    /// Whether a slab rests on a wall or a pillar, or has another slab one storey under it.
    fn is_underbuilt(&self, corners: &Corners) -> bool {
        let down = Vec3::NEG_Y * self.world.rules().grid.storey as f32;
        corners.iter().any(|&corner| self.has(corner, &|cell| cell != Cell::Face))
            || corners.iter().all(|&corner| self.has(corner + down, &|cell| cell == Cell::Face))
    }
}

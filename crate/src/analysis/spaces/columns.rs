//! Cutting the air under each floor and roof into spaces.

use glam::Vec3;

use super::{CRAWL, Layout, OUTSIDE, Space};
use crate::catalog::{Cell, Construct, Shape};
use crate::grid::{Aabb, Corners, Ray, SLAB, Solid};
use crate::world::store::IdSet;
use crate::world::{Piece, World};
use crate::{Error, limits};

/// Old saves round their angles, which moves corners by about this much.
const DRIFT: f32 = 0.15;

/// One storey of a column: one space, or two where stairs cut it.
pub(super) struct Storey {
    /// Those of the slab at the top of the column.
    pub corners: Corners,
    pub top: f32,
    pub bottom: f32,
    pub is_sloped: bool,
}

impl Storey {
    pub fn middle(&self, height: f32) -> Vec3 {
        (self.corners.iter().sum::<Vec3>() / self.corners.len() as f32).with_y(height)
    }

    fn outline(&self, height: f32) -> Vec<Vec3> {
        self.corners.iter().map(|corner| corner.with_y(height)).collect()
    }

    fn solids(&self, height: f32) -> Vec<Solid> {
        if !self.is_sloped {
            return vec![Solid::prism(&self.outline(self.bottom), Vec3::Y * (self.top - self.bottom))];
        }
        let (back, front, across) = (self.corners[0], self.corners[3], self.corners[1] - self.corners[0]);
        let foot = front - Vec3::Y * height;
        vec![Solid::prism(&[back, foot, back - Vec3::Y * height], across), Solid::prism(&[back, front, foot], across)]
    }
}

fn is_slab(piece: &Piece) -> bool {
    piece.construct().map(Construct::cell) == Some(Cell::Face)
}

impl Layout {
    pub(super) fn add_columns(&mut self, world: &World, base: &[&Piece], all: &mut Vec<Storey>) -> Result<(), Error> {
        let height = world.rules().grid.storey as f32;
        let walled = walled_heights(base);
        for slab in base.iter().filter(|piece| is_slab(piece)) {
            let is_sloped = slab.construct() == Some(Construct::Roof)
                && matches!(slab.item().shape, Some(Shape::Stairs | Shape::Ramp));
            let top = slab.position.y;
            let mut storey = Storey { corners: slab.corners(), top, bottom: top - height, is_sloped };
            loop {
                let end = end_of_column(world, &storey);
                storey.bottom = end.unwrap_or(storey.bottom);
                let middle = storey.middle(storey.top.midpoint(storey.bottom));
                // A second piece in the same cell adds nothing.
                if storey.top - storey.bottom < CRAWL.min(height) || self.locate(middle) != OUTSIDE {
                    break;
                }
                for solid in storey.solids(height) {
                    self.add_space(solid, slab.is_floor())?;
                }
                let next = Storey { top: storey.bottom, bottom: storey.bottom - height, is_sloped: false, ..storey };
                all.push(std::mem::replace(&mut storey, next));
                // A storey with no wall anywhere is open all round, so what lies under it may as well be outside.
                if end.is_some() || !walled.contains(metre(middle.y)) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn add_space(&mut self, solid: Solid, is_filled: bool) -> Result<(), Error> {
        self.index.insert(self.spaces.len() as u32, solid.bounds());
        self.push_space(Space { solid: Some(solid), is_filled, ..Space::default() })
    }
}

fn metre(height: f32) -> u32 {
    (height + limits::EXTENT as f32 * 2.0) as u32
}

/// The metres of height at which a base has a wall or a foundation.
fn walled_heights(base: &[&Piece]) -> IdSet {
    let mut metres = IdSet::default();
    for piece in base.iter().filter(|piece| piece.is_floor() || piece.construct() == Some(Construct::Wall)) {
        let Aabb { min, max } = piece.bounds();
        (metre(min.y)..=metre(max.y)).for_each(|metre| _ = metres.insert(metre));
    }
    metres
}

/// The height of the slab or the ground that a storey stands on, if any.
fn end_of_column(world: &World, storey: &Storey) -> Option<f32> {
    let (lowest, from) = (storey.bottom - CRAWL, storey.middle(storey.top - SLAB));
    let is_beneath = |slab: &&Piece| {
        is_slab(slab)
            && (lowest..from.y).contains(&slab.position.y)
            && slab.model().body.contains(slab.pose().local_point(from.with_y(slab.position.y)), 0.01)
    };
    let slabs = world.state().store.some_near(Aabb { min: from.with_y(lowest), max: from }).filter(is_beneath);
    let rock = world.state().settings.obstacles.entry(&Ray { origin: from, direction: Vec3::NEG_Y }, from.y - lowest);
    let ground = ground_under(world, storey).filter(|&ground| ground > lowest);
    slabs.map(|slab| slab.position.y).chain(rock.map(|(drop, _)| from.y - drop)).chain(ground).reduce(f32::max)
}

/// The lowest ground under a storey. Where the terrain is unknown, it is level with any foundation that touches.
fn ground_under(world: &World, storey: &Storey) -> Option<f32> {
    let terrain = storey.corners.iter().filter_map(|corner| world.state().terrain().height(corner.x, corner.z));
    terrain.reduce(f32::min).or_else(|| {
        [storey.top, storey.bottom].into_iter().find(|&height| {
            let outline = storey.outline(height);
            let touches = |corner: &Vec3| outline.iter().any(|own| own.distance(*corner) <= DRIFT);
            let mut near = world.state().store.near_corners(&outline, DRIFT);
            near.any(|piece| piece.is_floor() && piece.corners().iter().any(touches))
        })
    })
}

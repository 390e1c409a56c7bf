//! The air under a base's roofs, cut into convex spaces, and the passages between them.
//!
//! Whatever is enclosed has a roof over it. So each floor and roof gets a column of spaces beneath it, one to a storey,
//! and all else is outside. Spaces find their neighbours by position, not by links, which lets separate grids, and old
//! saves that are a few centimetres off, fit together.

mod columns;
mod passages;
mod routes;

use glam::Vec3;
pub use passages::is_barrier;
pub use routes::Routes;

use crate::Error;
use crate::grid::{Aabb, Solid};
use crate::world::store::BodyIndex;
use crate::world::{Piece, PieceId, World};

pub type SpaceId = usize;

/// All that has no roof over it.
pub const OUTSIDE: SpaceId = 0;
/// Nobody gets through a lower gap.
const CRAWL: f32 = 1.0;

pub struct Space {
    /// None for the outside.
    pub solid: Option<Solid>,
    /// Whether a foundation takes it up, so that it is a space only once that is destroyed.
    pub is_filled: bool,
    pub passages: Vec<usize>,
}

/// A short line from one space into another.
pub struct Passage {
    pub spaces: [SpaceId; 2],
    /// One in each space.
    pub ends: [Vec3; 2],
    /// It is open once all of these are gone.
    pub blockers: Vec<PieceId>,
}

impl Passage {
    pub fn other(&self, space: SpaceId) -> SpaceId {
        self.spaces[usize::from(self.spaces[0] == space)]
    }

    pub fn middle(&self) -> Vec3 {
        self.ends[0].midpoint(self.ends[1])
    }
}

pub struct Layout {
    pub spaces: Vec<Space>,
    pub passages: Vec<Passage>,
    index: BodyIndex,
}

impl Layout {
    pub fn of(world: &World, bases: &[Vec<&Piece>]) -> Result<Self, Error> {
        let outside = Space { solid: None, is_filled: false, passages: Vec::new() };
        let mut layout = Self { spaces: vec![outside], passages: Vec::new(), index: BodyIndex::default() };
        let mut storeys = Vec::new();
        for base in bases {
            layout.add_columns(world, base, &mut storeys)?;
        }
        storeys.iter().for_each(|storey| layout.connect(world, storey));
        Ok(layout)
    }

    pub fn locate(&self, point: Vec3) -> SpaceId {
        self.locate_among(&self.index.meeting(Aabb::around(point, 0.0)), point)
    }

    fn locate_among(&self, candidates: &[u32], point: Vec3) -> SpaceId {
        let holds =
            |&space: &SpaceId| self.spaces[space].solid.as_ref().is_some_and(|solid| solid.contains(point, 0.01));
        candidates.iter().map(|&space| space as SpaceId).find(holds).unwrap_or(OUTSIDE)
    }
}

/// Whether a point is under the terrain or in an obstacle.
pub fn is_buried(world: &World, point: Vec3) -> bool {
    world.state().terrain().clearance(point).is_some_and(|height| height < 0.0)
        || world.state().settings.obstacles.near(Aabb::around(point, 0.0)).any(|rock| rock.contains(point, 0.0))
}

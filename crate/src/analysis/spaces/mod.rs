//! The air under a base's roofs, cut into convex spaces, and the passages between them.
//!
//! Whatever is enclosed has a roof over it. So each floor and roof gets a column of spaces beneath it, one to a storey,
//! and all else is outside. Spaces find their neighbours by position, not by links, which lets separate grids, and old
//! saves that are a few centimetres off, fit together.
//!
//! That needs the housing grid. A base with a kit's pieces is sampled instead, from its solids alone.

mod columns;
mod lattice;
mod passages;
mod routes;
mod sampled;

use glam::Vec3;
pub use passages::is_barrier;
pub use routes::Routes;
use sampled::Sampled;

use crate::grid::{Aabb, Solid};
use crate::world::store::BodyIndex;
use crate::world::{Piece, PieceId, World};
use crate::{Error, ErrorCode, limits};

pub type SpaceId = usize;

/// All that has no roof over it.
pub const OUTSIDE: SpaceId = 0;
/// Nobody gets through a lower gap.
pub const CRAWL: f32 = 1.0;

#[derive(Default)]
pub struct Space {
    /// None for the outside.
    pub solid: Option<Solid>,
    /// Whether a foundation takes it up, so that it is a space only once that is destroyed.
    pub is_filled: bool,
    /// Whether it is a box of sampled points, and so may be a mere pocket.
    pub is_sampled: bool,
    pub passages: Vec<usize>,
}

/// A short line from one space into another.
pub struct Passage {
    pub spaces: [SpaceId; 2],
    /// One in each space.
    pub ends: [Vec3; 2],
    /// It is open once all of these are gone.
    pub blockers: Vec<PieceId>,
    /// How many lines it stands for.
    pub size: usize,
}

impl Passage {
    pub fn other(&self, space: SpaceId) -> SpaceId {
        self.spaces[usize::from(self.spaces[0] == space)]
    }

    pub fn middle(&self) -> Vec3 {
        self.ends[0].midpoint(self.ends[1])
    }
}

#[derive(Default)]
pub struct Layout {
    pub spaces: Vec<Space>,
    pub passages: Vec<Passage>,
    /// Of the spaces that are not sampled.
    index: BodyIndex,
    sampled: Vec<Sampled>,
    sampled_index: BodyIndex,
}

impl Layout {
    pub fn of(world: &World, bases: &[Vec<&Piece>]) -> Result<Self, Error> {
        world.asking(|| Self::of_bases(world, bases))
    }

    fn of_bases(world: &World, bases: &[Vec<&Piece>]) -> Result<Self, Error> {
        let mut layout = Self { spaces: vec![Space::default()], ..Self::default() };
        let mut storeys = Vec::new();
        for base in bases {
            if base.iter().any(|piece| piece.is_on_grid() && piece.template.geometry.has_form) {
                layout.add_sampled(world, base)?;
            } else {
                layout.add_columns(world, base, &mut storeys)?;
            }
        }
        storeys.iter().for_each(|storey| layout.connect(world, storey));
        Ok(layout)
    }

    pub fn locate(&self, point: Vec3) -> SpaceId {
        let here = Aabb::around(point, 0.0);
        let mut sampled =
            self.sampled_index.meeting(here).into_iter().map(|it| self.sampled[it as usize].locate(point));
        sampled.find(|&space| space != OUTSIDE).unwrap_or_else(|| self.locate_among(&self.index.meeting(here), point))
    }

    fn push_space(&mut self, space: Space) -> Result<(), Error> {
        self.spaces.push(space);
        if self.spaces.len() > limits::SPACES + 1 { Err(too_large()) } else { Ok(()) }
    }

    fn push_passage(&mut self, passage: Passage) {
        passage.spaces.iter().for_each(|&space| self.spaces[space].passages.push(self.passages.len()));
        self.passages.push(passage);
    }

    fn locate_among(&self, candidates: &[u32], point: Vec3) -> SpaceId {
        let holds =
            |&space: &SpaceId| self.spaces[space].solid.as_ref().is_some_and(|solid| solid.contains(point, 0.01));
        candidates.iter().map(|&space| space as SpaceId).find(holds).unwrap_or(OUTSIDE)
    }
}

/// The point that says which space a piece of furniture is in. An artist's pivot can be anywhere.
pub fn place_of(piece: &Piece) -> Vec3 {
    if piece.template.geometry.has_form { piece.pose().point(piece.template.geometry.center) } else { piece.position }
}

fn too_large() -> Error {
    let message = format!("there are over {} cells under these roofs; ask about one base", limits::SPACES);
    Error::new(ErrorCode::TooLarge, message)
}

/// Whether a point is under the terrain or in an obstacle.
pub fn is_buried(world: &World, point: Vec3) -> bool {
    world.state().terrain().clearance(point).is_some_and(|height| height < 0.0)
        || world.state().settings.obstacles.near(Aabb::around(point, 0.0)).any(|rock| rock.contains(point, 0.0))
}

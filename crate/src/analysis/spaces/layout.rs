use glam::Vec3;

use super::sampled::Sampled;
use super::terms::too_large;
use super::{OUTSIDE, SpaceId};
use crate::grid::{Aabb, Solid};
use crate::world::store::BodyIndex;
use crate::world::{Piece, PieceId, World};
use crate::{Error, limits};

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
    pub(super) index: BodyIndex,
    pub(super) sampled: Vec<Sampled>,
    pub(super) sampled_index: BodyIndex,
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

    pub(super) fn push_space(&mut self, space: Space) -> Result<(), Error> {
        self.spaces.push(space);
        if self.spaces.len() > limits::SPACES + 1 { Err(too_large()) } else { Ok(()) }
    }

    pub(super) fn push_passage(&mut self, passage: Passage) {
        passage.spaces.iter().for_each(|&space| self.spaces[space].passages.push(self.passages.len()));
        self.passages.push(passage);
    }

    pub(super) fn locate_among(&self, candidates: &[u32], point: Vec3) -> SpaceId {
        let holds =
            |&space: &SpaceId| self.spaces[space].solid.as_ref().is_some_and(|solid| solid.contains(point, 0.01));
        candidates.iter().map(|&space| space as SpaceId).find(holds).unwrap_or(OUTSIDE)
    }
}

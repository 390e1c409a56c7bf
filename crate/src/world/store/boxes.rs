//! Boxes as the cells of a [`BodyIndex`](super::BodyIndex) list them: cut to the cell, and rounded outwards to bytes.

use glam::Vec3;

use super::cells::{Key, Keys, Listed};
use crate::grid::Aabb;

/// The side of a cell, in metres.
pub const CELL: f32 = 16.0;
/// A cell has 256 of these on each axis.
pub const STEP: f32 = CELL / 256.0;

/// A point of a cell: a byte for each axis and a flag, with a bit above each, so that one subtraction compares them all.
#[derive(Clone, Copy, Debug)]
struct Steps(u32);

impl Steps {
    const FLAG: u32 = 1 << 27;
    const BORROWS: u32 = 1 << 8 | 1 << 17 | 1 << 26 | 1 << 28;

    /// The nearest to a step of the endless raster.
    #[inline(always)]
    fn in_cell(step: Key, cell: Key) -> Self {
        let byte = |step: i32, cell: i32| step.wrapping_sub(cell << 8).clamp(0, 255) as u32;
        Self(byte(step.x, cell.x) | byte(step.y, cell.y) << 9 | byte(step.z, cell.z) << 18)
    }

    #[inline(always)]
    fn as_vec3(self) -> Vec3 {
        Vec3::new((self.0 as u8).into(), ((self.0 >> 9) as u8).into(), ((self.0 >> 18) as u8).into())
    }

    /// Keeps each bit of [`Self::BORROWS`] below which it is at most the other.
    #[inline(always)]
    fn up_to(self, other: Self) -> u32 {
        (other.0 | Self::BORROWS) - self.0
    }
}

/// A box, as the steps of the endless raster that it reaches.
#[derive(Clone, Copy)]
pub struct StepBox(Keys);

impl StepBox {
    /// Far more steps than any listed box reaches, and few enough to subtract.
    const FARTHEST: f32 = (1 << 29) as f32 * STEP;

    #[inline(always)]
    pub fn of(Aabb { min, max }: Aabb) -> Self {
        Self(Keys { low: Key::of(min, STEP), high: Key::of(max, STEP) })
    }

    /// For a box of any size.
    #[inline(always)]
    pub fn limited(Aabb { min, max }: Aabb) -> Self {
        Self::of(Aabb { min: min.max(Vec3::splat(-Self::FARTHEST)), max: max.min(Vec3::splat(Self::FARTHEST)) })
    }

    #[inline(always)]
    pub fn at(point: Vec3) -> Self {
        let step = Key::of(point, STEP);
        Self(Keys { low: step, high: step })
    }

    #[inline(always)]
    pub fn cells(self) -> Keys {
        let cell = |Key { x, y, z }| Key { x: x >> 8, y: y >> 8, z: z >> 8 };
        Keys { low: cell(self.0.low), high: cell(self.0.high) }
    }

    /// Its part in a cell.
    #[inline(always)]
    pub fn entry(self, id: u32, cell: Key) -> Entry {
        Entry { id, min: Steps::in_cell(self.0.low, cell), max: Steps::in_cell(self.0.high, cell) }
    }
}

/// A thing's box in one cell, or a box that is searched.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub id: u32,
    min: Steps,
    max: Steps,
}

impl Listed for Entry {
    #[inline(always)]
    fn name(&self) -> u64 {
        self.id.into()
    }
}

impl Entry {
    /// Marks it as that of a thing with corners.
    #[inline(always)]
    pub fn with_corners(self, has_corners: bool) -> Self {
        Self { max: Steps(self.max.0 | (Steps::FLAG * u32::from(has_corners))), ..self }
    }

    pub fn has_corners(&self) -> bool {
        self.max.0 & Steps::FLAG != 0
    }

    /// As a search, it then meets only the things with corners.
    #[inline(always)]
    pub fn needing_corners(self) -> Self {
        Self { min: Steps(self.min.0 | Steps::FLAG), ..self }
    }

    #[inline(always)]
    pub fn meets(&self, search: &Self) -> bool {
        self.min.up_to(search.max) & search.min.up_to(self.max) & Steps::BORROWS == Steps::BORROWS
    }

    /// Its first and last step on each axis.
    #[inline(always)]
    pub fn steps(&self) -> (Vec3, Vec3) {
        (self.min.as_vec3(), self.max.as_vec3())
    }
}

use glam::Vec3;

use super::cells::{Cells, Key, Keys, Listed};

/// Keeps round coordinates, which are common, away from the borders of the 1 m cubes.
const SHIFT: f32 = 0.29;

/// Things by a point that each has.
///
/// Points are told apart by their 1 m cubes. A block of 8 × 8 × 8 cubes shares one list, which takes half the memory of a
/// list for each, and keeps neighbours together in it.
#[derive(Clone, Debug, Default)]
pub struct PointIndex(Cells<Entry>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed(2))]
struct Entry {
    id: u32,
    /// Which of its block's.
    cube: u16,
}

impl Listed for Entry {
    #[inline]
    fn name(&self) -> u64 {
        u64::from(self.id) << 16 | u64::from(self.cube)
    }
}

#[inline]
fn cube_of(point: Vec3) -> Key {
    Key::of(point + SHIFT, 1.0)
}

#[inline]
fn cubes_around(point: Vec3, reach: f32) -> Keys {
    Keys { low: cube_of(point - reach * 1.1), high: cube_of(point + reach * 1.1) }
}

/// A cube's block, and its number there.
#[inline]
fn split(Key { x, y, z }: Key) -> (Key, u16) {
    (Key { x: x >> 3, y: y >> 3, z: z >> 3 }, ((x & 7) << 6 | (y & 7) << 3 | z & 7) as u16)
}

impl PointIndex {
    #[inline]
    pub fn insert(&mut self, id: u32, point: Vec3) {
        let (block, cube) = split(cube_of(point));
        self.0.insert(block, Entry { id, cube });
    }

    /// Visits all that have a point within `reach` on each axis, and some that come close, some more than once.
    #[inline]
    pub fn visit(&self, point: Vec3, reach: f32, mut visit: impl FnMut(u32)) {
        cubes_around(point, reach).for_each(|cube| self.in_cube(cube).for_each(&mut visit));
    }

    #[inline]
    fn in_cube(&self, cube: Key) -> impl Iterator<Item = u32> {
        let (block, cube) = split(cube);
        self.0.get(block).iter().filter(move |entry| { entry.cube } == cube).map(|entry| entry.id)
    }
}

use glam::Vec3;

use super::cells::{Cells, Key, Keys, Listed};

/// Keeps round coordinates, which are common, away from the borders of the 1 m cubes.
const SHIFT: f32 = 0.29;

/// Things by points that they have, such as structures by their corners.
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
pub(super) fn cube_of(point: Vec3) -> Key {
    Key::of(point + SHIFT, 1.0)
}

#[inline]
pub(super) fn cubes_around(point: Vec3, reach: f32) -> Keys {
    Keys { low: cube_of(point - reach * 1.1), high: cube_of(point + reach * 1.1) }
}

/// A cube's block, and its number there.
#[inline]
fn split(Key { x, y, z }: Key) -> (Key, u16) {
    (Key { x: x >> 3, y: y >> 3, z: z >> 3 }, ((x & 7) << 6 | (y & 7) << 3 | z & 7) as u16)
}

#[inline]
fn distinct_cubes(points: impl Iterator<Item = Vec3> + Clone) -> impl Iterator<Item = (Key, u16)> {
    // Cubes that differ here are distinct, which spares nearly every point a look at the earlier ones.
    let mut seen = [0u64; 8];
    points.clone().enumerate().filter_map(move |(index, point)| {
        let (block, cube) = split(cube_of(point));
        let (word, bit) = (&mut seen[usize::from(cube) / 64], 1 << (cube % 64));
        let is_repeated =
            *word & bit != 0 && points.clone().take(index).any(|earlier| cube_of(earlier) == cube_of(point));
        *word |= bit;
        (!is_repeated).then_some((block, cube))
    })
}

impl PointIndex {
    #[inline]
    pub fn insert(&mut self, id: u32, point: Vec3) {
        let (block, cube) = split(cube_of(point));
        self.0.insert(block, Entry { id, cube });
    }

    /// Lists a thing once in each cube that has one of its points.
    #[inline]
    pub fn insert_all(&mut self, id: u32, points: impl Iterator<Item = Vec3> + Clone) {
        for (block, cube) in distinct_cubes(points) {
            self.0.insert(block, Entry { id, cube });
        }
    }

    pub fn remove_all(&mut self, id: u32, points: impl Iterator<Item = Vec3> + Clone) {
        distinct_cubes(points).for_each(|(block, cube)| self.0.remove(block, Entry { id, cube }.name()));
    }

    /// Visits all that have a point within `reach` on each axis, and some that come close, some more than once.
    #[inline]
    pub fn visit(&self, point: Vec3, reach: f32, mut visit: impl FnMut(u32)) {
        cubes_around(point, reach).for_each(|cube| self.in_cube(cube).for_each(&mut visit));
    }

    /// Those with a point in the same cube as this one: nearly always all that [`Self::visit`] finds, for less work.
    #[inline]
    pub fn beside(&self, point: Vec3) -> impl Iterator<Item = u32> {
        self.in_cube(cube_of(point))
    }

    #[inline]
    pub(super) fn in_cube(&self, cube: Key) -> impl Iterator<Item = u32> {
        let (block, cube) = split(cube);
        self.0.get(block).iter().filter(move |entry| { entry.cube } == cube).map(|entry| entry.id)
    }
}

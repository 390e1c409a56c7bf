use glam::Vec3;

use super::bodies::{BodyIndex, HitTest, fits_cells};
use crate::grid::{Aabb, Ray};

/// Each level holds boxes this many times as large as the one before.
const STEP: f32 = 8.0;
/// The most that a box measures at its level's scale, so that it is listed in few cells.
const LARGEST: f32 = 32.0;
const LEVELS: usize = 10;

/// Boxes of any size that never change, numbered in the order they were given.
#[derive(Debug, Default)]
pub struct VolumeIndex {
    /// What each level multiplies its coordinates by, and its boxes.
    levels: Vec<(f32, BodyIndex)>,
}

fn scaled(area: Aabb, scale: f32) -> Aabb {
    Aabb { min: area.min * scale, max: area.max * scale }
}

impl FromIterator<Aabb> for VolumeIndex {
    fn from_iter<I: IntoIterator<Item = Aabb>>(boxes: I) -> Self {
        let mut levels: Vec<(f32, BodyIndex)> = Vec::new();
        for (number, area) in (0..).zip(boxes) {
            let fits = |&scale: &f32| area.size().max_element() * scale <= LARGEST && fits_cells(scaled(area, scale));
            let scale = std::iter::successors(Some(1.0), |scale| Some(scale / STEP)).take(LEVELS).find(fits);
            let scale = scale.unwrap_or(1.0);
            let level = levels.iter().position(|level| level.0 == scale).unwrap_or_else(|| {
                levels.push((scale, BodyIndex::default()));
                levels.len() - 1
            });
            levels[level].1.insert(number, scaled(area, scale));
        }
        Self { levels }
    }
}

impl VolumeIndex {
    /// Ascending. It may hold some that come close without meeting the area.
    pub fn meeting(&self, area: Aabb) -> Vec<u32> {
        let mut found: Vec<u32> =
            self.levels.iter().flat_map(|(scale, level)| level.meeting(scaled(area, *scale))).collect();
        found.sort_unstable();
        found
    }

    /// The nearest hit along a normalized ray. Of equally near ones, that with the lowest number.
    pub fn first_hit(&self, ray: &Ray, limit: f32, test: HitTest) -> Option<(u32, f32, Vec3)> {
        let hit_in = |(scale, level): &(f32, BodyIndex)| {
            let test =
                |number, limit: f32| test(number, limit / scale).map(|(distance, normal)| (distance * scale, normal));
            let (number, distance, normal) =
                level.first_hit(&Ray { origin: ray.origin * scale, ..*ray }, limit * scale, &test)?;
            Some((number, distance / scale, normal))
        };
        self.levels.iter().filter_map(hit_in).min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_of_every_size_are_found_and_far_ones_are_not() {
        let sizes = [1.0, 40.0, 500.0, 20_000.0];
        let index: VolumeIndex = sizes.iter().map(|&size| Aabb::around(Vec3::X * 3.0 * size, size)).collect();
        for (number, size) in (0..).zip(sizes) {
            assert_eq!(index.meeting(Aabb::around(Vec3::X * 3.9 * size, 0.0)), [number]);
        }
        assert_eq!(index.meeting(Aabb::around(Vec3::NEG_X, 0.5)), [0u32; 0]);
    }
}

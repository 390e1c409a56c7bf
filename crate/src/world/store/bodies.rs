use glam::Vec3;

use super::cells::{Cells, Key, key_of, keys_between};
use crate::grid::{Aabb, Ray};
use crate::limits;

const CELL: f32 = 16.0;
/// Boxes are kept as bytes: steps of 6 cm within their cell.
const STEPS_A_METRE: f32 = 255.0 / CELL;
/// Covers rounding, and the slight tilt that corners leave out.
const PADDING: f32 = 0.06;
const LARGEST: f32 = 6.0 * CELL;

#[derive(Clone, Copy, Debug)]
struct Entry {
    id: u32,
    min: [u8; 3],
    max: [u8; 3],
}

fn corner_of(key: Key) -> Vec3 {
    Vec3::from_array(key.map(|index| index as f32 * CELL))
}

impl Entry {
    fn new(id: u32, area: Aabb, key: Key) -> Self {
        let steps = |point: Vec3| ((point - corner_of(key)) * STEPS_A_METRE).to_array();
        Self { id, min: steps(area.min).map(|at| at as u8), max: steps(area.max).map(|at| (at + 1.0) as u8) }
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        (0..3).fold(true, |all, axis| all & (self.min[axis] <= other.max[axis]) & (other.min[axis] <= self.max[axis]))
    }
}

/// Things by the boxes around them. Each is listed in every cell that it reaches.
#[derive(Clone, Debug, Default)]
pub struct BodyIndex {
    cells: Cells<Entry>,
    /// Those too large, or too far out, to list by cell.
    outsized: Vec<(u32, Aabb)>,
    /// Holds every cell that was ever used, so that a ray knows when to stop.
    extent: Option<Aabb>,
}

/// Tests one thing against a ray, up to a distance, for where it enters and the normal there.
pub type HitTest<'a> = &'a dyn Fn(u32, f32) -> Option<(f32, Vec3)>;

fn fits_cells(area: Aabb) -> bool {
    area.size().max_element() <= LARGEST && f64::from(area.min.abs().max_element()) <= 2.0 * limits::EXTENT
}

impl BodyIndex {
    pub fn insert(&mut self, id: u32, area: Aabb) {
        let area = area.grown(PADDING);
        if !fits_cells(area) {
            return self.outsized.push((id, area));
        }
        self.extent = Some(self.extent.map_or(area, |extent| extent.union(area)));
        keys_between(key_of(area.min, CELL), key_of(area.max, CELL))
            .for_each(|key| self.cells.insert(key, Entry::new(id, area, key)));
    }

    pub fn remove(&mut self, id: u32, area: Aabb) {
        let area = area.grown(PADDING);
        if !fits_cells(area) {
            return self.outsized.retain(|entry| entry.0 != id);
        }
        keys_between(key_of(area.min, CELL), key_of(area.max, CELL))
            .for_each(|key| self.cells.remove(key, |entry| entry.id == id));
    }

    /// Ascending. It may hold some that come close without meeting the area.
    pub fn meeting(&self, area: Aabb) -> Vec<u32> {
        let mut found: Vec<u32> =
            self.outsized.iter().filter(|entry| entry.1.meets(area)).map(|entry| entry.0).collect();
        self.cells.visit(key_of(area.min, CELL), key_of(area.max, CELL), |key, entries| {
            let wanted = Entry::new(0, area, key);
            found.extend(entries.iter().filter(|entry| entry.meets(&wanted)).map(|entry| entry.id));
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The nearest hit along a normalized ray. Of equally near ones, that with the lowest id.
    pub fn first_hit(&self, ray: &Ray, limit: f32, test: HitTest) -> Option<(u32, f32, Vec3)> {
        let mut search = Search { test, limit, best: None };
        self.outsized.iter().for_each(|entry| search.consider(entry.0));
        let Some((mut from, end)) = self.extent.and_then(|extent| ray.span(extent, limit)) else { return search.best };

        let inverse =
            Vec3::from_array(ray.direction.to_array().map(|part| 1.0 / if part == 0.0 { 1e-30 } else { part }));
        let far_side = Vec3::select(inverse.cmpgt(Vec3::ZERO), Vec3::splat(CELL), Vec3::ZERO);
        let mut key = key_of(ray.at(from), CELL);
        // From very far away, distances are too coarse to make progress by, so the cells are counted too.
        let most_cells = self.extent.map_or(0.0, |extent| extent.size().element_sum() / CELL) as u32 + 8;
        for _ in 0..most_cells {
            let exits = (corner_of(key) + far_side - ray.origin) * inverse;
            let axis = exits.min_position();
            self.scan(key, ray, inverse, (from, exits[axis].min(search.limit)), &mut search);
            from = exits[axis];
            if from > end.min(search.limit) {
                break;
            }
            key[axis] = key[axis].saturating_add(if inverse[axis] > 0.0 { 1 } else { -1 });
        }
        search.best
    }

    fn scan(&self, key: Key, ray: &Ray, inverse: Vec3, (from, to): (f32, f32), search: &mut Search) {
        let entries = self.cells.get(key);
        if entries.is_empty() {
            return;
        }
        let stretch = Entry::new(0, Aabb::of([ray.at(from), ray.at(to)]), key);
        let (offset, step) = ((corner_of(key) - ray.origin) * inverse, inverse / STEPS_A_METRE);
        for entry in entries.iter().filter(|entry| entry.meets(&stretch)) {
            // Half a step more on each side keeps a ray that runs along the cell's face inside.
            let distances =
                |steps: [u8; 3], margin: f32| offset + (Vec3::from_array(steps.map(f32::from)) + margin) * step;
            let (low, high) = (distances(entry.min, -0.5), distances(entry.max, 0.5));
            if low.min(high).max_element() <= low.max(high).min_element().min(search.limit) {
                search.consider(entry.id);
            }
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.cells.shrink_to_fit();
    }
}

struct Search<'a> {
    test: HitTest<'a>,
    limit: f32,
    best: Option<(u32, f32, Vec3)>,
}

impl Search<'_> {
    fn consider(&mut self, id: u32) {
        let Some((distance, normal)) = (self.test)(id, self.limit) else { return };
        if self.best.is_none_or(|best| (distance, id) < (best.1, best.0)) {
            self.best = Some((id, distance, normal));
            self.limit = distance;
        }
    }
}

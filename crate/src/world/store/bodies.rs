use glam::Vec3;
use rustc_hash::FxHashMap;

use super::cells::{CROWDED, Cells, Key, Keys, Listed};
use crate::grid::{Aabb, Ray};
use crate::limits;

const CELL: f32 = 16.0;
/// Boxes are kept as bytes: steps of 6 cm within their cell.
const STEPS_A_METRE: f32 = 255.0 / CELL;
/// Covers rounding, and the slight tilt that corners leave out.
const PADDING: f32 = 0.06;
const LARGEST: f32 = 6.0 * CELL;
/// How many entries of a crowded cell stand for them all, where a search doesn't need every one.
const SAMPLE: usize = 64;

/// A point of a cell: a byte for each axis, with a bit above each, so that one subtraction compares all three.
#[derive(Clone, Copy, Debug)]
struct Steps(u32);

impl Steps {
    const BORROWS: u32 = 1 << 8 | 1 << 17 | 1 << 26;

    #[inline]
    fn new(steps: Vec3) -> Self {
        Self(u32::from(steps.x as u8) | u32::from(steps.y as u8) << 9 | u32::from(steps.z as u8) << 18)
    }

    #[inline]
    fn as_vec3(self) -> Vec3 {
        Vec3::new((self.0 as u8).into(), ((self.0 >> 9) as u8).into(), ((self.0 >> 18) as u8).into())
    }

    /// Keeps the bit of [`Self::BORROWS`] for each axis on which it is at most the other.
    #[inline]
    fn up_to(self, other: Self) -> u32 {
        (other.0 | Self::BORROWS) - self.0
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    id: u32,
    min: Steps,
    max: Steps,
}

impl Listed for Entry {
    #[inline]
    fn name(&self) -> u64 {
        self.id.into()
    }
}

#[inline]
fn cells_of(area: Aabb) -> Keys {
    Keys { low: Key::of(area.min, CELL), high: Key::of(area.max, CELL) }
}

impl Entry {
    #[inline]
    fn new(id: u32, area: Aabb, cell: Key) -> Self {
        let steps = |point: Vec3| (point - cell.corner(CELL)) * STEPS_A_METRE;
        Self { id, min: Steps::new(steps(area.min)), max: Steps::new(steps(area.max) + 1.0) }
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        self.min.up_to(other.max) & other.min.up_to(self.max) & Steps::BORROWS == Steps::BORROWS
    }
}

/// Things by the boxes around them. Each is listed in every cell that it reaches.
#[derive(Clone, Debug, Default)]
pub struct BodyIndex {
    cells: Cells<Entry>,
    /// Those too large, or too far out, to list by cell.
    outsized: FxHashMap<u32, Aabb>,
}

/// Tests one thing against a ray, up to a distance, for where it enters and the normal there.
pub type HitTest<'a> = &'a dyn Fn(u32, f32) -> Option<(f32, Vec3)>;

pub(super) fn fits_cells(area: Aabb) -> bool {
    let farthest = Vec3::splat(2.0 * limits::EXTENT as f32);
    area.size().cmple(Vec3::splat(LARGEST)).all() && area.min.abs().cmple(farthest).all()
}

impl BodyIndex {
    pub fn insert(&mut self, id: u32, area: Aabb) {
        let area = area.grown(PADDING);
        if !fits_cells(area) {
            self.outsized.insert(id, area);
            return;
        }
        cells_of(area).for_each(|cell| self.cells.insert(cell, Entry::new(id, area, cell)));
    }

    pub fn remove(&mut self, id: u32, area: Aabb) {
        let area = area.grown(PADDING);
        if !fits_cells(area) {
            self.outsized.remove(&id);
            return;
        }
        cells_of(area).for_each(|cell| self.cells.remove(cell, id.into()));
    }

    /// Ascending. It may hold some that come close without meeting the area.
    pub fn meeting(&self, area: Aabb) -> Vec<u32> {
        self.collect(area, usize::MAX)
    }

    /// Like [`Self::meeting`], but of a pile it gives only the first few, for work that is done for each of its pieces.
    pub fn some_meeting(&self, area: Aabb) -> Vec<u32> {
        self.collect(area, SAMPLE)
    }

    fn collect(&self, area: Aabb, of_a_pile: usize) -> Vec<u32> {
        let mut found = Vec::with_capacity(32);
        found.extend(self.outsized.iter().filter(|entry| entry.1.meets(area)).map(|entry| *entry.0));
        self.cells.visit(cells_of(area), &mut |cell, entries| {
            let wanted = Entry::new(0, area, cell);
            let meeting = entries.iter().filter(|entry| entry.meets(&wanted)).map(|entry| entry.id);
            if entries.len() > CROWDED { found.extend(meeting.take(of_a_pile)) } else { found.extend(meeting) }
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The nearest hit along a normalized ray. Of equally near ones, that with the lowest id.
    pub fn first_hit(&self, ray: &Ray, limit: f32, test: HitTest) -> Option<(u32, f32, Vec3)> {
        self.cast(ray, Search { test, limit, of_a_pile: usize::MAX, best: None, waiting: Vec::new() })
    }

    /// Whether a normalized ray hits anything. Of a pile it tries only the first few.
    pub fn is_hit(&self, ray: &Ray, limit: f32, test: HitTest) -> bool {
        self.cast(ray, Search { test, limit, of_a_pile: SAMPLE, best: None, waiting: Vec::new() }).is_some()
    }

    fn cast(&self, ray: &Ray, mut search: Search) -> Option<(u32, f32, Vec3)> {
        let limit = search.limit;
        self.outsized.keys().for_each(|&id| search.consider(id));
        let Some(Keys { low, high }) = self.cells.extent() else { return search.best };
        let extent = Aabb { min: low.corner(CELL), max: high.corner(CELL) + CELL };
        let Some((mut from, end)) = ray.span(extent, limit) else { return search.best };

        let inverse = ray.direction.map(|part| 1.0 / if part == 0.0 { 1e-30 } else { part });
        let far_side = Vec3::select(inverse.cmpgt(Vec3::ZERO), Vec3::splat(CELL), Vec3::ZERO);
        let mut cell = Key::of(ray.at(from), CELL);
        // From very far away, distances are too coarse to make progress by, so the cells are counted too.
        for _ in 0..(extent.size().element_sum() / CELL) as u32 + 8 {
            let exits = (cell.corner(CELL) + far_side - ray.origin) * inverse;
            let axis = exits.min_position();
            self.scan(cell, ray, inverse, (from, exits[axis].min(search.limit)), &mut search);
            from = exits[axis];
            if from > end.min(search.limit) {
                break;
            }
            cell = cell.step(axis, if inverse[axis] > 0.0 { 1 } else { -1 });
        }
        search.best
    }

    fn scan(&self, cell: Key, ray: &Ray, inverse: Vec3, (from, to): (f32, f32), search: &mut Search) {
        let entries = self.cells.get(cell);
        if entries.is_empty() {
            return;
        }
        let stretch = Entry::new(0, Aabb::of([ray.at(from), ray.at(to)]), cell);
        let (offset, step) = ((cell.corner(CELL) - ray.origin) * inverse, inverse / STEPS_A_METRE);
        let most = if entries.len() > CROWDED { search.of_a_pile } else { usize::MAX };
        for entry in entries.iter().filter(|entry| entry.meets(&stretch)).take(most) {
            // Half a step more on each side keeps a ray that runs along the cell's face inside.
            let low = offset + (entry.min.as_vec3() - 0.5) * step;
            let high = offset + (entry.max.as_vec3() + 0.5) * step;
            let enter = low.min(high).max_element();
            if enter <= low.max(high).min_element() {
                search.enqueue(enter, entry.id);
            }
        }
        search.consider_waiting();
    }
}

struct Search<'a> {
    test: HitTest<'a>,
    limit: f32,
    of_a_pile: usize,
    best: Option<(u32, f32, Vec3)>,
    /// Where the ray enters a thing's box, above the thing's id. Positive floats sort as their bits do.
    waiting: Vec<u64>,
}

impl Search<'_> {
    fn enqueue(&mut self, enter: f32, id: u32) {
        let enter = if enter > 0.0 { enter.to_bits() } else { 0 };
        self.waiting.push(u64::from(enter) << 32 | u64::from(id));
    }

    /// Nearest first, so that those behind a hit are never fetched from memory.
    fn consider_waiting(&mut self) {
        self.waiting.sort_unstable();
        for index in 0..self.waiting.len() {
            let key = self.waiting[index];
            if f32::from_bits((key >> 32) as u32) <= self.limit {
                self.consider(key as u32);
            }
        }
        self.waiting.clear();
    }

    fn consider(&mut self, id: u32) {
        let Some((distance, normal)) = (self.test)(id, self.limit) else { return };
        if self.best.is_none_or(|best| (distance, id) < (best.1, best.0)) {
            self.best = Some((id, distance, normal));
            self.limit = distance;
        }
    }
}

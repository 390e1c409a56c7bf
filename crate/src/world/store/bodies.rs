use glam::Vec3;
use rustc_hash::FxHashMap;

use super::boxes::Entry;
use super::boxes::{CELL, STEP, StepBox};
use super::cells::{CROWDED, Cells, Key, Keys};
use crate::grid::{Aabb, Ray};
use crate::limits;

/// Covers rounding, and the distance within which two corners meet.
const PADDING: f32 = 0.06;
const LARGEST: f32 = 6.0 * CELL;
/// How many entries of a crowded cell stand for them all, where a search doesn't need every one.
const SAMPLE: usize = 64;
const NO_CORNERS: Option<fn() -> Vec<Vec3>> = None;

/// Things by the boxes around them. Each is listed in every cell that it reaches.
#[derive(Clone, Debug, Default)]
pub struct BodyIndex {
    cells: Cells<Entry>,
    /// Those too large, or too far out, to list by cell.
    outsized: FxHashMap<u32, Aabb>,
    /// The outsized, in the cells that their corners are in.
    outsized_corners: Cells<u32>,
}

/// Tests one thing against a ray, up to a distance, for where it enters and the normal there.
pub type HitTest<'a> = &'a dyn Fn(u32, f32) -> Option<(f32, Vec3)>;

#[inline(always)]
pub(super) fn fits_cells(area: Aabb) -> bool {
    let farthest = Vec3::splat(2.0 * limits::EXTENT as f32);
    area.size().cmple(Vec3::splat(LARGEST)).all() && area.min.abs().cmple(farthest).all()
}

fn cells_around(corners: Vec<Vec3>) -> Vec<Key> {
    let mut cells = Vec::new();
    for corner in corners {
        let around = Keys { low: Key::of(corner - PADDING, CELL), high: Key::of(corner + PADDING, CELL) };
        around.for_each(|cell| cells.extend((!cells.contains(&cell)).then_some(cell)));
    }
    cells
}

impl BodyIndex {
    /// See [`Cells::for_filling`].
    pub fn for_filling() -> Self {
        Self { cells: Cells::for_filling(), ..Self::default() }
    }

    pub fn end_filling(&mut self) {
        self.cells.end_filling();
        // A search which looks at only the start of a pile must still find the floor under it.
        for pile in self.cells.crowded() {
            let (mut first, rest): (Vec<Entry>, Vec<Entry>) = pile.iter().partition(|entry| entry.has_corners());
            first.extend(rest);
            pile.copy_from_slice(&first);
        }
    }

    pub fn insert(&mut self, id: u32, area: Aabb) {
        self.insert_with_corners(id, area, NO_CORNERS);
    }

    pub fn remove(&mut self, id: u32, area: Aabb) {
        self.remove_with_corners(id, area, NO_CORNERS);
    }

    /// The corners must be in the box.
    pub fn insert_with_corners(&mut self, id: u32, area: Aabb, corners: Option<impl FnOnce() -> Vec<Vec3>>) {
        let area = area.grown(PADDING);
        if !fits_cells(area) {
            self.outsized.insert(id, area);
            let cells = corners.map(|corners| cells_around(corners())).unwrap_or_default();
            cells.into_iter().for_each(|cell| self.outsized_corners.insert(cell, id));
            return;
        }
        let (steps, has_corners) = (StepBox::of(area), corners.is_some());
        steps.cells().for_each(|cell| self.cells.insert(cell, steps.entry(id, cell).with_corners(has_corners)));
    }

    pub fn remove_with_corners(&mut self, id: u32, area: Aabb, corners: Option<impl FnOnce() -> Vec<Vec3>>) {
        let area = area.grown(PADDING);
        if !fits_cells(area) {
            self.outsized.remove(&id);
            let cells = corners.map(|corners| cells_around(corners())).unwrap_or_default();
            cells.into_iter().for_each(|cell| self.outsized_corners.remove(cell, id.into()));
            return;
        }
        StepBox::of(area).cells().for_each(|cell| self.cells.remove(cell, id.into()));
    }

    /// All that have a corner at a point, and the others with corners whose boxes hold it. In no set order.
    #[inline(always)]
    pub fn cornered_at(&self, point: Vec3) -> Cornered<'_> {
        let (step, has_outsized) = (StepBox::at(point), !self.outsized.is_empty());
        let cell = step.cells().low;
        Cornered {
            search: step.entry(0, cell).needing_corners(),
            listed: self.cells.get(cell).iter(),
            outsized: if has_outsized { self.outsized_corners.get(Key::of(point, CELL)) } else { &[] }.iter(),
        }
    }

    /// Adds all that have a corner in a small area, and others with corners that come close. Some come more than once.
    pub fn add_cornered(&self, area: Aabb, found: &mut Vec<u32>) {
        let steps = StepBox::limited(area);
        self.cells.visit(steps.cells(), &mut |cell, entries| {
            let search = steps.entry(0, cell).needing_corners();
            found.extend(entries.iter().filter(|entry| entry.meets(&search)).map(|entry| entry.id));
        });
        if !self.outsized.is_empty() {
            let cells = Keys { low: Key::of(area.min, CELL), high: Key::of(area.max, CELL) };
            self.outsized_corners.visit(cells, &mut |_, ids| found.extend(ids));
        }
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
        let steps = StepBox::limited(area);
        self.cells.visit(steps.cells(), &mut |cell, entries| {
            let wanted = steps.entry(0, cell);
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
        let (near, far) = (ray.at(from), ray.at(to));
        let stretch = StepBox::limited(Aabb { min: near.min(far), max: near.max(far) }).entry(0, cell);
        let (offset, step) = ((cell.corner(CELL) - ray.origin) * inverse, inverse * STEP);
        let most = if entries.len() > CROWDED { search.of_a_pile } else { usize::MAX };
        for entry in entries.iter().filter(|entry| entry.meets(&stretch)).take(most) {
            // Half a step more on each side keeps a ray that runs along the cell's face inside.
            let (first, last) = entry.steps();
            let (low, high) = (offset + (first - 0.5) * step, offset + (last + 1.5) * step);
            let enter = low.min(high).max_element();
            if enter <= low.max(high).min_element() {
                search.enqueue(enter, entry.id);
            }
        }
        search.consider_waiting();
    }
}

/// See [`BodyIndex::cornered_at`]. Following links is mostly this loop, so it is written out.
pub struct Cornered<'a> {
    search: Entry,
    listed: std::slice::Iter<'a, Entry>,
    outsized: std::slice::Iter<'a, u32>,
}

impl Iterator for Cornered<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        for entry in &mut self.listed {
            if entry.meets(&self.search) {
                return Some(entry.id);
            }
        }
        self.outsized.next().copied()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_floor_that_is_loaded_after_a_pile_is_still_among_the_few_that_stand_for_it() {
        let (mut index, area, floor) = (BodyIndex::for_filling(), Aabb::around(Vec3::splat(8.0), 1.0), 5000);
        (1..floor).for_each(|id| index.insert(id, area));
        index.insert_with_corners(floor, area, Some(|| vec![area.min]));
        index.end_filling();
        assert_eq!((index.some_meeting(area).len(), index.some_meeting(area).last()), (SAMPLE, Some(&floor)));
        assert_eq!(index.cornered_at(area.min).collect::<Vec<_>>(), [floor]);
    }
}

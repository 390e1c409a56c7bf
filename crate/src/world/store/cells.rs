use glam::Vec3;
use rustc_hash::FxHashMap;

/// A cell's indexes. As fields they hash several times faster than an array, which is hashed as bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl Key {
    /// The cell that holds a point, in a raster of cubes of this size.
    #[inline(always)]
    pub fn of(point: Vec3, size: f32) -> Self {
        Self { x: floor(point.x / size), y: floor(point.y / size), z: floor(point.z / size) }
    }

    /// The cell's lowest corner.
    #[inline]
    pub fn corner(self, size: f32) -> Vec3 {
        Vec3::new(self.x as f32, self.y as f32, self.z as f32) * size
    }

    /// The cell that is so many further along an axis.
    #[inline]
    pub fn step(self, axis: usize, cells: i32) -> Self {
        let along = |own: usize| if own == axis { cells } else { 0 };
        self.zip(Self { x: along(0), y: along(1), z: along(2) }, i32::saturating_add)
    }

    fn zip(self, other: Self, pick: impl Fn(i32, i32) -> i32) -> Self {
        Self { x: pick(self.x, other.x), y: pick(self.y, other.y), z: pick(self.z, other.z) }
    }
}

/// Only wasm has an instruction for `floor` everywhere. Elsewhere it can be a call into libm.
#[inline(always)]
fn floor(along: f32) -> i32 {
    if cfg!(target_arch = "wasm32") {
        return along.floor() as i32;
    }
    (along as i32).saturating_sub(i32::from(along < along as i32 as f32))
}

/// A box of cells, with both ends included.
#[derive(Clone, Copy, Debug)]
pub struct Keys {
    pub low: Key,
    pub high: Key,
}

impl Keys {
    const NONE: Self = Self {
        low: Key { x: i32::MAX, y: i32::MAX, z: i32::MAX },
        high: Key { x: i32::MIN, y: i32::MIN, z: i32::MIN },
    };

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Key)) {
        // An inclusive range makes a much slower loop.
        let span = |low: i32, high: i32| i64::from(low)..i64::from(high) + 1;
        for x in span(self.low.x, self.high.x) {
            for y in span(self.low.y, self.high.y) {
                for z in span(self.low.z, self.high.z) {
                    visit(Key { x: x as i32, y: y as i32, z: z as i32 });
                }
            }
        }
    }

    fn count(self) -> f64 {
        let span = |low: i32, high: i32| (f64::from(high) - f64::from(low) + 1.0).max(0.0);
        span(self.low.x, self.high.x) * span(self.low.y, self.high.y) * span(self.low.z, self.high.z)
    }

    fn contains(self, key: Key) -> bool {
        key.zip(self.low, i32::max) == key && key.zip(self.high, i32::min) == key
    }
}

/// A cell with more entries than this is taken to hold a pile: pieces on one spot, as real saves have them.
pub const CROWDED: usize = 1024;

/// The cells that gather entries at one time: a block of 8 × 4 × 8.
const GATHERED: usize = 256;

/// What a cell lists.
pub trait Listed {
    /// Tells it from the other entries of its cell.
    fn name(&self) -> u64;
}

impl Listed for u32 {
    fn name(&self) -> u64 {
        (*self).into()
    }
}

/// Lists of entries in the cubes of an endless raster.
/// A tree would make edits and look-ups slower as the world grows; this doesn't.
#[derive(Clone, Debug)]
pub struct Cells<T> {
    lists: FxHashMap<Key, Vec<T>>,
    /// Where each entry is, in those crowded lists that something has been removed from.
    places: FxHashMap<Key, FxHashMap<u64, usize>>,
    extent: Keys,
    /// While it is being filled: the new entries of the cells that were used last. Otherwise empty.
    gathered: Vec<(Key, Vec<T>)>,
}

impl<T> Default for Cells<T> {
    fn default() -> Self {
        Self { lists: FxHashMap::default(), places: FxHashMap::default(), extent: Keys::NONE, gathered: Vec::new() }
    }
}

impl<T: Listed> Cells<T> {
    /// For many entries at once: each list is then looked up seldom, and is no longer than it must be.
    /// It takes nothing but [`Self::insert`] until [`Self::end_filling`].
    pub fn for_filling() -> Self {
        Self { gathered: (0..GATHERED).map(|_| (Keys::NONE.low, Vec::new())).collect(), ..Self::default() }
    }

    pub fn end_filling(&mut self) {
        (0..self.gathered.len()).for_each(|place| self.hand_in(place));
        self.gathered = Vec::new();
    }

    /// The lists that hold a pile, to be put in another order before anything is removed.
    pub fn crowded(&mut self) -> impl Iterator<Item = &mut [T]> {
        self.lists.values_mut().filter(|list| list.len() > CROWDED).map(Vec::as_mut_slice)
    }

    #[cold]
    fn hand_in(&mut self, place: usize) {
        let (key, mut entries) = (self.gathered[place].0, std::mem::take(&mut self.gathered[place].1));
        if !entries.is_empty() {
            self.with_room(key, entries.len()).append(&mut entries);
        }
        self.gathered[place].1 = entries;
    }

    #[inline(always)]
    pub fn insert(&mut self, key: Key, entry: T) {
        let place = ((key.x & 7) << 5 | (key.z & 7) << 2 | key.y & 3) as usize;
        let list = if let Some(&(held, _)) = self.gathered.get(place) {
            if held != key {
                self.hand_in(place);
                self.gathered[place].0 = key;
            }
            &mut self.gathered[place].1
        } else {
            self.list_to_take(key, entry.name())
        };
        list.push(entry);
    }

    fn list_to_take(&mut self, key: Key, name: u64) -> &mut Vec<T> {
        if !self.places.is_empty()
            && let Some(places) = self.places.get_mut(&key)
        {
            places.insert(name, places.len());
        }
        self.with_room(key, 1)
    }

    /// Small steps leave little of a large world's memory unused, and what one list outgrows fits the next.
    fn with_room(&mut self, key: Key, more: usize) -> &mut Vec<T> {
        self.extent = Keys { low: self.extent.low.zip(key, i32::min), high: self.extent.high.zip(key, i32::max) };
        let list = self.lists.entry(key).or_default();
        if list.capacity() - list.len() < more {
            list.reserve_exact(list.len() / 8 + more.max(4));
        }
        list
    }

    pub fn remove(&mut self, key: Key, name: u64) {
        let Some(list) = self.lists.get_mut(&key) else { return };
        let places = if list.len() > CROWDED {
            Some(self.places.entry(key).or_insert_with(|| list.iter().map(T::name).zip(0..).collect()))
        } else {
            self.places.get_mut(&key)
        };
        if let Some(places) = places {
            let Some(place) = places.remove(&name) else { return };
            list.swap_remove(place);
            places.extend(list.get(place).map(|moved| (moved.name(), place)));
        } else if let Some(place) = list.iter().rposition(|entry| entry.name() == name) {
            list.swap_remove(place);
        }
        if list.is_empty() {
            self.lists.remove(&key);
            self.places.remove(&key);
        }
    }

    #[inline]
    pub fn get(&self, key: Key) -> &[T] {
        self.lists.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Holds every cell that was ever used, so that a ray knows when to stop.
    pub fn extent(&self) -> Option<Keys> {
        (!self.lists.is_empty()).then_some(self.extent)
    }

    /// Visits those of these cells that have entries.
    pub fn visit(&self, Keys { low, high }: Keys, visit: &mut dyn FnMut(Key, &[T])) {
        let keys = Keys { low: low.zip(self.extent.low, i32::max), high: high.zip(self.extent.high, i32::min) };
        let mut visit_cell = |key: Key| self.lists.get(&key).map_or((), |list| visit(key, list));
        match keys.count() {
            0.0 => {}
            count if count <= (4 * self.lists.len() + 256) as f64 => keys.for_each(visit_cell),
            _ => {
                let present = self.lists.keys().filter(|&&key| keys.contains(key));
                let mut present: Vec<_> = present.map(|key| [key.x, key.y, key.z]).collect();
                present.sort_unstable();
                present.into_iter().for_each(|[x, y, z]| visit_cell(Key { x, y, z }));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Listed for u64 {
        fn name(&self) -> u64 {
            *self
        }
    }

    #[test]
    fn a_crowded_list_loses_exactly_what_is_removed() {
        let (mut cells, key, count) = (Cells::default(), Key { x: 0, y: 0, z: 0 }, 3 * CROWDED as u64);
        for name in 0..count {
            cells.insert(key, name);
        }
        for name in (0..count).step_by(2) {
            cells.remove(key, name);
            cells.insert(key, count + name);
        }
        for name in (0..2 * count).filter(|name| name % 4 != 1) {
            cells.remove(key, name);
        }
        let mut left = cells.get(key).to_vec();
        left.sort_unstable();
        assert_eq!(left, (1..count).step_by(4).collect::<Vec<_>>());
    }
}

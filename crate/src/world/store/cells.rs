use rustc_hash::FxHashMap;

/// A cell's x, y and z indexes.
pub type Key = [i32; 3];

#[derive(Clone, Debug)]
struct Layer<T> {
    y: i32,
    entries: Vec<T>,
}

/// Lists of entries in the cubes of an endless raster. Columns are hashed, since worlds are wide and mostly flat.
/// A tree would make edits and look-ups slower as the world grows; this doesn't.
#[derive(Clone, Debug)]
pub struct Cells<T> {
    columns: FxHashMap<[i32; 2], Vec<Layer<T>>>,
}

impl<T> Default for Cells<T> {
    fn default() -> Self {
        Self { columns: FxHashMap::default() }
    }
}

impl<T> Cells<T> {
    pub fn insert(&mut self, [x, y, z]: Key, entry: T) {
        let column = self.columns.entry([x, z]).or_default();
        let at = column.binary_search_by_key(&y, |layer| layer.y).unwrap_or_else(|at| {
            column.insert(at, Layer { y, entries: Vec::new() });
            at
        });
        column[at].entries.push(entry);
    }

    pub fn remove(&mut self, [x, y, z]: Key, is_it: impl Fn(&T) -> bool) {
        let Some(column) = self.columns.get_mut(&[x, z]) else { return };
        let Ok(at) = column.binary_search_by_key(&y, |layer| layer.y) else { return };
        let entries = &mut column[at].entries;
        if let Some(found) = entries.iter().rposition(is_it) {
            entries.swap_remove(found);
        }
        if entries.is_empty() {
            column.remove(at);
        }
        if column.is_empty() {
            self.columns.remove(&[x, z]);
        }
    }

    pub fn get(&self, [x, y, z]: Key) -> &[T] {
        let Some(column) = self.columns.get(&[x, z]) else { return &[] };
        column.binary_search_by_key(&y, |layer| layer.y).map_or(&[], |at| &column[at].entries)
    }

    /// Visits the cells that have entries from `low` to `high`, both included.
    pub fn visit(&self, low: Key, high: Key, mut visit: impl FnMut(Key, &[T])) {
        let mut visit_column = |[x, z]: [i32; 2]| {
            let Some(column) = self.columns.get(&[x, z]) else { return };
            let from = column.partition_point(|layer| layer.y < low[1]);
            for layer in column[from..].iter().take_while(|layer| layer.y <= high[1]) {
                visit([x, layer.y, z], &layer.entries);
            }
        };
        let (xs, zs) = (low[0]..=high[0], low[2]..=high[2]);
        let span = |axis: usize| f64::from(high[axis]) - f64::from(low[axis]) + 1.0;
        if span(0) * span(2) <= (4 * self.columns.len() + 256) as f64 {
            return xs.for_each(|x| zs.clone().for_each(|z| visit_column([x, z])));
        }
        let mut present: Vec<_> = self.columns.keys().filter(|[x, z]| xs.contains(x) && zs.contains(z)).collect();
        present.sort_unstable();
        present.into_iter().for_each(|&column| visit_column(column));
    }

    pub fn shrink_to_fit(&mut self) {
        self.columns.values_mut().flatten().for_each(|layer| layer.entries.shrink_to_fit());
    }
}

/// The cell that holds a point, in a raster of cubes of this size.
#[inline]
pub fn key_of(point: glam::Vec3, size: f32) -> Key {
    // `floor` would be a call into libm.
    (point / size).to_array().map(|along| (along as i32).saturating_sub(i32::from(along < along as i32 as f32)))
}

/// Every key from `low` to `high`, both included.
pub fn keys_between(low: Key, high: Key) -> impl Iterator<Item = Key> {
    (low[0]..=high[0])
        .flat_map(move |x| (low[1]..=high[1]).flat_map(move |y| (low[2]..=high[2]).map(move |z| [x, y, z])))
}

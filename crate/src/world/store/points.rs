use glam::Vec3;
use rustc_hash::FxHashMap;

use super::cells::{Key, key_of, keys_between};

/// Keeps round coordinates, which are common, away from the borders of the 1 m cells.
const SHIFT: f32 = 0.29;

/// Things by points that they have, such as structures by their corners.
#[derive(Clone, Debug, Default)]
pub struct PointIndex(FxHashMap<Key, Vec<u32>>);

#[inline]
fn key(point: Vec3) -> Key {
    key_of(point + SHIFT, 1.0)
}

impl PointIndex {
    pub fn insert(&mut self, id: u32, point: Vec3) {
        self.0.entry(key(point)).or_default().push(id);
    }

    pub fn remove(&mut self, id: u32, point: Vec3) {
        let Some(ids) = self.0.get_mut(&key(point)) else { return };
        if let Some(at) = ids.iter().rposition(|&other| other == id) {
            ids.swap_remove(at);
        }
        if ids.is_empty() {
            self.0.remove(&key(point));
        }
    }

    /// Visits all that have a point within `reach` on each axis, and some that come close, some more than once.
    #[inline]
    pub fn visit(&self, point: Vec3, reach: f32, mut visit: impl FnMut(u32)) {
        let mut visit_cell = |key: Key| self.0.get(&key).into_iter().flatten().for_each(|&id| visit(id));
        let (low, high) = (key(point - reach * 1.1), key(point + reach * 1.1));
        if low == high { visit_cell(low) } else { keys_between(low, high).for_each(visit_cell) }
    }

    /// Moves the wanted ones of those that [`Self::visit`] would see out of the index, and into `taken`.
    pub fn extract(&mut self, point: Vec3, reach: f32, wanted: &dyn Fn(u32) -> bool, taken: &mut Vec<u32>) {
        for key in keys_between(key(point - reach * 1.1), key(point + reach * 1.1)) {
            taken.extend(self.0.get_mut(&key).into_iter().flat_map(|ids| ids.extract_if(.., |id| wanted(*id))));
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.0.values_mut().for_each(Vec::shrink_to_fit);
    }
}

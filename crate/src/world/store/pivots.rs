use glam::Vec3;

use super::cells::{Cells, Key, Keys, Listed};
use crate::world::{MIDDLE_REGION, PieceId, REGION_SIZE};

const CELLS_ACROSS_A_REGION: i32 = 4;
const CELL: f32 = REGION_SIZE / CELLS_ACROSS_A_REGION as f32;
/// Layers above and below the origin. The outermost hold all beyond them, so a stray piece doesn't stretch a region.
const LAYERS: i32 = 16;

/// Pieces by where their pivots are.
#[derive(Clone, Debug, Default)]
pub struct PivotIndex(Cells<(Vec3, PieceId)>);

impl Listed for (Vec3, PieceId) {
    #[inline]
    fn name(&self) -> u64 {
        self.1.into()
    }
}

/// Cells are twice as tall as they are wide, since worlds are mostly flat.
#[inline(always)]
fn cell(point: Vec3) -> Key {
    let cube = Key::of(point, CELL);
    Key { y: (cube.y.saturating_add(1) >> 1).clamp(-LAYERS, LAYERS), ..cube }
}

impl PivotIndex {
    /// See [`Cells::for_filling`].
    pub fn for_filling() -> Self {
        Self(Cells::for_filling())
    }

    pub fn end_filling(&mut self) {
        self.0.end_filling();
    }

    #[inline]
    pub fn insert(&mut self, id: PieceId, pivot: Vec3) {
        self.0.insert(cell(pivot), (pivot, id));
    }

    pub fn remove(&mut self, id: PieceId, pivot: Vec3) {
        self.0.remove(cell(pivot), id.into());
    }

    /// In no set order.
    pub fn within(&self, center: Vec3, radius: f32) -> Vec<PieceId> {
        let mut found = Vec::new();
        self.add_within(center, radius, &mut found);
        found
    }

    pub fn add_within(&self, center: Vec3, radius: f32, found: &mut Vec<PieceId>) {
        let limit = radius * radius;
        self.0.visit(Keys { low: cell(center - radius), high: cell(center + radius) }, &mut |_, entries| {
            // Every id is written and only the wanted ones are kept, which spares the processor a guess for each.
            let mut kept = found.len();
            found.resize(kept + entries.len(), 0);
            for &(pivot, id) in entries {
                found[kept] = id;
                kept += usize::from(pivot.distance_squared(center) <= limit);
            }
            found.truncate(kept);
        });
    }

    /// In no set order.
    pub fn in_region(&self, region: [i32; 2]) -> Vec<PieceId> {
        let [x, z] = region.map(|index| index.saturating_sub(MIDDLE_REGION).saturating_mul(CELLS_ACROSS_A_REGION));
        let last = |first: i32| first.saturating_add(CELLS_ACROSS_A_REGION - 1);
        let cells = Keys { low: Key { x, y: -LAYERS, z }, high: Key { x: last(x), y: LAYERS, z: last(z) } };
        let mut found = Vec::new();
        self.0.visit(cells, &mut |_, entries| found.extend(entries.iter().map(|entry| entry.1)));
        found
    }
}

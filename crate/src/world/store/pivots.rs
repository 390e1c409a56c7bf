use glam::Vec3;

use super::cells::{Cells, key_of};
use crate::world::piece::MIDDLE_REGION;
use crate::world::{PieceId, REGION_SIZE};

const CELLS_ACROSS_A_REGION: i32 = 4;
const CELL: f32 = REGION_SIZE / CELLS_ACROSS_A_REGION as f32;

/// Pieces by where their pivots are.
#[derive(Clone, Debug, Default)]
pub struct PivotIndex(Cells<(Vec3, PieceId)>);

impl PivotIndex {
    pub fn insert(&mut self, id: PieceId, pivot: Vec3) {
        self.0.insert(key_of(pivot, CELL), (pivot, id));
    }

    pub fn remove(&mut self, id: PieceId, pivot: Vec3) {
        self.0.remove(key_of(pivot, CELL), |entry| entry.1 == id);
    }

    /// In no set order.
    pub fn within(&self, center: Vec3, radius: f32) -> Vec<PieceId> {
        let mut found = Vec::new();
        let limit = radius * radius;
        self.0.visit(key_of(center - radius, CELL), key_of(center + radius, CELL), |_, entries| {
            // Every id is written and only the wanted ones are kept, which spares the processor a guess for each.
            let mut kept = found.len();
            found.resize(kept + entries.len(), 0);
            for &(pivot, id) in entries {
                found[kept] = id;
                kept += usize::from(pivot.distance_squared(center) <= limit);
            }
            found.truncate(kept);
        });
        found
    }

    /// In no set order.
    pub fn in_region(&self, region: [i32; 2]) -> Vec<PieceId> {
        let [x, z] = region.map(|index| index.saturating_sub(MIDDLE_REGION).saturating_mul(CELLS_ACROSS_A_REGION));
        let last = |first: i32| first.saturating_add(CELLS_ACROSS_A_REGION - 1);
        let mut found = Vec::new();
        self.0.visit([x, i32::MIN, z], [last(x), i32::MAX, last(z)], |_, entries| {
            found.extend(entries.iter().map(|entry| entry.1));
        });
        found
    }

    pub fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }
}

//! Who sees which regions.

use rustc_hash::FxHashMap;

use super::Interest;
use crate::world::World;

/// Names one client's connection. None is given out twice.
pub type ConnectionId = u32;

pub type Region = [i32; 2];

/// Past this, it is cheaper to ask the pieces where they are than to ask each region what it has.
const MOST_REGIONS_TO_VISIT: u64 = 1024;

/// The regions within some interest of a centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    low: Region,
    high: Region,
}

impl Block {
    pub fn around(center: Region, interest: Interest) -> Self {
        match interest {
            Interest::All => Self { low: [i32::MIN; 2], high: [i32::MAX; 2] },
            Interest::Regions(reach) => Self {
                low: center.map(|index| index.saturating_sub(reach.into())),
                high: center.map(|index| index.saturating_add(reach.into())),
            },
        }
    }

    pub fn contains(&self, [x, z]: Region) -> bool {
        (self.low[0]..=self.high[0]).contains(&x) && (self.low[1]..=self.high[1]).contains(&z)
    }

    /// At least those of its regions that hold pieces, in a set order.
    pub fn regions(&self, world: &World) -> Vec<Region> {
        if self.area() <= MOST_REGIONS_TO_VISIT {
            return self.all().collect();
        }
        let occupied = world.pieces().map(|piece| piece.region()).filter(|&region| self.contains(region));
        let mut keys: Vec<u64> = occupied.map(|[x, z]| u64::from(x as u32) << 32 | u64::from(z as u32)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().map(|key| [(key >> 32) as i32, key as i32]).collect()
    }

    fn area(&self) -> u64 {
        let side = |axis: usize| u64::from(self.high[axis].abs_diff(self.low[axis])) + 1;
        side(0).saturating_mul(side(1))
    }

    fn all(self) -> impl Iterator<Item = Region> {
        (self.low[0]..=self.high[0]).flat_map(move |x| (self.low[1]..=self.high[1]).map(move |z| [x, z]))
    }
}

/// Connections by the region that they stand in, so that a change costs nothing for those far from it.
#[derive(Debug, Default)]
pub struct Watchers(FxHashMap<Region, Vec<ConnectionId>>);

impl Watchers {
    pub fn insert(&mut self, id: ConnectionId, center: Region) {
        self.0.entry(center).or_default().push(id);
    }

    pub fn remove(&mut self, id: ConnectionId, center: Region) {
        let Some(ids) = self.0.get_mut(&center) else { return };
        ids.retain(|&other| other != id);
        if ids.is_empty() {
            self.0.remove(&center);
        }
    }

    /// Those who see a region, in no set order.
    pub fn of(&self, region: Region, interest: Interest) -> Vec<ConnectionId> {
        let (block, mut ids) = (Block::around(region, interest), Vec::new());
        if block.area() <= self.0.len() as u64 {
            block.all().filter_map(|center| self.0.get(&center)).for_each(|there| ids.extend_from_slice(there));
        } else {
            let near = self.0.iter().filter(|(center, _)| block.contains(**center));
            near.for_each(|(_, there)| ids.extend_from_slice(there));
        }
        ids
    }
}

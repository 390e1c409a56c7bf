//! Which fields each version of `Structures.dat` and `Barricades.dat` has.

use crate::catalog::Kind;

/// Regions along one side of the game's map.
pub(in crate::unturned) const REGIONS_PER_SIDE: u16 = 64;
pub(super) const REGION_COUNT: u16 = REGIONS_PER_SIDE * REGIONS_PER_SIDE;
const REGION_SIZE: f32 = 128.0;
const HALF_MAP: f32 = 4096.0;

/// The index, in file order, of the region that a position lies in. `None` off the map.
pub(in crate::unturned) fn region_of([x, _, z]: [f32; 3]) -> Option<u16> {
    [x, z].iter().all(|value| (-HALF_MAP..=HALF_MAP).contains(value)).then(|| nearest_region([x, 0.0, z]))
}

pub(super) fn nearest_region([x, _, z]: [f32; 3]) -> u16 {
    let along = |value: f32| (((value + HALF_MAP) / REGION_SIZE) as u16).min(REGIONS_PER_SIDE - 1);
    along(x) * REGIONS_PER_SIDE + along(z)
}

pub(super) fn region_name(region: u16) -> String {
    format!("region ({}, {})", region / REGIONS_PER_SIDE, region % REGIONS_PER_SIDE)
}

pub(in crate::unturned) fn file_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Structure => "Structures.dat",
        Kind::Barricade => "Barricades.dat",
    }
}

/// One version of one of the two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::unturned) struct Layout {
    pub kind: Kind,
    pub version: u8,
}

impl Layout {
    pub fn latest(kind: Kind) -> Self {
        Self { kind, version: if kind == Kind::Structure { 9 } else { 19 } }
    }

    pub fn is_supported(self) -> bool {
        (1..=Self::latest(self.kind).version).contains(&self.version)
    }

    pub fn file_name(self) -> &'static str {
        file_name(self.kind)
    }

    fn since(self, structures: u8, barricades: u8) -> bool {
        self.version >= if self.kind == Kind::Structure { structures } else { barricades }
    }

    fn barricades_since(self, version: u8) -> bool {
        self.kind == Kind::Barricade && self.version >= version
    }

    pub fn has_saved_at(self) -> bool {
        self.since(4, 7)
    }

    /// Instance ids in the records, and their counter in the header.
    pub fn has_instance_ids(self) -> bool {
        self.since(7, 15)
    }

    pub fn has_regions(self) -> bool {
        self.since(2, 1)
    }

    pub fn has_guids(self) -> bool {
        self.since(8, 17)
    }

    pub fn has_state(self) -> bool {
        self.kind == Kind::Barricade || self.version == 1
    }

    pub fn has_pitch(self) -> bool {
        self.since(5, 3)
    }

    pub fn has_roll(self) -> bool {
        self.since(5, 4)
    }

    pub fn has_float_angles(self) -> bool {
        self.since(9, 19)
    }

    /// Whether the angles are a yaw, a pitch from upright and a second yaw, and not Euler angles.
    pub fn has_legacy_angles(self) -> bool {
        !self.since(1, 10)
    }

    pub fn has_owner(self) -> bool {
        self.since(3, 5)
    }

    pub fn has_active_at(self) -> bool {
        self.since(4, 6)
    }

    pub fn has_build(self) -> bool {
        self.barricades_since(18)
    }

    pub fn has_vehicles(self) -> bool {
        self.barricades_since(2)
    }

    pub fn has_vehicle_ids(self) -> bool {
        self.barricades_since(14)
    }

    pub fn has_vehicle_parts(self) -> bool {
        self.barricades_since(16)
    }

    /// Whether the file holds the map's built-in pieces. The game adds them itself when it loads an earlier version.
    pub fn has_level_pieces(self) -> bool {
        self.since(6, 11)
    }

    pub fn list_count(self) -> u16 {
        if self.has_regions() { REGION_COUNT } else { 1 }
    }

    pub fn header_size(self) -> usize {
        1 + 4 * usize::from(self.has_saved_at()) + 4 * usize::from(self.has_instance_ids())
    }

    /// The bytes of a record before its state.
    pub fn head_size(self) -> usize {
        let item = if self.has_guids() { 18 } else { 2 };
        item + 4 * usize::from(self.has_instance_ids()) + 2 + 2 * usize::from(self.has_state())
    }
}

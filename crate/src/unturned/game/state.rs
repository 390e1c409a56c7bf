//! A barricade's state bytes. The game reads them without checking their size.

use super::layout::Layout;
use super::storage::{PARTY_SIZE, Storage};
use crate::catalog::{Build, Catalog, Item, Kind};

const ON: u8 = 1;
const FULL_VOLUME: u8 = 100;
/// How the keys of the stock items with the flag `Display` start. The stock catalog doesn't list that flag.
const STOCK_DISPLAYS: [&str; 4] = ["plaque_", "rack_", "sentry", "trophy_"];

/// Whether it shows an item that it holds. That is up to the item, and not to its build.
pub(super) fn is_display(item: &Item) -> bool {
    let is_stock = || Catalog::stock().get(&item.key).is_some_and(|stock| **stock == *item);
    item.has_flag("display") || STOCK_DISPLAYS.iter().any(|start| item.key.starts_with(start)) && is_stock()
}

pub(in crate::unturned) fn holds_items(build: Build) -> bool {
    matches!(build, Build::Storage | Build::StorageWall | Build::Sentry | Build::SentryFreeform)
}

/// The state of a barricade that has just been placed.
pub(super) fn empty_state(build: Build, is_display: bool, owner: u64, group: u64, now: u32) -> Vec<u8> {
    use Build::{
        BarrelRain, Bed, Cage, Campfire, Farm, Generator, Library, Mannequin, Oil, Oven, Oxygenator, Safezone, Spot,
        Stereo, Tank, Torch,
    };
    let size = match build {
        Farm => return now.to_le_bytes().into(),
        Torch | Campfire | Oven | Spot | Safezone | Oxygenator | Cage => return vec![ON],
        Generator => return vec![ON, 0, 0],
        // No song, and then the volume.
        Stereo => return [0; 16].into_iter().chain([FULL_VOLUME]).collect(),
        BarrelRain => 1,
        Oil | Tank => 2,
        Bed => 8,
        Library => 20,
        Mannequin => 73,
        _ if is_display && holds_items(build) => 21,
        _ if build.state_has_owner() => 17,
        _ => 0,
    };
    let mut state = vec![0; size];
    if build.state_has_owner() {
        state[..8].copy_from_slice(&owner.to_le_bytes());
        state[8..PARTY_SIZE].copy_from_slice(&group.to_le_bytes());
    }
    state
}

/// The state as another version stores it. `None` if it is not what that build stores.
pub(in crate::unturned) fn convert_state(state: &[u8], build: Build, [from, to]: [u8; 2]) -> Option<Vec<u8>> {
    if !holds_items(build) || Storage::is_alike_in(from, to) || state.is_empty() {
        return Some(state.into());
    }
    Some(Storage::read(state, from)?.write(to)).filter(|state| state.len() <= u16::MAX.into())
}

/// For a state whose version is not known, as in JSON records: upgrades it if only the old layout explains it.
pub(in crate::unturned) fn upgrade_if_old(state: &[u8], build: Build) -> Option<Vec<u8>> {
    let (oldest, latest) = (1, Layout::latest(Kind::Barricade).version);
    let fits = |version| Storage::read(state, version).is_some_and(|storage| storage.tail.is_empty());
    (build == Build::Storage && !fits(latest) && fits(oldest)).then(|| convert_state(state, build, [oldest, latest]))?
}

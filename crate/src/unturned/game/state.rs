//! A barricade's state bytes. The game reads them without checking their size.

use crate::catalog::{Build, Catalog, Item};

/// An owner and a group.
const PARTY_SIZE: usize = 16;
/// The first version whose stored items have a rotation.
const ITEM_ROTATIONS_SINCE: u8 = 8;
/// The versions whose displays lack the lengths of their tags and properties.
const SHORT_DISPLAYS: std::ops::RangeInclusive<u8> = 9..=12;
const ON: u8 = 1;
const FULL_VOLUME: u8 = 100;
/// How the keys of the stock items with the flag `Display` start. The stock catalog doesn't list that flag.
const STOCK_DISPLAYS: [&str; 4] = ["plaque_", "rack_", "sentry", "trophy_"];

/// Whether it shows an item that it holds. That is up to the item, and not to its build.
pub(super) fn is_display(item: &Item) -> bool {
    let is_stock = || Catalog::stock().get(&item.key).is_some_and(|stock| **stock == *item);
    item.has_flag("display") || STOCK_DISPLAYS.iter().any(|start| item.key.starts_with(start)) && is_stock()
}

fn holds_items(build: Build) -> bool {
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

/// Whether upgrading from this version changes the state of some builds.
fn changes_on_upgrade(version: u8) -> bool {
    version < ITEM_ROTATIONS_SINCE || SHORT_DISPLAYS.contains(&version)
}

/// The state as the latest version stores it. `None` if it is not what that build stores.
pub(super) fn upgrade_state(state: &[u8], build: Build, version: u8) -> Option<Vec<u8>> {
    if !holds_items(build) || !changes_on_upgrade(version) || state.is_empty() {
        return Some(state.into());
    }
    let (mut upgraded, display) = upgrade_items(state, version >= ITEM_ROTATIONS_SINCE)?;
    // Any storage can be a display, and only a display has bytes after its items.
    match display.split_last() {
        Some((&last, earlier)) if SHORT_DISPLAYS.contains(&version) => {
            upgraded.extend(earlier);
            upgraded.extend([0, 0, last]);
        }
        _ => upgraded.extend(display),
    }
    (upgraded.len() <= u16::MAX.into()).then_some(upgraded)
}

/// For a state whose version is not known, as in JSON records: upgrades it if only the old layout explains it.
pub(super) fn upgrade_if_old(state: &[u8], build: Build) -> Option<Vec<u8>> {
    let exactly = |has_rotations| upgrade_items(state, has_rotations).filter(|(_, display)| display.is_empty());
    if build != Build::Storage || exactly(true).is_some() {
        return None;
    }
    exactly(false).map(|(upgraded, _)| upgraded).filter(|upgraded| upgraded.len() <= u16::MAX.into())
}

/// The state up to the end of its items, each with a rotation, and the bytes after them.
fn upgrade_items(state: &[u8], has_rotations: bool) -> Option<(Vec<u8>, &[u8])> {
    let (header, mut rest) = state.split_at_checked(PARTY_SIZE + 1)?;
    let mut upgraded = header.to_vec();
    for _ in 0..header[PARTY_SIZE] {
        // x, y, perhaps a rotation, a u16 id, amount, quality, and the length of the item's own state.
        let fixed_size = 7 + usize::from(has_rotations);
        let (item, later) = rest.split_at_checked(fixed_size + usize::from(*rest.get(fixed_size - 1)?))?;
        upgraded.extend(&item[..2]);
        upgraded.extend((!has_rotations).then_some(0));
        upgraded.extend(&item[2..]);
        rest = later;
    }
    Some((upgraded, rest))
}

//! A barricade's state bytes, as what they mean.

use serde::Serialize;

use crate::catalog::{Build, Guid, Kind};
use crate::unturned::bytes::{Cursor, swap_guid_order};
use crate::unturned::game::{Layout, PARTY_SIZE, Storage, holds_items, upgrade_if_old};
use crate::unturned::party::name_of;
use crate::unturned::stored_item::StoredItem;
use crate::world::{Piece, World};

const MANNEQUIN_SLOTS: usize = 7;

/// What a barricade holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(tag = "type", rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Contents {
    /// A locker, a crate, a display or a sentry.
    Storage { items: Vec<StoredItem> },
    /// The clothes that it wears.
    Mannequin { items: Vec<StoredItem> },
    /// A sign or a note. A player wrote the text.
    Sign { text: String },
    /// Who respawns there, which need not be its owner.
    Bed { claimant: Option<String> },
    /// A door, gate, shutter or hatch.
    Door { open: bool },
    /// Whether it runs, and on how much.
    Generator { on: bool, fuel: u16 },
    /// A light, a fire, an oven, a safe zone or an oxygenator.
    Switch { on: bool },
    /// The fuel or water in a tank or an oil pump.
    Tank { amount: u16 },
    /// A rain barrel.
    Barrel { full: bool },
    /// When it was planted, in Unix seconds. 1 is fertilised.
    Farm { planted: u32 },
    /// The experience that players have stored.
    Library { experience: u32 },
    /// The volume is from 0 to 100.
    Stereo { song: Option<String>, volume: u8 },
    /// So many bytes that are not what this kind of barricade stores. They are written back as they are.
    Unparsed { bytes: u32 },
    /// So many bytes of an item whose definition is missing, and that are clearly neither a storage's nor a sign's.
    Unknown { bytes: u32 },
}

/// The version of `Barricades.dat` that a world's states are laid out for, if it was read from one.
pub(in crate::unturned) fn state_version(world: &World) -> Option<u8> {
    world.provenance().barricades.as_ref().map(|file| file.version)
}

/// A barricade's build or, where nothing names it, the only one that its state fits.
pub(in crate::unturned) fn build_of(piece: &Piece, version: u8) -> Option<Build> {
    let stated = if piece.item().is_guess() { piece.details().build.and_then(Build::from_byte) } else { piece.build() };
    let state = piece.details().state.as_deref().unwrap_or_default();
    // An item takes at least seven bytes, and a letter one, so no state fits both. Empty ones cannot be told apart.
    let fits =
        |build: &Build| state.get(PARTY_SIZE).is_some_and(|&count| count > 0) && read(state, *build, version).is_some();
    stated.or_else(|| [Build::Storage, Build::Sign].into_iter().find(fits))
}

impl Contents {
    /// `None` where there is no state. Its items have no names yet.
    pub(in crate::unturned) fn of(piece: &Piece, version: Option<u8>) -> Option<Self> {
        let state = piece.details().state.as_deref().filter(|_| piece.kind() == Kind::Barricade)?;
        let (bytes, laid_out_for) = (state.len() as u32, version.unwrap_or(Layout::latest(Kind::Barricade).version));
        let Some(build) = build_of(piece, laid_out_for) else { return (bytes > 0).then_some(Self::Unknown { bytes }) };
        let upgraded = version.is_none().then(|| upgrade_if_old(state, build)).flatten();
        let is_stateless = bytes == 0 && !has_state(build);
        (!is_stateless).then(|| {
            read(upgraded.as_deref().unwrap_or(state), build, laid_out_for).unwrap_or(Self::Unparsed { bytes })
        })
    }

    /// The items of a storage or a mannequin.
    pub fn items(&self) -> &[StoredItem] {
        match self {
            Self::Storage { items } | Self::Mannequin { items } => items,
            _ => &[],
        }
    }

    pub(super) fn items_mut(&mut self) -> &mut [StoredItem] {
        match self {
            Self::Storage { items } | Self::Mannequin { items } => items,
            _ => &mut [],
        }
    }
}

fn has_state(build: Build) -> bool {
    // Zeros are a valid start for every build that has a state.
    read_fields(&mut Cursor::at(&[0; 128], 0), build).is_some() || holds_items(build)
}

/// `None` unless the state is that build's, to its last byte.
fn read(state: &[u8], build: Build, version: u8) -> Option<Contents> {
    // The game reads what a storage or a mannequin lacks as zeros.
    let is_blank = state.len() <= PARTY_SIZE;
    if holds_items(build) {
        let storage = Storage::read(state, version).filter(Storage::is_whole);
        let items = storage.map(|storage| storage.items.iter().map(StoredItem::from).collect());
        return Some(Contents::Storage { items: items.or(is_blank.then(Vec::new))? });
    }
    if build == Build::Mannequin && is_blank {
        return Some(Contents::Mannequin { items: Vec::new() });
    }
    let mut cursor = Cursor::at(state, 0);
    read_fields(&mut cursor, build).filter(|_| cursor.is_at_end())
}

fn read_fields(cursor: &mut Cursor, build: Build) -> Option<Contents> {
    use Build::{Cage, Campfire, Oven, Oxygenator, Safezone, Spot, Torch};
    cursor.take(if build.state_has_owner() { PARTY_SIZE } else { 0 })?;
    let is_on = |cursor: &mut Cursor| Some(cursor.u8()? == 1);
    Some(match build {
        _ if build.is_hinged() => Contents::Door { open: is_on(cursor)? },
        Build::Sign | Build::SignWall | Build::Note => {
            Contents::Sign { text: String::from_utf8_lossy(cursor.short()?).into() }
        }
        Build::Mannequin => Contents::Mannequin { items: read_clothes(cursor)? },
        Build::Library => Contents::Library { experience: cursor.u32()? },
        Build::Bed => Contents::Bed { claimant: name_of(cursor.u64()?) },
        Build::Generator => Contents::Generator { on: is_on(cursor)?, fuel: cursor.u16()? },
        Torch | Campfire | Oven | Spot | Cage | Safezone | Oxygenator => Contents::Switch { on: is_on(cursor)? },
        Build::BarrelRain => Contents::Barrel { full: is_on(cursor)? },
        Build::Tank | Build::Oil => Contents::Tank { amount: cursor.u16()? },
        Build::Farm => Contents::Farm { planted: cursor.u32()? },
        Build::Stereo => {
            let song = Some(cursor.array()?).filter(|&guid| guid != [0; 16]);
            Contents::Stereo { song: song.map(|guid| Guid(swap_guid_order(guid)).to_string()), volume: cursor.u8()? }
        }
        _ => return None,
    })
}

fn read_clothes(cursor: &mut Cursor) -> Option<Vec<StoredItem>> {
    let _cosmetics = cursor.take(4 * MANNEQUIN_SLOTS)?;
    let mut items = Vec::new();
    for _ in 0..MANNEQUIN_SLOTS {
        let (id, quality) = (cursor.u16()?, cursor.u8()?);
        items.extend((id != 0).then_some(StoredItem { id, name: None, amount: 1, quality }));
    }
    // Each item's own state, and then the pose.
    (0..MANNEQUIN_SLOTS).all(|_| cursor.is_at_end() || cursor.short().is_some()).then_some(())?;
    cursor.u8();
    Some(items)
}

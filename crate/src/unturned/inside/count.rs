//! Totals of what a save's barricades hold.

use serde::Serialize;

use super::{Contents, ItemNames, Stash, state_version};
use crate::unturned::game::on_vehicles;
use crate::world::World;

/// What the barricades of a game save hold in all, with those on vehicles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ContentsCount {
    /// Storages whose state was read to its last byte.
    pub storages: u32,
    /// Every item in them or on a mannequin, the commonest first.
    pub items: Vec<Stash>,
    /// Signs and notes with any text.
    pub texts: u32,
    /// Beds that somebody respawns in.
    pub claimed_beds: u32,
    /// Open doors, gates, shutters and hatches.
    pub open_doors: u32,
    /// States that are not what their kind of barricade stores.
    pub unparsed: u32,
    /// States that cannot be read without their item's definition.
    pub unknown: u32,
}

/// Counts what a game save's barricades hold.
pub fn count_contents(world: &World) -> ContentsCount {
    let (aboard, mut count, mut ids) = (on_vehicles(world), ContentsCount::default(), Vec::new());
    let all = world.pieces().chain(aboard.iter().map(|it| &it.piece));
    for contents in all.filter_map(|piece| Contents::of(piece, state_version(world))) {
        ids.extend(contents.items().iter().map(|item| item.id));
        *match contents {
            Contents::Storage { .. } => &mut count.storages,
            Contents::Sign { text } if !text.is_empty() => &mut count.texts,
            Contents::Bed { claimant: Some(_) } => &mut count.claimed_beds,
            Contents::Door { open: true } => &mut count.open_doors,
            Contents::Unparsed { .. } => &mut count.unparsed,
            Contents::Unknown { .. } => &mut count.unknown,
            _ => continue,
        } += 1;
    }
    ContentsCount { items: ItemNames::of(world.catalog()).stashes(ids), ..count }
}

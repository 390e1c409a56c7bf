//! The barricades on vehicles, which are carried along but are not pieces.

use std::sync::Arc;

use super::file::{SaveFile, file_of};
use super::layout::Layout;
use super::record::{Asset, Record};
use crate::catalog::{Catalog, Item, Kind};
use crate::unturned::export::Ledger;
use crate::world::World;

pub(in crate::unturned) fn count_on_vehicles(world: &World) -> usize {
    barricades_file(world).map_or(0, |file| file.on_vehicles().count())
}

/// What a barricade on a vehicle has in common with a piece.
pub(in crate::unturned) struct OnVehicle {
    pub item: Arc<Item>,
    pub owner: u64,
    pub group: u64,
    pub active_at: Option<u32>,
}

pub(in crate::unturned) fn on_vehicles(world: &World) -> Vec<OnVehicle> {
    let describe = |Record { asset, tail, .. }: &Record| OnVehicle {
        item: world.catalog().by_id(asset.id()).cloned().unwrap_or_else(|| asset.id().unknown().into()),
        owner: tail.owner,
        group: tail.group,
        active_at: tail.active_at,
    };
    barricades_file(world).map(|file| file.on_vehicles().map(describe).collect()).unwrap_or_default()
}

fn barricades_file(world: &World) -> Option<SaveFile<'_>> {
    file_of(world.provenance().barricades.as_ref()?, Kind::Barricade)
}

/// Gives the records what the latest version needs. Their state and angles mean the same since vehicles have ids.
pub(super) fn upgrade_vehicles(file: &mut SaveFile, catalog: &Catalog, ledger: &mut Ledger) {
    let before = file.on_vehicles().count();
    if !file.layout.has_vehicle_ids() {
        file.vehicles.clear();
        return ledger.note_on_vehicles(before, "since this old version doesn't say which vehicle has them");
    }
    let upgrade = |record: &mut Record| {
        let item = catalog.by_id(record.asset.id());
        if record.tail.build.is_none() {
            record.tail.build = Some(item?.build? as u8);
        }
        if let Asset::Legacy(_) = record.asset {
            record.asset = Asset::of(item?, Layout::latest(Kind::Barricade))?;
        }
        Some(())
    };
    file.vehicles.iter_mut().for_each(|vehicle| vehicle.records.retain_mut(|record| upgrade(record).is_some()));
    ledger.note_on_vehicles(before - file.on_vehicles().count(), "whose item has no known GUID or build type");
}

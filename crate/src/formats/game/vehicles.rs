//! The barricades on vehicles, which are carried along but are not pieces.

use super::file::{SaveFile, file_of};
use super::layout::Layout;
use super::record::{Asset, Record};
use super::write::asset_of;
use crate::catalog::{Catalog, Guid, Kind};
use crate::formats::export::Ledger;
use crate::world::World;

pub(in crate::formats) fn count_on_vehicles(world: &World) -> usize {
    let file = world.provenance().barricades.as_ref().and_then(|source| file_of(source, Kind::Barricade));
    file.map_or(0, |file| file.on_vehicles().count())
}

/// Gives the records what the latest version needs. Their state and angles mean the same since vehicles have ids.
pub(super) fn upgrade_vehicles(file: &mut SaveFile, catalog: &Catalog, ledger: &mut Ledger) {
    let before = file.on_vehicles().count();
    if !file.layout.has_vehicle_ids() {
        file.vehicles.clear();
        return ledger.note_on_vehicles(before, "since this old version doesn't say which vehicle has them");
    }
    let upgrade = |record: &mut Record| {
        let item = match record.asset {
            Asset::Legacy(id) => catalog.by_legacy_id(id),
            Asset::Guid(guid) => catalog.by_guid(Guid(guid)),
        };
        if record.tail.build.is_none() {
            record.tail.build = Some(item?.build? as u8);
        }
        if let Asset::Legacy(_) = record.asset {
            record.asset = asset_of(item?, Layout::latest(Kind::Barricade))?;
        }
        Some(())
    };
    file.vehicles.iter_mut().for_each(|vehicle| vehicle.records.retain_mut(|record| upgrade(record).is_some()));
    ledger.note_on_vehicles(before - file.on_vehicles().count(), "whose item has no known GUID or build type");
}

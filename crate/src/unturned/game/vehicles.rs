//! The barricades on vehicles, which are carried along but are not pieces.

use std::sync::Arc;

use glam::Quat;
use rustc_hash::FxHashMap;

use super::file::{SaveFile, file_of, source_of};
use super::layout::Layout;
use super::record::{Asset, Record};
use crate::catalog::{Catalog, Kind};
use crate::grid::Pose;
use crate::unturned::export::Ledger;
use crate::unturned::party::party_of;
use crate::world::{Piece, Provenance, Step, World};

pub(in crate::unturned) fn count_on_vehicles(world: &World) -> usize {
    barricades_file(world).map_or(0, |file| file.on_vehicles().count())
}

/// A barricade on a vehicle.
pub(in crate::unturned) struct Aboard {
    /// The vehicle's id or, in a version without ids, its place in the file.
    pub vehicle: u32,
    pub part: u8,
    /// What it would be as a piece, with the id 0 and in its vehicle's own coordinates.
    pub piece: Piece,
}

/// In file order.
pub(in crate::unturned) fn on_vehicles(world: &World) -> Vec<Aboard> {
    let Some(file) = barricades_file(world) else { return Vec::new() };
    let (mut templates, mut all) = (FxHashMap::default(), Vec::new());
    for (place, vehicle) in (0..).zip(&file.vehicles) {
        for Record { asset, health, state, tail, .. } in &vehicle.records {
            let template = templates.entry(*asset).or_insert_with(|| {
                let known = world.catalog().by_id(asset.id()).and_then(|item| world.catalog().definition(&item.key));
                let definition = known.unwrap_or_else(|| Arc::new(asset.id().unknown()).into());
                world.state().settings.template_of(&definition, Kind::Barricade)
            });
            let (pose, party) = (Pose::new(tail.position.into(), Quat::IDENTITY), party_of((tail.owner, tail.group)));
            let mut piece = Piece::new(0, template.clone(), pose, party);
            (piece.health, piece.active_at) = (Some(*health), tail.active_at.map_or(world.time(), f64::from));
            piece.edit_details(|details| (details.state, details.build) = (Some(state.to_vec()), tail.build));
            let id = if file.layout.has_vehicle_ids() { vehicle.id } else { place };
            all.push(Aboard { vehicle: id, part: vehicle.part, piece });
        }
    }
    all
}

/// Gives each barricade on a vehicle, in file order, the owner, group and state of a piece, or removes it for `None`.
pub(in crate::unturned) fn edit_on_vehicles(step: &mut Step, pieces: &[Option<&Piece>]) {
    let Some(old) = &step.provenance.barricades else { return };
    let Some(mut file) = file_of(old, Kind::Barricade) else { return };
    let mut pieces = pieces.iter();
    let mut follow = |record: &mut Record| {
        let Some(Some(piece)) = pieces.next() else { return false };
        let (owner, group) = piece.party.numbers();
        (record.tail.owner, record.tail.group) = (owner.unwrap_or(0), group.unwrap_or(0));
        record.state = piece.details().state.clone().unwrap_or_default().into();
        true
    };
    file.vehicles.iter_mut().for_each(|vehicle| vehicle.records.retain_mut(&mut follow));
    let new = source_of(&file);
    if new != *old {
        let provenance = Provenance { barricades: Some(new), ..Provenance::clone(&step.provenance) };
        step.set_provenance(Arc::new(provenance));
    }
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

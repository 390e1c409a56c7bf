use super::file::{self, Record};
use super::{COUNTER_FILE, file_name};
use crate::Error;
use crate::catalog::Kind;
use crate::unturned::NamedFile;
use crate::unturned::export::{Export, Ledger, LossOption, Losses, Misfit};
use crate::unturned::game::{count_on_vehicles, region_of};
use crate::unturned::percent::StoredPercents;
use crate::world::{Piece, World};

const BARRICADE: Misfit =
    Misfit(LossOption::DropPieces, "among the barricades, since region files hold only structures");
const NO_PERCENT: Misfit = Misfit(LossOption::Lossy, "whose health has no percent, since its item is not known");

/// Writes a version 9 file for each region that has structures, and the counter.
pub fn write_region_files(world: &World, allowed: Losses) -> Result<Export<Vec<NamedFile>>, Error> {
    let (mut ledger, percents) = (Ledger::default(), StoredPercents::of(world));
    ledger.note_on_vehicles(count_on_vehicles(world), "since region files hold only structures");
    let read = world.provenance().region_records.iter().filter_map(|&(id, _)| world.get(id));
    let pieces: Vec<&Piece> = read.chain(world.pieces().filter(|piece| percents.get(piece.id).is_none())).collect();

    // A region's indexes, and then a place in `pieces`.
    let mut order = Vec::new();
    for (place, piece) in (0u64..).zip(&pieces) {
        match region_for(piece, percents.get(piece.id).is_some()) {
            Ok(region) => order.push(u64::from(u16::from_be_bytes(region)) << 32 | place),
            Err(misfit) => ledger.note(misfit, piece),
        }
    }
    order.sort_unstable();

    let mut files = Vec::new();
    for keys in order.chunk_by(|a, b| a >> 32 == b >> 32) {
        let mut listed = keys.iter().map(|&key| pieces[key as u32 as usize]);
        let records: Vec<Record> =
            listed.by_ref().take(u16::MAX.into()).map(|piece| record_of(piece, &percents, &mut ledger)).collect();
        listed.for_each(|piece| ledger.note(Misfit::CROWDED, piece));
        let region = ((keys[0] >> 32) as u16).to_be_bytes().map(i32::from);
        files.push(NamedFile::new(file_name(region), file::write(&records)));
    }
    files.push(NamedFile::new(COUNTER_FILE, world.counters().last_id.to_le_bytes()));
    Ok(Export { files, losses: ledger.losses(world, "Region files", allowed)?, warnings: Vec::new() })
}

fn region_for(piece: &Piece, was_read: bool) -> Result<[u8; 2], Misfit> {
    if piece.template.geometry.has_form {
        return Err(Misfit::KIT);
    }
    if piece.kind() == Kind::Barricade {
        return Err(BARRICADE);
    }
    piece.item().guid.ok_or(Misfit::NO_GUID)?;
    let own = region_of(piece.position.into()).map(|_| piece.region().map(|index| index.clamp(0, 63) as u8));
    let filed = piece.details().filed_region;
    if was_read { filed.or(own) } else { own.or(filed) }.ok_or(Misfit::OFF_MAP)
}

fn record_of(piece: &Piece, percents: &StoredPercents, ledger: &mut Ledger) -> Record {
    let (owner, group) = ledger.party_and_extras(piece);
    let health_percent = percents.percent_of(piece).unwrap_or_else(|| {
        ledger.note(NO_PERCENT, piece);
        100
    });
    Record {
        guid: piece.item().guid.map_or([0; 16], |guid| guid.0),
        position: piece.position.into(),
        rotation: piece.rotation,
        owner,
        group,
        // A record that repeated an id has another in the world.
        id: percents.get(piece.id).and(piece.instance_id).unwrap_or(piece.id),
        active_at: piece.active_at as u32,
        health_percent,
    }
}

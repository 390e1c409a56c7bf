//! Fills the gaps of a recovered file from the game's backup of it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::reader::Recovered;
use crate::unturned::game::file::{SaveFile, Section};
use crate::unturned::game::record::{Asset, Record};

/// What stays the same about a piece from one save to the next.
#[derive(PartialEq, Eq, Hash)]
struct Identity(Asset, Option<u32>, [u32; 3]);

impl Identity {
    fn of(record: &Record) -> Self {
        // With an instance id, a piece that has been moved is still known.
        let position = if record.instance_id.is_some() { [0; 3] } else { record.tail.position.map(f32::to_bits) };
        Self(record.asset, record.instance_id, position)
    }
}

/// Gives the indexes of the records taken, and how many came with vehicles. The two files must have the same layout.
///
/// Only what lies in a gap is taken: a piece that is missing from a sound part of the file has been removed since.
pub(in crate::unturned::game) fn fill_from_backup<'a>(
    recovered: &mut Recovered<'a>,
    backup: SaveFile<'a>,
) -> (Vec<usize>, usize) {
    let Recovered { file, gaps, suspects } = recovered;
    let present: FxHashSet<_> = file.records.iter().map(Identity::of).collect();
    let in_backup: FxHashMap<_, _> = backup.records.iter().map(Identity::of).zip(0..).collect();
    let place_in_backup = |index: usize| in_backup.get(&Identity::of(file.records.get(index)?)).copied();
    let start_of = |region: u16| backup.records.partition_point(|record| record.region < region);

    let (mut records, mut taken, mut inserted_at) = (Vec::new(), Vec::new(), Vec::new());
    let (mut next_own, mut next_backup) = (0, 0);
    for gap in gaps.iter() {
        let first = match gap.from {
            Section::Header => 0,
            Section::List(region) => start_of(region),
            Section::Vehicles | Section::End => continue,
        };
        let end = if let Section::List(region) = gap.to { start_of(region + 1) } else { backup.records.len() };
        // The game keeps a region's order, so the pieces on either side of the gap narrow it down.
        let before = gap.records_before.checked_sub(1).and_then(place_in_backup);
        let first = before.filter(|before| (first..end).contains(before)).unwrap_or(first).max(next_backup);
        let end = place_in_backup(gap.records_before).filter(|after| (first..end).contains(after)).unwrap_or(end);

        records.extend_from_slice(&file.records[next_own..gap.records_before]);
        (next_own, next_backup) = (gap.records_before, end.max(first));
        for record in backup.records.get(first..end).unwrap_or_default() {
            if !present.contains(&Identity::of(record)) {
                taken.push(records.len());
                inserted_at.push(next_own);
                records.push(record.clone());
            }
        }
    }
    records.extend_from_slice(&file.records[next_own..]);
    for suspect in suspects {
        *suspect += inserted_at.partition_point(|&before| before <= *suspect);
    }
    file.records = records;
    file.counter = file.counter.max(backup.counter);
    file.saved_at = file.saved_at.max(backup.saved_at);

    let on_vehicles = file.on_vehicles().count();
    if gaps.iter().any(|gap| gap.from != Section::End && gap.to == Section::End) {
        // The last vehicle that was read may be incomplete.
        file.vehicles.pop_if(|last| backup.vehicles.iter().any(|other| (other.id, other.part) == (last.id, last.part)));
        let sound: FxHashSet<_> = file.vehicles.iter().map(|vehicle| (vehicle.id, vehicle.part)).collect();
        let (has_ids, read) = (file.layout.has_vehicle_ids(), file.vehicles.len());
        let lost = backup.vehicles.into_iter().enumerate().filter(|(index, vehicle)| {
            if has_ids { !sound.contains(&(vehicle.id, vehicle.part)) } else { *index >= read }
        });
        file.vehicles.extend(lost.map(|(_, vehicle)| vehicle).take(usize::from(u16::MAX) - read));
    }
    (taken, file.on_vehicles().count().saturating_sub(on_vehicles))
}

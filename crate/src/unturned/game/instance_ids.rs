//! Each file numbers its own records.

use rustc_hash::FxHashSet;

use super::file::SaveFile;
use crate::{Error, ErrorCode};

/// Gives each record without an instance id the next one above the counter and every id in the file.
///
/// Real files repeat ids, and get them back as they were. In a file that was not read, a repeat is a copy.
pub(super) fn number_records(file: &mut SaveFile, was_read: bool) -> Result<(), Error> {
    if !file.layout.has_instance_ids() {
        return Ok(());
    }
    let in_use = file.records.iter().chain(file.on_vehicles()).filter_map(|record| record.instance_id);
    let mut last = in_use.max().max(file.counter).unwrap_or(0);
    file.counter = if was_read { file.counter } else { Some(last) };

    let mut seen = FxHashSet::default();
    let on_vehicles = file.vehicles.iter_mut().flat_map(|vehicle| &mut vehicle.records);
    for record in file.records.iter_mut().chain(on_vehicles) {
        if !record.instance_id.is_some_and(|id| was_read || seen.insert(id)) {
            last = last.checked_add(1).ok_or_else(|| {
                let message = format!("{} has no instance ids left for new pieces", file.layout.file_name());
                Error::new(ErrorCode::NotRepresentable, message)
            })?;
            (record.instance_id, file.counter) = (Some(last), Some(last));
        }
    }
    Ok(())
}

use rustc_hash::FxHashSet;

use super::file::{HEADER_SIZE, LATEST_VERSION, Record, is_region_file, is_supported, read_records};
use super::{COUNTER_FILE, region_in_name};
use crate::catalog::Kind;
use crate::codec::wrong_format;
use crate::limits::check_file_size;
use crate::unturned::game::{Asset, is_likely_date, name_of_save, region_of};
use crate::unturned::import::Importer;
use crate::unturned::percent::{health_from, true_max_health};
use crate::unturned::sniff::other_than_a_save;
use crate::unturned::{FileDamage, FileReport, Import, ImportReport, NamedFile, ReadOptions};
use crate::world::{Piece, PieceId};
use crate::{Error, ErrorCode, Problem, validate};

/// What could be read of a file.
struct Contents {
    version: u8,
    records: Vec<Record>,
    /// The offset at which reading stopped, and why.
    damage: Option<(usize, &'static str)>,
}

/// Reads region files of versions 8 and 9, and their counter. A record's instance id is its piece's id.
pub fn read_region_files(files: &[NamedFile], options: ReadOptions) -> Result<Import, Error> {
    check_file_size("a set of region files", files.iter().map(|file| file.bytes.len()).sum())?;
    let mut report = ImportReport::default();
    let (mut regions, mut counter, mut stray) = (Vec::new(), None, None);
    for file in files {
        let name = file.folder_and_name().1;
        let region = region_in_name(name);
        if name.eq_ignore_ascii_case(COUNTER_FILE) {
            counter = read_counter(file, options.recover, &mut report)?;
        } else if region.is_some() || is_region_file(&file.bytes) {
            regions.push((region, read_file(file, options.recover, &mut report)?));
        } else {
            let problem = Problem::new(format!("{} is not a region file, and was skipped", file.path));
            report.problems.push(Problem { path: Some(file.path.clone()), ..problem });
            stray = stray.or(Some(file));
        }
    }
    if let Some(NamedFile { path, bytes }) = stray.filter(|_| regions.is_empty() && counter.is_none()) {
        let expected = "a region file, which has a name like Structures_31_32.dat";
        return Err(wrong_format(path, expected, other_than_a_save(bytes).or_else(|| name_of_save(bytes))));
    }

    let records = || regions.iter().flat_map(|(_, contents)| &contents.records);
    let latest = records().map(|record| record.active_at).filter(|&time| is_likely_date(time)).max();
    let mut importer = Importer::new(options.world, latest)?;
    importer.loader.expect(records().count())?;
    importer.loader.counters.last_id = records().map(|record| record.id).max().max(counter).unwrap_or(0);
    let version = regions.iter().map(|(_, contents)| contents.version).min().unwrap_or(LATEST_VERSION);
    let mut summary = FileReport { version, ..FileReport::default() };
    let mut taken = FxHashSet::default();
    for (region, contents) in &regions {
        for record in &contents.records {
            let is_free = record.id != 0 && taken.insert(record.id);
            let id = if is_free { Some(record.id) } else { importer.loader.counters.last_id.checked_add(1) };
            let id =
                id.ok_or_else(|| Error::new(ErrorCode::Corrupt, "the region files repeat an id, and none is left"))?;
            let piece = piece_of(id, record, *region, &mut importer)?;
            summary.count += 1;
            summary.unknown_asset += u32::from(piece.template.defined_as.is_none());
            importer.loader.provenance.region_records.push((id, record.health_percent));
            importer.loader.add(piece)?;
        }
    }
    report.structures = Some(summary);
    importer.finish(report)
}

fn read_file(file: &NamedFile, recover: bool, report: &mut ImportReport) -> Result<Contents, Error> {
    let contents = read_contents(&file.path, &file.bytes)?;
    if let Some((offset, what)) = contents.damage {
        tolerate(file, (offset, what), contents.records.len(), recover, report)?;
    }
    Ok(contents)
}

fn read_counter(file: &NamedFile, recover: bool, report: &mut ImportReport) -> Result<Option<u32>, Error> {
    match file.bytes[..].try_into() {
        Ok(bytes) => Ok(Some(u32::from_le_bytes(bytes))),
        Err(_) => tolerate(file, (0, "it should have four bytes"), 0, recover, report).map(|()| None),
    }
}

/// Damage is an error, or a report when recovering.
fn tolerate(
    NamedFile { path, bytes }: &NamedFile,
    (offset, what): (usize, &str),
    recovered: usize,
    recover: bool,
    report: &mut ImportReport,
) -> Result<(), Error> {
    let message = format!("{path} is damaged at byte offset {offset}: {what}");
    if !recover {
        return Err(Error::new(ErrorCode::Corrupt, message));
    }
    report.problems.push(Problem { path: Some(path.clone()), offset: Some(offset as u32), ..Problem::new(&message) });
    let (recovered, lost_bytes) = (recovered as u32, bytes.len().saturating_sub(offset) as u32);
    report.damage.push(FileDamage { path: path.clone(), message, recovered, from_backup: 0, lost_bytes });
    Ok(())
}

fn piece_of(id: PieceId, record: &Record, region: Option<[i32; 2]>, importer: &mut Importer) -> Result<Piece, Error> {
    let (asset, party) = (Asset::Guid(record.guid), (record.owner, record.group));
    let mut piece = importer.piece(id, asset, Kind::Structure, record.position, party);
    piece.rotation = validate::rotation("rotation", record.rotation)?;
    piece.health = true_max_health(&piece).map(|max_health| health_from(record.health_percent, max_health));
    (piece.active_at, piece.instance_id) = (record.active_at.into(), Some(record.id));
    let strayed = region.filter(|&region| region != piece.region() || region_of(record.position).is_none());
    if let Some([Ok(x), Ok(z)]) = strayed.map(|region| region.map(u8::try_from)) {
        piece.edit_details(|details| details.filed_region = Some([x, z]));
    }
    Ok(piece)
}

/// Fails only for another kind of file, or another version.
fn read_contents(path: &str, bytes: &[u8]) -> Result<Contents, Error> {
    let (version, mut records) =
        (bytes.first().copied().filter(|&first| first != 0).unwrap_or(LATEST_VERSION), Vec::new());
    let damage = read_records(bytes, &mut records).err();
    let other = || other_than_a_save(bytes).or_else(|| name_of_save(bytes).filter(|_| bytes.len() > HEADER_SIZE));
    if let Some(found) = damage.and_then(|_| other()) {
        return Err(wrong_format(path, "a region file", Some(found)));
    }
    if !is_supported(version) {
        let message = format!("{path} has version {version}, and only region files of versions 8 and 9 are known");
        return Err(Error::new(ErrorCode::UnsupportedVersion, message));
    }
    Ok(Contents { version, records, damage })
}

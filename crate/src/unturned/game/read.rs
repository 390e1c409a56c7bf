//! Turns a save's records into a world.

use super::GameSave;
use super::damage::Damaged;
use super::file::{SaveFile, source_of};
use super::identify::{Found, examine};
use super::layout::{REGIONS_PER_SIDE, nearest_region, region_of};
use super::record::Record;
use super::recover::is_likely_date;
use crate::Error;
use crate::catalog::{Build, Kind};
use crate::unturned::import::Importer;
use crate::unturned::{FileReport, Import, ImportReport};
use crate::world::{Piece, Preset, StoredAngles, Terrain, WorldOptions};

/// How to read a save or region files.
#[derive(Clone, Debug)]
pub struct ReadOptions<'a> {
    /// Default: the `vanilla` rules and unknown terrain. A `time` of 0 stands for when the files were saved.
    pub world: WorldOptions,
    /// Keeps what can be read of a damaged save. Default: damage is an error.
    pub recover: bool,
    /// The game's backups. When recovering, they fill what the damage took.
    pub backup: GameSave<&'a [u8]>,
}

impl Default for ReadOptions<'_> {
    fn default() -> Self {
        let world = WorldOptions { rules: Preset::Vanilla.into(), terrain: Terrain::Unknown, ..Default::default() };
        Self { world, recover: false, backup: GameSave::default() }
    }
}

/// Reads an Unturned save of any version. Pieces get ids from 1 in file order, structures first.
pub fn read_game_save(save: GameSave<&[u8]>, options: ReadOptions) -> Result<Import, Error> {
    if save == GameSave::default() {
        return Err(Error::invalid("give structures, barricades or both"));
    }
    let mut report = ImportReport::default();
    let mut files = Vec::new();
    let (structures, barricades) = (options.backup.structures, options.backup.barricades);
    let given = [(Kind::Structure, save.structures, structures), (Kind::Barricade, save.barricades, barricades)];
    for (kind, bytes, backup) in given {
        let Some(bytes) = bytes else { continue };
        let first_id = 1 + files.iter().map(|file: &SaveFile| file.records.len() as u32).sum::<u32>();
        files.push(match examine(bytes, kind)? {
            Found::Sound(file) => file,
            Found::Damaged(_, error) if !options.recover => return Err(error),
            Found::Damaged(layout, error) => {
                Damaged { bytes, kind, layout, error }.recover(backup, first_id, &mut report)
            }
        });
    }

    let mut importer = Importer::new(options.world, files.iter().filter_map(saved_at).max())?;
    importer.loader.expect(files.iter().map(|file| file.records.len()).sum())?;
    for mut file in files {
        let mut summary =
            FileReport { version: file.layout.version, count: file.records.len() as u32, ..Default::default() };
        for record in &file.records {
            let piece = piece_of(record, &file, &mut importer);
            summary.unknown_asset += u32::from(piece.template.defined_as.is_none());
            file.redirects.note(&piece, record.asset, file.layout);
            importer.loader.add_unhosted(piece)?;
        }
        let (provenance, source) = (&mut importer.loader.provenance, Some(source_of(&file)));
        if file.layout.kind == Kind::Structure {
            (report.structures, provenance.structures) = (Some(summary), source);
        } else {
            summary.on_vehicles = Some(file.on_vehicles().count() as u32);
            (report.barricades, provenance.barricades) = (Some(summary), source);
        }
    }
    importer.finish(report)
}

/// A version with no date of its own was saved no earlier than its latest piece was active.
fn saved_at(file: &SaveFile) -> Option<u32> {
    let times = file.records.iter().filter_map(|record| record.tail.active_at);
    file.saved_at.or_else(|| times.filter(|&time| is_likely_date(time)).max())
}

fn piece_of(record: &Record, file: &SaveFile, importer: &mut Importer) -> Piece {
    let (layout, tail) = (file.layout, &record.tail);
    let id = importer.loader.counters.last_id + 1;
    let mut piece = importer.piece(id, record.asset, layout.kind, tail.position, (tail.owner, tail.group));
    piece.health = Some(record.health);
    piece.instance_id = record.instance_id;
    piece.active_at = tail.active_at.map_or(importer.loader.counters.time, f64::from);

    let list = if layout.has_regions() { record.region } else { nearest_region(tail.position) };
    let filed_region = (region_of(tail.position) != Some(list))
        .then_some([(list / REGIONS_PER_SIDE) as u8, (list % REGIONS_PER_SIDE) as u8]);
    let state = (layout.kind == Kind::Barricade || !record.state.is_empty()).then(|| record.state.to_vec());
    if state.is_some() || filed_region.is_some() {
        piece.edit_details(|details| {
            (details.state, details.build, details.filed_region) = (state, tail.build, filed_region)
        });
    }
    let angles = StoredAngles { degrees: tail.angles, legacy: layout.has_legacy_angles() };
    piece.rotation = angles.rotation(piece.build().is_some_and(Build::is_hinged));
    piece.stored_angles = Some(angles);
    piece
}

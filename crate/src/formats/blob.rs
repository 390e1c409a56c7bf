//! The world blob: a magic number, a version, a body and a checksum.
//!
//! Version 2 starts its body with sections. A world that needs nothing of it is written as version 1.

use std::borrow::Cow;

use xxhash_rust::xxh64::Xxh64;

use crate::catalog::{Catalog, Definition, stock};
use crate::checksum::crc32;
use crate::codec::{MAGIC, PieceReader, PieceWriter, StoredCatalog, StoredCounters, StoredProvenance, StoredSettings};
use crate::codec::{settings_sections, take_settings_sections};
use crate::encoding::{Reader, put};
use crate::sections::Sections;
use crate::world::{Loader, State, World, WorldOptions};
use crate::{Error, ErrorCode};

const LATEST_VERSION: u8 = 2;
const HEADER_SIZE: usize = MAGIC.len() + 1;
/// The section of a catalog that is not just the stock one and the items in use.
const CATALOG: u32 = 64;

/// How to open a blob.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Stands in for the world's own, and its definitions win. What is in use and not in it is added.
    pub catalog: Option<Catalog>,
    /// Undo steps to keep. Default: 0.
    pub history: usize,
}

pub(super) fn write(state: &State) -> Vec<u8> {
    let (pieces, mut sections) = (PieceWriter::of(&mut state.store.iter()), settings_sections(&state.settings));
    let (catalog, implied) = (&state.settings.catalog, implied_catalog(&pieces.definitions).ok());
    if !implied.as_ref().is_some_and(|implied| implied.is_same(catalog)) {
        let stored = StoredCatalog::of(catalog).bytes();
        if implied.is_none_or(|implied| stored != StoredCatalog::of(&implied).bytes()) {
            sections.add(CATALOG, stored);
        }
    }
    let mut blob = MAGIC.to_vec();
    if sections.is_empty() && !pieces.is_extended() {
        blob.push(1);
    } else {
        blob.push(LATEST_VERSION);
        sections.write(&mut blob);
    }
    write_body(&mut blob, state, &pieces);
    blob.extend(crc32(&blob).to_le_bytes());
    blob
}

/// It leaves the catalog out, so that items which no piece uses don't change it.
pub(super) fn digest(state: &State) -> u64 {
    let (mut body, mut hasher, sections) = (Vec::new(), Xxh64::new(0), settings_sections(&state.settings));
    write_body(&mut body, state, &PieceWriter::of(&mut state.store.iter()));
    hasher.update(&body);
    if !sections.is_empty() {
        hasher.update(&sections.bytes());
    }
    hasher.digest()
}

fn write_body(out: &mut Vec<u8>, state: &State, pieces: &PieceWriter) {
    put(out, &StoredCounters::from(state.counters));
    put(out, &StoredSettings::of(&state.settings));
    put(out, &StoredProvenance::of(&state.provenance));
    pieces.write(out);
}

/// Whether the bytes are a blob, or the start of one.
pub(super) fn is_blob(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || MAGIC.starts_with(bytes)
}

pub(super) fn damaged(cause: &str) -> Error {
    Error::new(ErrorCode::Corrupt, format!("the saved world is damaged: {cause}"))
}

/// A blob that is owned is freed before the indexes are built, so that they take its place in memory.
pub(super) fn read(blob: Cow<[u8]>, options: LoadOptions) -> Result<World, Error> {
    let (loader, redefined) = read_unindexed(&blob, options)?;
    drop(blob);
    let mut world = World::from(loader.finish_any_size());
    redefined.map_or(Ok(()), |given| world.set_catalog(&given)).map_err(as_fault_of_blob)?;
    Ok(world)
}

/// The pieces, and the given catalog if it redefines any of their items.
type Unindexed = (Loader, Option<Catalog>);

fn read_unindexed(blob: &[u8], options: LoadOptions) -> Result<Unindexed, Error> {
    let Some((content, checksum)) = blob.split_last_chunk().filter(|(content, _)| content.len() >= HEADER_SIZE) else {
        return Err(damaged(&format!("it is cut short after {} bytes", blob.len())));
    };
    // A later version may have another kind of checksum.
    let version = content[MAGIC.len()];
    if version > LATEST_VERSION {
        let message = format!("the saved world has version {version}, and this release reads up to {LATEST_VERSION}");
        return Err(Error::new(ErrorCode::UnsupportedVersion, message));
    }
    if version == 0 || crc32(content) != u32::from_le_bytes(*checksum) {
        return Err(damaged("its checksum is wrong, so it has been cut short, altered or added to"));
    }
    read_body(Reader::new(&content[HEADER_SIZE..]), version, options).map_err(as_fault_of_blob)
}

fn as_fault_of_blob(error: Error) -> Error {
    match error.code {
        ErrorCode::TooLarge | ErrorCode::UnknownItem => error,
        ErrorCode::UnsupportedVersion => error.within("the saved world cannot be opened"),
        _ => damaged(&error.message),
    }
}

fn read_body(mut reader: Reader, version: u8, options: LoadOptions) -> Result<Unindexed, Error> {
    let mut sections = if version > 1 { Sections::read(&mut reader)? } else { Sections::default() };
    let counters = reader.take::<StoredCounters>()?.restore()?;
    let settings = reader.take::<StoredSettings>()?.restore()?;
    let provenance = reader.take::<StoredProvenance>()?.restore();
    let pieces = PieceReader::open(&mut reader, options.catalog.as_ref())?;

    let in_use = pieces.definitions();
    let stored = match sections.take(CATALOG, StoredCatalog::read) {
        // It needs stock items that this build lacks, but the given catalog stands in for it.
        Err(error) if error.code == ErrorCode::UnknownItem && options.catalog.is_some() => None,
        stored => stored?,
    };
    let catalog = match (&options.catalog, stored) {
        (Some(given), stored) => given_catalog(given, stored.as_ref(), &in_use)?,
        (None, Some(stored)) => stored,
        (None, None) => implied_catalog(&in_use)?,
    };
    let mut loader = Loader::new(WorldOptions { catalog, history: options.history, ..settings })?;
    take_settings_sections(&mut sections, &mut loader.settings)?;
    sections.finish()?;
    (loader.counters, loader.provenance) = (counters, provenance);
    pieces.load(&mut reader, &mut loader)?;
    reader.finish()?;

    let redefines =
        |given: &Catalog| in_use.iter().any(|old| given.counterpart(&old.item).is_some_and(|new| new != *old));
    Ok((loader, options.catalog.filter(redefines)))
}

/// The catalog of a blob that stores none.
fn implied_catalog(in_use: &[Definition]) -> Result<Catalog, Error> {
    stock::require()?;
    with_missing(Catalog::stock(), in_use, &|used| !stock::includes(used))
}

fn given_catalog(given: &Catalog, stored: Option<&Catalog>, in_use: &[Definition]) -> Result<Catalog, Error> {
    let catalog = with_missing(given.clone(), in_use, &|used| given.counterpart(&used.item).is_none())?;
    // The items that were added need their ingredients.
    let supplies = stored.into_iter().flat_map(Catalog::supplies).filter(|supply| given.supply(&supply.key).is_none());
    Ok(if catalog.is_same(given) { catalog } else { catalog.with_supplies(supplies.cloned()) })
}

fn with_missing(
    catalog: Catalog,
    in_use: &[Definition],
    is_missing: &dyn Fn(&Definition) -> bool,
) -> Result<Catalog, Error> {
    let missing: Vec<_> = in_use.iter().filter(|used| used.kind().is_some() && is_missing(used)).cloned().collect();
    if missing.is_empty() { Ok(catalog) } else { catalog.with_definitions(missing) }
}

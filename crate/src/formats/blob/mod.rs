//! The world blob: a magic number, a version, a postcard body and a checksum.

pub(crate) mod v1;

use std::sync::Arc;

use xxhash_rust::xxh64::xxh64;

use self::v1::{PieceList, Reader, StoredCounters, StoredProvenance, StoredSettings};
use super::bytes::check_file_size;
use super::game::name_of_save;
use super::sniff::{other_than_a_save, wrong_format};
use crate::catalog::{Catalog, Item};
use crate::world::{Loader, World, WorldOptions};
use crate::{Error, ErrorCode};

pub(super) const MAGIC: [u8; 4] = *b"BWLD";
const VERSION: u8 = 1;
const HEADER_SIZE: usize = MAGIC.len() + 1;

/// How to open a blob.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Its definitions win over those in the blob. Default: the stock catalog, and the blob's definitions over it.
    pub catalog: Option<Catalog>,
    /// Undo steps to keep. Default: 0.
    pub history: usize,
}

impl World {
    /// Everything in the world, as bytes. Equal worlds give equal bytes.
    pub fn save(&self) -> Vec<u8> {
        let mut blob = MAGIC.to_vec();
        blob.push(VERSION);
        self.write_body(&mut blob);
        blob.extend(crc32fast::hash(&blob).to_le_bytes());
        blob
    }

    /// Sixteen hexadecimal digits that stand for everything that [`Self::save`] holds.
    pub fn digest(&self) -> String {
        let mut body = Vec::new();
        self.write_body(&mut body);
        format!("{:016x}", xxh64(&body, 0))
    }

    /// Opens what [`Self::save`] gave, in this or any earlier release.
    pub fn load(blob: &[u8], options: LoadOptions) -> Result<Self, Error> {
        read_body(checked_body(blob)?, options).map_err(|error| match error.code {
            ErrorCode::TooLarge => error,
            _ => damaged(&error.message),
        })
    }

    fn write_body(&self, out: &mut Vec<u8>) {
        v1::put(out, &StoredCounters::from(self.counters()));
        v1::put(out, &StoredSettings::of(self));
        v1::put(out, &StoredProvenance::of(self.provenance()));
        v1::put_pieces(out, &mut self.pieces());
    }
}

fn damaged(cause: &str) -> Error {
    Error::new(ErrorCode::Corrupt, format!("the saved world is damaged: {cause}"))
}

fn checked_body(blob: &[u8]) -> Result<&[u8], Error> {
    check_file_size("the saved world", blob.len())?;
    if !blob.starts_with(&MAGIC) && !MAGIC.starts_with(blob) {
        let found = other_than_a_save(blob).or_else(|| name_of_save(blob));
        return Err(wrong_format("the file", "a Basewright world", found));
    }
    let Some((content, checksum)) = blob.split_last_chunk().filter(|(content, _)| content.len() >= HEADER_SIZE) else {
        return Err(damaged(&format!("it is cut short after {} bytes", blob.len())));
    };
    // A later version may have another kind of checksum.
    match content[MAGIC.len()] {
        VERSION if crc32fast::hash(content) == u32::from_le_bytes(*checksum) => Ok(&content[HEADER_SIZE..]),
        ..=VERSION => Err(damaged("its checksum is wrong, so it has been cut short, altered or added to")),
        later => {
            let message = format!("the saved world has version {later}, and this release reads up to {VERSION}");
            Err(Error::new(ErrorCode::UnsupportedVersion, message))
        }
    }
}

fn read_body(body: &[u8], options: LoadOptions) -> Result<World, Error> {
    let mut reader = Reader::new(body);
    let counters = reader.take::<StoredCounters>()?.restore()?;
    let settings = reader.take::<StoredSettings>()?.restore()?;
    let provenance = reader.take::<StoredProvenance>()?.restore()?;
    let pieces = PieceList::open(&mut reader)?;

    let catalog = catalog_for(&pieces.items(), options.catalog.as_ref())?;
    let redefines = |newer: &&Catalog| {
        pieces.items().iter().any(|item| newer.counterpart(item).is_some_and(|counterpart| counterpart != item))
    };
    let newer = options.catalog.as_ref().filter(redefines);

    let mut loader = Loader::new(WorldOptions { catalog, history: options.history, ..settings })?;
    (loader.counters, loader.provenance) = (counters, provenance);
    pieces.load(&mut reader, &mut loader)?;
    reader.finish()?;
    let mut world = loader.finish();
    newer.map_or(Ok(()), |newer| world.set_catalog(newer))?;
    Ok(world)
}

fn catalog_for(in_use: &[Arc<Item>], given: Option<&Catalog>) -> Result<Catalog, Error> {
    let base = given.cloned().unwrap_or_else(Catalog::stock);
    let is_missing = |item: &&Arc<Item>| match given {
        Some(_) => base.counterpart(item).is_none(),
        None => base.get(&item.key) != Some(item),
    };
    let defined = in_use.iter().filter(|item| item.kind().is_some());
    let missing: Vec<Item> = defined.filter(is_missing).map(|item| Item::clone(item)).collect();
    if missing.is_empty() { Ok(base) } else { base.with(missing) }
}

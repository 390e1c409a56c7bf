//! A world's rules, bounds, terrain, obstacles, zones and catalog, as messages and journals hold them.

use std::sync::Arc;

use crate::Error;
use crate::catalog::{Catalog, Item};
use crate::formats::blob::v1::{PieceList, Reader, StoredItem, StoredSettings, put};
use crate::world::{Piece, Settings, Terrain, World, WorldOptions};

/// The large parts of the settings, as a reader last got them.
#[derive(Clone, Debug)]
pub(super) struct Known {
    pub catalog: Catalog,
    terrain: Terrain,
}

impl Known {
    pub fn of(world: &World) -> Self {
        Self { catalog: world.catalog().clone(), terrain: world.terrain().clone() }
    }
}

/// Appends the settings, but for the large parts that the reader has.
pub(super) fn write(out: &mut Vec<u8>, world: &World, known: Option<&Known>) {
    let keeps_terrain = known.is_some_and(|known| known.terrain == *world.terrain());
    let keeps_catalog = known.is_some_and(|known| std::ptr::eq(known.catalog.items(), world.catalog().items()));
    let settings = StoredSettings::of(world);
    put(out, &[keeps_terrain, keeps_catalog]);
    put(out, &if keeps_terrain { settings.without_terrain() } else { settings });
    if !keeps_catalog {
        write_catalog(out, world.catalog());
    }
}

pub(super) fn read(reader: &mut Reader, current: &Settings) -> Result<Settings, Error> {
    let [keeps_terrain, keeps_catalog] = reader.take::<[bool; 2]>()?;
    let options = reader.take::<StoredSettings>()?.restore()?;
    let terrain = if keeps_terrain { current.terrain.clone() } else { options.terrain };
    let catalog = if keeps_catalog { current.catalog.clone() } else { read_catalog(reader)? };
    Settings::new(WorldOptions { terrain, catalog, ..options })
}

pub(super) fn read_pieces(reader: &mut Reader, settings: &Settings) -> Result<Vec<Piece>, Error> {
    PieceList::open(reader)?.read(reader, &mut |item, kind| settings.archetype_of(item, kind))
}

/// Stands for the order of a catalog's items, by which messages name them.
pub(super) fn fingerprint(catalog: &Catalog) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    catalog.items().iter().for_each(|item| hasher.update(item.key.as_bytes()));
    hasher.finalize()
}

/// Most catalogs start as the stock one, and then only the differences are written.
fn write_catalog(out: &mut Vec<u8>, catalog: &Catalog) {
    let stock = Catalog::stock();
    let key_at = |index: usize| catalog.items().get(index).map(|item| &item.key);
    let extends_stock = stock.items().iter().enumerate().all(|(index, item)| key_at(index) == Some(&item.key));
    let is_own = |item: &&Arc<Item>| !extends_stock || stock.get(&item.key) != Some(item);
    let own: Vec<&Arc<Item>> = catalog.items().iter().filter(is_own).collect();
    put(out, &(extends_stock, own.len() as u32));
    own.into_iter().for_each(|item| put(out, &StoredItem::of(item)));
}

fn read_catalog(reader: &mut Reader) -> Result<Catalog, Error> {
    let (extends_stock, count) = reader.take::<(bool, u32)>()?;
    let mut own = Vec::new();
    for _ in 0..count {
        own.push(Arc::unwrap_or_clone(reader.take::<StoredItem>()?.restore()?));
    }
    if extends_stock { Catalog::stock() } else { Catalog::empty() }.with(own)
}

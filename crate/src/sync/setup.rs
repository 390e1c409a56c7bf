//! A world's rules, bounds, terrain, obstacles, zones and catalog, as messages and journals hold them.

use crate::Error;
use crate::catalog::Catalog;
use crate::checksum::crc32;
use crate::codec::{StoredCatalog, StoredSettings, settings_sections, take_settings_sections};
use crate::encoding::{Reader, put};
use crate::sections::Sections;
use crate::world::{LandChange, Run, Settings, WorldOptions};

/// The section of the catalog's ingredients, weapons and ids.
const CATALOG_REST: u32 = 64;

/// What turns one world's settings into another's.
#[derive(Default)]
pub(super) struct Reconfiguration<'a> {
    pub setup: Option<Setup<'a>>,
    /// A patch of the terrain, which comes after that.
    pub runs: Vec<Run>,
}

impl<'a> Reconfiguration<'a> {
    pub fn new(settings: &'a Settings, known: &Settings) -> Self {
        let setup = || Setup::new(settings, Some(known));
        let LandChange::Patched { old, new } = settings.terrain.change_since(&known.terrain) else {
            return Self { setup: Some(setup()), runs: Vec::new() };
        };
        Self { setup: (!settings.is_like_but_for_terrain(known)).then(setup), runs: new.runs_since(old) }
    }
}

/// Settings, without the large parts that the reader has already.
pub(super) struct Setup<'a> {
    pub settings: &'a Settings,
    keeps_terrain: bool,
    /// `None` if the reader has it.
    catalog: Option<StoredCatalog<'a>>,
}

impl<'a> Setup<'a> {
    pub fn new(settings: &'a Settings, known: Option<&Settings>) -> Self {
        let keeps_terrain = known.is_some_and(|known| match settings.terrain.change_since(&known.terrain) {
            LandChange::None | LandChange::Patched { .. } => true,
            LandChange::Replaced => known.terrain.stored == settings.terrain.stored,
        });
        let keeps_catalog = known.is_some_and(|known| known.catalog.is_same(&settings.catalog));
        Self { settings, keeps_terrain, catalog: (!keeps_catalog).then(|| StoredCatalog::of(&settings.catalog)) }
    }

    /// Appends all that version 1 has a place for.
    pub fn write(&self, out: &mut Vec<u8>) {
        let stored = StoredSettings::of(self.settings);
        put(out, &[self.keeps_terrain, self.catalog.is_none()]);
        put(out, &if self.keeps_terrain { stored.without_terrain() } else { stored });
        self.catalog.iter().for_each(|catalog| catalog.write_items(out));
    }

    /// The rest.
    pub fn sections(&self) -> Sections {
        let mut sections = settings_sections(self.settings);
        self.catalog.iter().for_each(|catalog| sections.add_sections(CATALOG_REST, &catalog.rest()));
        sections
    }

    /// Whether a client of protocol 1 would get the world's rules wrong.
    pub fn is_extended(&self) -> bool {
        !settings_sections(self.settings).is_empty() || self.catalog.as_ref().is_some_and(StoredCatalog::is_extended)
    }
}

/// Reads what [`Setup::write`] wrote.
pub(super) fn read(reader: &mut Reader, current: &Settings) -> Result<Settings, Error> {
    let [keeps_terrain, keeps_catalog] = reader.take::<[bool; 2]>()?;
    let options = reader.take::<StoredSettings>()?.restore()?;
    let terrain = if keeps_terrain { current.terrain.stored.clone() } else { options.terrain };
    let catalog = if keeps_catalog { current.catalog.clone() } else { StoredCatalog::read_items(reader)? };
    let mut settings = Settings::new(WorldOptions { terrain, catalog, ..options })?;
    settings.terrain.function = current.terrain.function.clone();
    Ok(settings)
}

/// Adds what [`Setup::sections`] gave.
pub(super) fn complete(mut settings: Settings, mut sections: Sections) -> Result<Settings, Error> {
    take_settings_sections(&mut sections, &mut settings)?;
    settings.catalog = StoredCatalog::with_rest(settings.catalog, sections.take_sections(CATALOG_REST)?)?;
    sections.finish().map(|()| settings)
}

/// Stands for the order of a catalog's items, by which messages name them.
pub(super) fn fingerprint(catalog: &Catalog) -> u32 {
    crc32(catalog.items().iter().map(|item| item.key.as_str()).collect::<String>().as_bytes())
}

//! A world's counters, rules, bounds, terrain, obstacles and zones.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::catalog::Catalog;
use crate::encoding::variant;
use crate::grid::{Aabb, Grid};
use crate::sections::Sections;
use crate::world::{
    Armor, Counters, Decay, DecayScope, Heightmap, KindRules, OrientedBox, Preset, RuleExtras, Rules, Settings,
    Terrain, Volume, WeaponRules, WorldOptions, Zone,
};
use crate::{Error, validate};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredCounters {
    last_id: u32,
    time: f64,
    random: u64,
}

impl From<Counters> for StoredCounters {
    fn from(Counters { last_id, time, random }: Counters) -> Self {
        Self { last_id, time, random }
    }
}

impl StoredCounters {
    pub fn restore(self) -> Result<Counters, Error> {
        Ok(Counters { last_id: self.last_id, time: validate::finite("time", self.time)?, random: self.random })
    }
}

/// Each format has sections of its own beside this one, from tag 64 up.
const RULE_EXTRAS: u32 = 1;

/// The settings that [`StoredSettings`] has no field for, apart from the catalog.
pub(crate) fn settings_sections(settings: &Settings) -> Sections {
    let mut sections = Sections::default();
    sections.add_sections(RULE_EXTRAS, &settings.rule_extras.to_sections());
    sections
}

pub(crate) fn take_settings_sections(sections: &mut Sections, settings: &mut Settings) -> Result<(), Error> {
    settings.rule_extras = RuleExtras::from_sections(sections.take_sections(RULE_EXTRAS)?)?.checked()?;
    Ok(())
}

/// Rules, bounds, terrain, obstacles and zones.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSettings<'a> {
    preset: u8,
    edge: f64,
    storey: f64,
    collapse: bool,
    drop_hosted: bool,
    reach: f64,
    structures: StoredKindRules,
    barricades: StoredKindRules,
    bounds: [[f32; 3]; 2],
    terrain: StoredTerrain<'a>,
    obstacles: Vec<StoredBox>,
    zones: Vec<StoredZone>,
}

#[derive(Serialize, Deserialize)]
struct StoredKindRules {
    /// Low, medium, high and vault.
    armor: [f64; 4],
    /// Light, heavy, melee and melee repair.
    weapons: [f64; 4],
    /// After, over and scope.
    decay: Option<(f64, f64, u8)>,
}

#[derive(Serialize, Deserialize)]
enum StoredTerrain<'a> {
    Unknown,
    Flat(f32),
    Heightmap { origin: [f32; 2], cell_size: f32, columns: u32, heights: Cow<'a, [f32]> },
}

#[derive(Serialize, Deserialize)]
struct StoredBox {
    center: [f32; 3],
    size: [f32; 3],
    yaw: f64,
}

#[derive(Serialize, Deserialize)]
enum StoredVolume {
    Box(StoredBox),
    Sphere([f32; 3], f32),
}

#[derive(Serialize, Deserialize)]
struct StoredZone {
    volume: StoredVolume,
    no_build: bool,
    no_damage: bool,
    clip: bool,
}

impl<'a> StoredSettings<'a> {
    pub fn of(settings: &'a Settings) -> Self {
        let &Rules { preset, grid, collapse, drop_hosted, reach, structures, barricades } = &settings.rules;
        let terrain = match &settings.terrain.stored {
            Terrain::Unknown => StoredTerrain::Unknown,
            Terrain::Flat(height) => StoredTerrain::Flat(*height),
            Terrain::Heightmap(map) => StoredTerrain::Heightmap {
                origin: map.origin(),
                cell_size: map.cell_size(),
                columns: map.columns() as u32,
                heights: map.all_heights(),
            },
        };
        Self {
            preset: preset as u8,
            edge: grid.edge,
            storey: grid.storey,
            collapse,
            drop_hosted,
            reach,
            structures: structures.into(),
            barricades: barricades.into(),
            bounds: [settings.bounds.min.into(), settings.bounds.max.into()],
            terrain,
            obstacles: settings.obstacles.boxes.iter().map(|&obstacle| obstacle.into()).collect(),
            zones: settings.zones.list.iter().map(|&zone| zone.into()).collect(),
        }
    }

    /// For a reader that has the terrain already.
    pub fn without_terrain(self) -> Self {
        Self { terrain: StoredTerrain::Unknown, ..self }
    }

    /// With an empty catalog, and no seed, time or history.
    pub fn restore(self) -> Result<WorldOptions, Error> {
        let rules = Rules {
            preset: variant(self.preset, Preset::from_byte)?,
            grid: Grid { edge: self.edge, storey: self.storey },
            collapse: self.collapse,
            drop_hosted: self.drop_hosted,
            reach: self.reach,
            structures: self.structures.restore()?,
            barricades: self.barricades.restore()?,
        };
        let terrain = match self.terrain {
            StoredTerrain::Unknown => Terrain::Unknown,
            StoredTerrain::Flat(height) => Terrain::Flat(height),
            StoredTerrain::Heightmap { origin, cell_size, columns, heights } => {
                Terrain::Heightmap(Arc::new(Heightmap::new(origin, cell_size, columns as usize, heights.into())?))
            }
        };
        Ok(WorldOptions {
            rules,
            catalog: Catalog::empty(),
            terrain,
            obstacles: self.obstacles.into_iter().map(Into::into).collect(),
            zones: self.zones.into_iter().map(Into::into).collect(),
            bounds: Aabb { min: self.bounds[0].into(), max: self.bounds[1].into() },
            seed: 0,
            time: 0.0,
            history: 0,
        })
    }
}

impl From<KindRules> for StoredKindRules {
    fn from(KindRules { armor, weapons, decay }: KindRules) -> Self {
        Self {
            armor: [armor.low, armor.medium, armor.high, armor.vault],
            weapons: [weapons.light, weapons.heavy, weapons.melee, weapons.melee_repair],
            decay: decay.map(|decay| (decay.after, decay.over, decay.scope as u8)),
        }
    }
}

impl StoredKindRules {
    fn restore(self) -> Result<KindRules, Error> {
        let ([low, medium, high, vault], [light, heavy, melee, melee_repair]) = (self.armor, self.weapons);
        let decay =
            |(after, over, scope)| variant(scope, DecayScope::from_byte).map(|scope| Decay { after, over, scope });
        Ok(KindRules {
            armor: Armor { low, medium, high, vault },
            weapons: WeaponRules { light, heavy, melee, melee_repair },
            decay: self.decay.map(decay).transpose()?,
        })
    }
}

impl From<OrientedBox> for StoredBox {
    fn from(OrientedBox { center, size, yaw }: OrientedBox) -> Self {
        Self { center: center.into(), size: size.into(), yaw }
    }
}

impl From<StoredBox> for OrientedBox {
    fn from(StoredBox { center, size, yaw }: StoredBox) -> Self {
        Self { center: center.into(), size: size.into(), yaw }
    }
}

impl From<Zone> for StoredZone {
    fn from(Zone { volume, no_build, no_damage, clip }: Zone) -> Self {
        let volume = match volume {
            Volume::Box(area) => StoredVolume::Box(area.into()),
            Volume::Sphere { center, radius } => StoredVolume::Sphere(center.into(), radius),
        };
        Self { volume, no_build, no_damage, clip }
    }
}

impl From<StoredZone> for Zone {
    fn from(StoredZone { volume, no_build, no_damage, clip }: StoredZone) -> Self {
        let volume = match volume {
            StoredVolume::Box(area) => Volume::Box(area.into()),
            StoredVolume::Sphere(center, radius) => Volume::Sphere { center: center.into(), radius },
        };
        Self { volume, no_build, no_damage, clip }
    }
}

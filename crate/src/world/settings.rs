use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::volumes::Obstacles;
use super::{Archetype, OrientedBox, Rules, Terrain, Zone};
use crate::catalog::{Catalog, Item, Kind};
use crate::grid::Aabb;
use crate::{Error, ErrorCode, limits, validate};

/// How to set up a world.
#[derive(Clone, Debug)]
pub struct WorldOptions {
    /// Default: the `survival` preset.
    pub rules: Rules,
    /// Default: the stock catalog.
    pub catalog: Catalog,
    /// Default: flat, at height 0.
    pub terrain: Terrain,
    /// Default: none.
    pub obstacles: Vec<OrientedBox>,
    /// Default: none.
    pub zones: Vec<Zone>,
    /// Where pivots may be. Default: ±4096 in x and z, ±1024 in y.
    pub bounds: Aabb,
    /// The first state of the generator that drops are drawn from.
    pub seed: u64,
    /// The clock's first reading, in seconds.
    pub time: f64,
    /// Undo steps to keep. Default: 0.
    pub history: usize,
}

impl Default for WorldOptions {
    fn default() -> Self {
        let max = Vec3::new(4096.0, 1024.0, 4096.0);
        Self {
            rules: Rules::default(),
            catalog: Catalog::stock(),
            terrain: Terrain::default(),
            obstacles: Vec::new(),
            zones: Vec::new(),
            bounds: Aabb { min: -max, max },
            seed: 0,
            time: 0.0,
            history: 0,
        }
    }
}

/// All of a world that is not a piece or a counter. It changes rarely, and is replaced whole.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub rules: Rules,
    pub catalog: Catalog,
    pub terrain: Terrain,
    pub obstacles: Arc<Obstacles>,
    pub zones: Arc<[Zone]>,
    pub bounds: Aabb,
    /// One for each item of the catalog, made on first use.
    archetypes: Vec<OnceLock<Arc<Archetype>>>,
}

impl Settings {
    pub fn new(options: WorldOptions) -> Result<Self, Error> {
        let WorldOptions { rules, catalog, terrain, obstacles, zones, bounds, .. } = options;
        rules.validate()?;
        terrain.validate()?;
        Zone::validate_all(&zones)?;
        for (min, max) in bounds.min.to_array().into_iter().zip(bounds.max.to_array()) {
            validate::between("bounds.min", min.into(), -limits::EXTENT, limits::EXTENT)?;
            validate::between("bounds.max", max.into(), min.into(), limits::EXTENT)?;
        }
        let obstacles = Arc::new(Obstacles::new(obstacles)?);
        let archetypes = vec![OnceLock::new(); catalog.items().len()];
        Ok(Self { rules, catalog, terrain, obstacles, zones: zones.into(), bounds, archetypes })
    }

    pub fn redefined(&self, rules: Rules, catalog: Catalog) -> Self {
        Self { archetypes: vec![OnceLock::new(); catalog.items().len()], rules, catalog, ..self.clone() }
    }

    /// The archetype of an item that can be placed.
    pub fn archetype(&self, key: &str) -> Result<&Arc<Archetype>, Error> {
        let Some(index) = self.catalog.index_of(key) else {
            validate::name("item", key)?;
            return Err(Error::new(ErrorCode::UnknownItem, format!("the catalog has no item \"{key}\"")));
        };
        let item = &self.catalog.items()[index];
        let kind = item.kind().unwrap_or(Kind::Barricade);
        Ok(self.archetypes[index].get_or_init(|| Archetype::new(item.clone(), kind, self.rules.grid)))
    }

    /// The archetype of any item as either kind. One that is not the catalog's is made anew, so keep it.
    pub fn archetype_of(&self, item: &Arc<Item>, kind: Kind) -> Arc<Archetype> {
        match self.archetype(&item.key) {
            Ok(usual) if usual.kind == kind && usual.item == *item => usual.clone(),
            _ => Archetype::new(item.clone(), kind, self.rules.grid),
        }
    }
}

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::terrain::Land;
use super::volumes::{Obstacles, Zones};
use super::{OrientedBox, RuleExtras, Rules, Template, Terrain, Zone};
use crate::catalog::{Catalog, Definition, Kind};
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
    pub rule_extras: RuleExtras,
    pub catalog: Catalog,
    pub terrain: Land,
    pub obstacles: Arc<Obstacles>,
    pub zones: Arc<Zones>,
    pub bounds: Aabb,
    /// One for each item of the catalog, made on first use.
    templates: Arc<[OnceLock<Arc<Template>>]>,
}

impl Settings {
    pub fn new(options: WorldOptions) -> Result<Self, Error> {
        let WorldOptions { rules, catalog, terrain, obstacles, zones, bounds, .. } = options;
        rules.validate()?;
        terrain.validate()?;
        let zones = Arc::new(Zones::new(zones)?);
        for (min, max) in bounds.min.to_array().into_iter().zip(bounds.max.to_array()) {
            validate::between("bounds.min", min.into(), -limits::EXTENT, limits::EXTENT)?;
            validate::between("bounds.max", max.into(), min.into(), limits::EXTENT)?;
        }
        let obstacles = Arc::new(Obstacles::new(obstacles)?);
        let templates = vec![OnceLock::new(); catalog.items().len()].into();
        let (terrain, rule_extras) = (terrain.into(), RuleExtras::default());
        Ok(Self { rules, rule_extras, catalog, terrain, obstacles, zones, bounds, templates })
    }

    /// The same settings with other rules and items, whose templates are yet to be made.
    pub fn redefined(&self, rules: Rules, catalog: Catalog) -> Self {
        Self { templates: vec![OnceLock::new(); catalog.items().len()].into(), rules, catalog, ..self.clone() }
    }

    pub fn with_terrain(&self, terrain: Land) -> Self {
        Self { terrain, ..self.clone() }
    }

    /// Whether nothing but the terrain can differ.
    pub fn is_like_but_for_terrain(&self, other: &Self) -> bool {
        (&self.rules, &self.rule_extras, self.bounds) == (&other.rules, &other.rule_extras, other.bounds)
            && self.catalog.is_same(&other.catalog)
            && Arc::ptr_eq(&self.obstacles, &other.obstacles)
            && Arc::ptr_eq(&self.zones, &other.zones)
    }

    /// Whether the two give every item the same template.
    pub fn defines_like(&self, other: &Self) -> bool {
        self.rules.grid == other.rules.grid && self.catalog.is_same(&other.catalog)
    }

    /// The template of an item that can be placed.
    pub fn template(&self, key: &str) -> Result<&Arc<Template>, Error> {
        let Some(index) = self.catalog.index_of(key) else {
            validate::name("item", key)?;
            return Err(Error::new(ErrorCode::UnknownItem, format!("the catalog has no item \"{key}\"")));
        };
        Ok(self.templates[index].get_or_init(|| {
            let definition = self.catalog.definition_at(index);
            let kind = definition.kind().unwrap_or(Kind::Barricade);
            Template::new(definition, kind, self.rules.grid)
        }))
    }

    /// The template of any item as either kind. One that is not the catalog's is made anew, so keep it.
    pub fn template_of(&self, definition: &Definition, kind: Kind) -> Arc<Template> {
        match self.template(&definition.item.key) {
            Ok(usual) if usual.kind == kind && usual.definition() == *definition => usual.clone(),
            _ => Template::new(definition.clone(), kind, self.rules.grid),
        }
    }
}

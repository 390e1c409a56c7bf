//! Reading the options that a world is made with.

use std::sync::Arc;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::reading::{Apart, field};
use super::terrain::read_terrain;
use super::{CatalogHandle, read, read_with_extras};
use crate::encoding::present;
use crate::grid::Aabb;
use crate::world::{
    HeightFunction, Land, Loader, PieceId, Preset, RuleExtras, RuleOverrides, Rules, World, WorldOptions,
};
use crate::{Error, validate};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    rules: Option<Apart>,
    #[serde(deserialize_with = "present")]
    terrain: Option<Apart>,
    bounds: Option<Aabb>,
    seed: Option<f64>,
    time: Option<f64>,
    history: Option<u32>,
    next_id: Option<f64>,
}

/// Reads `WorldOptions`, whose catalog the package has taken out. What they leave out comes from `defaults`.
pub fn world_options(
    options: &JsValue,
    catalog: &CatalogHandle,
    defaults: WorldOptions,
) -> Result<(WorldOptions, Rest), Error> {
    let given: Options = read(options, "options")?;
    let rules = given.rules.map(|_| read_rules(&field(options, "rules"), "options.rules", defaults.rules.preset));
    let (rules, extras) = rules.transpose()?.unwrap_or((defaults.rules.clone(), RuleExtras::default()));
    let terrain = given.terrain.map(|_| read_terrain(&field(options, "terrain"), "options.terrain"));
    let Land { stored, function } = terrain.unwrap_or_else(|| Ok(defaults.terrain.clone().into()))?;
    let next_id = validate::between("options.nextId", given.next_id.unwrap_or(1.0), 1.0, f64::from(u32::MAX) + 1.0)?;
    if next_id.fract() != 0.0 {
        return Err(Error::invalid(format!("options.nextId must be a whole number, not {next_id}")));
    }
    let options = WorldOptions {
        rules,
        catalog: catalog.0.clone(),
        terrain: stored,
        bounds: given.bounds.unwrap_or(defaults.bounds),
        // Any number will do, and a whole one gives the world that it gives in Rust.
        seed: given
            .seed
            .map_or(defaults.seed, |seed| if seed as u64 as f64 == seed { seed as u64 } else { seed.to_bits() }),
        time: given.time.unwrap_or(defaults.time),
        history: given.history.map_or(defaults.history, |steps| steps as usize),
        ..defaults
    };
    Ok((options, Rest { extras, function, last_id: (next_id - 1.0) as PieceId }))
}

/// The options that [`WorldOptions`] has no field for.
pub struct Rest {
    extras: RuleExtras,
    function: Option<Arc<HeightFunction>>,
    last_id: PieceId,
}

impl Rest {
    /// For a world that has been made with the others.
    pub fn give_to(self, world: &mut World) -> Result<(), Error> {
        world.reserve_ids(self.last_id);
        self.function.map_or(Ok(()), |function| world.set_land(function.into()))?;
        world.set_rules_with_extras(world.rules().clone(), self.extras)
    }
}

pub fn loader_for(options: &JsValue, catalog: &CatalogHandle) -> Result<Loader, Error> {
    let (options, rest) = world_options(options, catalog, WorldOptions::default())?;
    let mut loader = Loader::new(options)?;
    (loader.settings.rule_extras, loader.settings.terrain.function) = (rest.extras, rest.function);
    loader.counters.last_id = rest.last_id;
    Ok(loader)
}

/// `fallback` is the preset to start from if they name none.
pub fn read_rules(rules: &JsValue, name: &str, fallback: Preset) -> Result<(Rules, RuleExtras), Error> {
    let (overrides, extras) = read_with_extras::<RuleOverrides, RuleExtras>(rules, name)?;
    Ok((overrides.resolve(fallback)?, extras.checked()?))
}

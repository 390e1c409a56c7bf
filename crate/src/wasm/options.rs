//! Reading the options that a world is made with.

use std::sync::Arc;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::reading::{Apart, field, read_floats};
use super::{CatalogHandle, read, read_with_extras};
use crate::Error;
use crate::encoding::present;
use crate::grid::Aabb;
use crate::world::{Heightmap, Loader, Preset, RuleExtras, RuleOverrides, Rules, Terrain, WorldOptions};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    rules: Option<Apart>,
    #[serde(deserialize_with = "present")]
    terrain: Option<Apart>,
    bounds: Option<Aabb>,
    seed: Option<f64>,
    time: Option<f64>,
    history: Option<u32>,
}

/// Reads `WorldOptions`, whose catalog the package has taken out. What they leave out comes from `defaults`.
pub fn world_options(
    options: &JsValue,
    catalog: &CatalogHandle,
    defaults: WorldOptions,
) -> Result<(WorldOptions, RuleExtras), Error> {
    let given: Options = read(options, "options")?;
    let rules = given.rules.map(|_| read_rules(&field(options, "rules"), "options.rules", defaults.rules.preset));
    let (rules, extras) = rules.transpose()?.unwrap_or((defaults.rules.clone(), RuleExtras::default()));
    let terrain = given.terrain.map(|_| read_terrain(&field(options, "terrain"), "options.terrain"));
    let options = WorldOptions {
        rules,
        catalog: catalog.0.clone(),
        terrain: terrain.unwrap_or_else(|| Ok(defaults.terrain.clone()))?,
        bounds: given.bounds.unwrap_or(defaults.bounds),
        // Any number will do, and a whole one gives the world that it gives in Rust.
        seed: given
            .seed
            .map_or(defaults.seed, |seed| if seed as u64 as f64 == seed { seed as u64 } else { seed.to_bits() }),
        time: given.time.unwrap_or(defaults.time),
        history: given.history.map_or(defaults.history, |steps| steps as usize),
        ..defaults
    };
    Ok((options, extras))
}

pub fn loader_for(options: &JsValue, catalog: &CatalogHandle) -> Result<Loader, Error> {
    let (options, extras) = world_options(options, catalog, WorldOptions::default())?;
    let mut loader = Loader::new(options)?;
    loader.settings.rule_extras = extras;
    Ok(loader)
}

/// `fallback` is the preset to start from if they name none.
pub fn read_rules(rules: &JsValue, name: &str, fallback: Preset) -> Result<(Rules, RuleExtras), Error> {
    let (overrides, extras) = read_with_extras::<RuleOverrides, _>(rules, name)?;
    Ok((overrides.resolve(fallback)?, extras))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TerrainFields {
    height: Option<f32>,
    origin: Option<[f32; 2]>,
    cell_size: Option<f32>,
    columns: Option<u32>,
    heights: Option<Apart>,
}

pub fn read_terrain(terrain: &JsValue, name: &str) -> Result<Terrain, Error> {
    let Some(TerrainFields { height, origin, cell_size, columns, heights }) = read(terrain, name)? else {
        return Ok(Terrain::Unknown);
    };
    match (height, origin, cell_size, columns, heights) {
        (Some(height), None, None, None, None) => Ok(Terrain::Flat(height)),
        (None, Some(origin), Some(cell_size), Some(columns), Some(_)) => {
            let heights = read_floats(&field(terrain, "heights"), &format!("{name}.heights"))?;
            Ok(Terrain::Heightmap(Arc::new(Heightmap::new(origin, cell_size, columns as usize, heights)?)))
        }
        _ => Err(Error::invalid("terrain needs either height, or origin, cellSize, columns and heights")),
    }
}

//! Reading and writing terrain, its patches, and a game's function for it.

use std::sync::Arc;

use js_sys::{Float32Array, Function};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::reading::{Apart, field, read_floats};
use super::writing::pass_through;
use super::{object, read, write};
use crate::Error;
use crate::world::{HeightFunction, Heightmap, Land, Terrain, TerrainPatch};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TerrainFields {
    height: Option<f32>,
    origin: Option<[f32; 2]>,
    cell_size: Option<f32>,
    columns: Option<u32>,
    heights: Option<Apart>,
}

pub fn read_terrain(terrain: &JsValue, name: &str) -> Result<Land, Error> {
    let height_at = if terrain.is_object() { field(terrain, "heightAt") } else { JsValue::UNDEFINED };
    if !height_at.is_undefined() {
        let function =
            height_at.dyn_into().map_err(|_| Error::invalid(format!("{name}.heightAt must be a function")))?;
        return Ok(asking(terrain.clone(), function).into());
    }
    let Some(TerrainFields { height, origin, cell_size, columns, heights }) = read(terrain, name)? else {
        return Ok(Terrain::Unknown.into());
    };
    match (height, origin, cell_size, columns, heights) {
        (Some(height), None, None, None, None) => Ok(Terrain::Flat(height).into()),
        (None, Some(origin), Some(cell_size), Some(columns), Some(_)) => {
            let heights = read_floats(&field(terrain, "heights"), &format!("{name}.heights"))?;
            Ok(Terrain::Heightmap(Arc::new(Heightmap::new(origin, cell_size, columns as usize, heights)?)).into())
        }
        _ => Err(Error::invalid("terrain needs either height, or origin, cellSize, columns and heights, or heightAt")),
    }
}

fn asking(terrain: JsValue, height_at: Function) -> Arc<HeightFunction> {
    HeightFunction::new(move |x, z| {
        let height = height_at.call2(&terrain, &x.into(), &z.into()).map_err(pass_through)?;
        height.as_f64().map_or_else(|| read(&height, "the result of terrain.heightAt"), |height| Ok(height as f32))
    })
}

#[derive(Deserialize)]
struct PatchFields {
    column: u32,
    row: u32,
    columns: u32,
    #[serde(rename = "heights")]
    _heights: Apart,
}

pub fn read_patch(patch: &JsValue) -> Result<TerrainPatch, Error> {
    let PatchFields { column, row, columns, .. } = read(patch, "patch")?;
    Ok(TerrainPatch { column, row, columns, heights: read_floats(&field(patch, "heights"), "patch.heights")? })
}

pub fn write_terrain(terrain: &Terrain) -> JsValue {
    match terrain {
        Terrain::Unknown => JsValue::NULL,
        Terrain::Flat(height) => object(&[("height", (*height).into())]),
        Terrain::Heightmap(map) => object(&[
            ("origin", write(&map.origin())),
            ("cellSize", map.cell_size().into()),
            ("columns", map.columns().into()),
            ("heights", Float32Array::from(&map.all_heights()[..]).into()),
        ]),
    }
}

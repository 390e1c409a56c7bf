use wasm_bindgen::prelude::*;

use super::{CatalogHandle, WorldHandle, read, read_bytes};
use crate::Error;
use crate::formats::LoadOptions;
use crate::world::World;

#[derive(serde::Deserialize)]
struct LoadFields {
    history: Option<u32>,
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    /// `catalog` counts only if `has_catalog`: an optional handle cannot be passed by reference.
    pub fn load(blob: &JsValue, options: &JsValue, catalog: &CatalogHandle, has_catalog: bool) -> Result<Self, Error> {
        let _measure = super::profiling::measure("load");
        let history = read::<LoadFields>(options, "options")?.history.unwrap_or(0) as usize;
        let options = LoadOptions { catalog: has_catalog.then(|| catalog.0.clone()), history };
        World::load_blob(read_bytes(blob, "blob")?.into(), options).map(Self::from)
    }

    pub fn save(&self) -> Result<Vec<u8>, Error> {
        Ok(self.world()?.save())
    }

    pub fn digest(&self) -> Result<String, Error> {
        Ok(self.world()?.digest())
    }
}

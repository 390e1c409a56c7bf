use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::{WorldHandle, object, read, read_ids, write};
use crate::Error;
use crate::analysis::{self, RaidTarget};
use crate::world::PieceId;

#[derive(serde::Deserialize)]
struct BaseFields {
    gap: Option<f64>,
}

fn optional_ids(ids: &JsValue) -> Result<Option<Vec<PieceId>>, Error> {
    (!ids.is_undefined()).then(|| read_ids(ids, "ids")).transpose()
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    #[wasm_bindgen(js_name = billOfMaterials)]
    pub fn bill_of_materials(&self, ids: &JsValue) -> Result<JsValue, Error> {
        let ids = optional_ids(ids)?;
        Ok(write(&analysis::bill_of_materials(&*self.world()?, ids.as_deref())?))
    }

    #[wasm_bindgen(js_name = findBases)]
    pub fn find_bases(&self, options: &JsValue) -> Result<JsValue, Error> {
        let BaseFields { gap } = read(options, "options")?;
        Ok(write(&analysis::find_bases(&*self.world()?, gap)?))
    }

    #[wasm_bindgen(js_name = withoutOpenDoors)]
    pub fn without_open_doors(&self) -> Result<Self, Error> {
        Ok(analysis::without_open_doors(&*self.world()?).into())
    }

    #[wasm_bindgen(js_name = findRooms)]
    pub fn find_rooms(&self, ids: &JsValue) -> Result<JsValue, Error> {
        let ids = optional_ids(ids)?;
        Ok(write(&analysis::find_rooms(&*self.world()?, ids.as_deref())?))
    }

    #[wasm_bindgen(js_name = findWeakPoints)]
    pub fn find_weak_points(&self, options: &JsValue) -> Result<JsValue, Error> {
        let options = read(options, "options")?;
        Ok(write(&analysis::find_weak_points(&*self.world()?, &options)?))
    }

    #[wasm_bindgen(js_name = planRaid)]
    pub fn plan_raid(&self, target: &JsValue, options: &JsValue) -> Result<JsValue, Error> {
        let _measure = super::profiling::measure("raid");
        let target = if target.is_object() {
            RaidTarget::Point(read(target, "target")?)
        } else {
            RaidTarget::Piece(read(target, "target")?)
        };
        let options = read(options, "options")?;
        Ok(write(&analysis::plan_raid(&*self.world()?, target, &options)?))
    }

    #[wasm_bindgen(js_name = guessItems)]
    pub fn guess_items(&self) -> Result<Array, Error> {
        let guesses = analysis::guess_items(&*self.world()?);
        Ok(guesses
            .iter()
            .map(|it| object(&[("item", write(&it.item)), ("confidence", it.confidence.into())]))
            .collect())
    }
}

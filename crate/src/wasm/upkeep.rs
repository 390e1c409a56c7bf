//! Looking into a server's save, and looking after it.

use wasm_bindgen::prelude::*;

use super::reading::field;
use super::{WorldHandle, object, read, read_bytes, read_files, read_ids, write};
use crate::Error;
use crate::formats::{self, GameMap, NamedFile, Picture};

fn read_file(file: &JsValue) -> Result<NamedFile, Error> {
    let path: String = read(&field(file, "path"), "file.path")?;
    Ok(NamedFile::new(path, read_bytes(&field(file, "bytes"), "file.bytes")?))
}

#[wasm_bindgen(js_name = readGroups)]
pub fn read_groups(file: &JsValue) -> Result<JsValue, Error> {
    Ok(write(&formats::read_groups(&read_file(file)?)?))
}

#[wasm_bindgen(js_name = readVehicles)]
pub fn read_vehicles(file: &JsValue) -> Result<JsValue, Error> {
    Ok(write(&formats::read_vehicles(&read_file(file)?)?))
}

#[wasm_bindgen(js_name = readKeepList)]
pub fn read_keep_list(file: &JsValue) -> Result<JsValue, Error> {
    Ok(write(&formats::read_keep_list(&read_file(file)?)?))
}

/// `pixels` and `widths` have an entry for each decoded picture.
#[wasm_bindgen(js_name = readMap)]
pub fn read_map(files: &JsValue, pixels: &JsValue, widths: &[u32], name: Option<String>) -> Result<JsValue, Error> {
    let pictures = read_files(pixels, "pictures")?.into_iter().zip(widths);
    let pictures: Vec<_> = pictures.map(|(pixels, &width)| Picture { pixels, width }).collect();
    let GameMap { name, size, terrain, image, frame, problems } =
        formats::read_map(&read_files(files, "files")?, &pictures, name.as_deref())?;
    Ok(object(&[
        ("name", name.into()),
        ("size", size.into()),
        ("terrain", super::terrain::write_terrain(&terrain)),
        ("image", write(&image)),
        ("frame", write(&frame)),
        ("problems", write(&problems)),
    ]))
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    pub fn summarize(&self) -> Result<JsValue, Error> {
        Ok(write(&formats::summarize(&*self.world()?)))
    }

    #[wasm_bindgen(js_name = forecastDecay)]
    pub fn forecast_decay(&self) -> Result<JsValue, Error> {
        Ok(write(&formats::forecast_decay(&*self.world()?)))
    }

    #[wasm_bindgen(js_name = selectForPruning)]
    pub fn select_for_pruning(&self, filter: &JsValue) -> Result<JsValue, Error> {
        let filter = read(filter, "filter")?;
        Ok(write(&formats::select_for_pruning(&*self.world()?, &filter)?))
    }

    pub fn prune(&self, ids: &JsValue) -> Result<(), Error> {
        let ids = read_ids(ids, "ids")?;
        formats::prune(&mut *self.world_mut()?, &ids)
    }

    #[wasm_bindgen(js_name = lookInside)]
    pub fn look_inside(&self, options: &JsValue) -> Result<JsValue, Error> {
        let options = read(options, "options")?;
        Ok(write(&formats::look_inside(&*self.world()?, &options)?))
    }

    #[wasm_bindgen(js_name = countContents)]
    pub fn count_contents(&self) -> Result<JsValue, Error> {
        Ok(write(&formats::count_contents(&*self.world()?)))
    }

    #[wasm_bindgen(js_name = searchWorld)]
    pub fn search_world(&self, search: &JsValue) -> Result<JsValue, Error> {
        let search = read(search, "search")?;
        Ok(write(&formats::search_world(&*self.world()?, &search)?))
    }

    #[wasm_bindgen(js_name = surveyBases)]
    pub fn survey_bases(&self, gap: &JsValue) -> Result<JsValue, Error> {
        let gap = read(gap, "options.gap")?;
        Ok(write(&formats::survey_bases(&*self.world()?, gap)?))
    }

    #[wasm_bindgen(js_name = cleanUp)]
    pub fn clean_up(&self, options: &JsValue) -> Result<JsValue, Error> {
        let options = read(options, "options")?;
        Ok(write(&formats::clean_up(&mut *self.world_mut()?, &options)?))
    }

    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&self, options: &JsValue) -> Result<JsValue, Error> {
        let options = read(options, "options")?;
        Ok(write(&formats::hand_over(&mut *self.world_mut()?, &options)?))
    }

    #[wasm_bindgen(js_name = diffFrom)]
    pub fn diff_from(&self, old: &Self) -> Result<JsValue, Error> {
        Ok(write(&formats::diff_worlds(&*old.world()?, &*self.world()?)?))
    }

    #[wasm_bindgen(js_name = copyFrom)]
    pub fn copy_from(&self, from: &Self, options: &JsValue) -> Result<JsValue, Error> {
        let options = read(options, "options")?;
        // A fork, since the two can be one world.
        let from = from.world()?.fork();
        Ok(write(&formats::copy_base(&from, &mut *self.world_mut()?, &options)?))
    }
}

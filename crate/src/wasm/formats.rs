//! Game saves, region files, configs and upkeep.

use js_sys::{Array, Uint8Array};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{Bytes, CatalogHandle, WorldHandle, object, read, read_bytes, read_files, read_ids, world_options, write};
use crate::formats::{self, Difficulty, Export, GameSave, Import, Losses, NamedFile, ReadOptions, WriteOptions};
use crate::{Error, validate};

#[derive(Default, Deserialize)]
#[serde(default)]
struct SaveFields {
    structures: Option<Bytes>,
    barricades: Option<Bytes>,
}

impl SaveFields {
    fn files(&self) -> GameSave<&[u8]> {
        let [structures, barricades] = [&self.structures, &self.barricades].map(|file| Some(&file.as_ref()?.0[..]));
        GameSave { structures, barricades }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WriteFields {
    lossy: bool,
    drop_pieces: bool,
    version: Option<String>,
    now: Option<f64>,
}

impl WriteFields {
    fn losses(&self) -> Losses {
        Losses { lossy: self.lossy, drop_pieces: self.drop_pieces }
    }
}

fn read_options<'a>(options: &JsValue, catalog: &CatalogHandle, recover: &JsValue) -> Result<ReadOptions<'a>, Error> {
    let defaults = ReadOptions::default();
    let recover = read::<Option<bool>>(recover, "options.recover")?.unwrap_or(false);
    Ok(ReadOptions { world: world_options(options, catalog, defaults.world)?, recover, ..defaults })
}

fn write_import(Import { world, report }: Import) -> JsValue {
    object(&[("world", WorldHandle::from(world).into()), ("report", write(&report))])
}

fn write_export<Files>(export: &Export<Files>, files: JsValue) -> JsValue {
    object(&[("files", files), ("losses", write(&export.losses)), ("warnings", write(&export.warnings))])
}

fn write_bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

#[wasm_bindgen(js_name = readGameSave)]
pub fn read_game_save(
    files: &JsValue,
    options: &JsValue,
    catalog: &CatalogHandle,
    recover: &JsValue,
    backup: &JsValue,
) -> Result<JsValue, Error> {
    let (files, backup) = (read::<SaveFields>(files, "files")?, read::<SaveFields>(backup, "options.backup")?);
    let options = ReadOptions { backup: backup.files(), ..read_options(options, catalog, recover)? };
    formats::read_game_save(files.files(), options).map(write_import)
}

#[wasm_bindgen(js_name = readRegionFiles)]
pub fn read_region_files(
    files: &JsValue,
    options: &JsValue,
    catalog: &CatalogHandle,
    recover: &JsValue,
) -> Result<JsValue, Error> {
    formats::read_region_files(&read_files(files, "files")?, read_options(options, catalog, recover)?).map(write_import)
}

#[wasm_bindgen(js_name = readGameConfig)]
pub fn read_game_config(path: &JsValue, bytes: &JsValue, mode: &JsValue) -> Result<JsValue, Error> {
    let file = NamedFile::new(read::<String>(path, "file.path")?, read_bytes(bytes, "file.bytes")?);
    let difficulty = Difficulty::from_name(&read::<String>(mode, "mode")?);
    let difficulty = difficulty.ok_or_else(|| Error::invalid("mode must be \"Easy\", \"Normal\" or \"Hard\""))?;
    Ok(write(&formats::read_game_config(&file, difficulty)?))
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    /// The core reads no clock, so the package passes `today`.
    #[wasm_bindgen(js_name = writeGameSave)]
    pub fn write_game_save(&self, options: &JsValue, today: f64) -> Result<JsValue, Error> {
        let fields: WriteFields = read(options, "options")?;
        let upgrade = match fields.version.as_deref() {
            None | Some("same") => false,
            Some("latest") => true,
            Some(_) => return Err(Error::invalid("options.version must be \"same\" or \"latest\"")),
        };
        let now =
            validate::between("options.now, in Unix seconds,", fields.now.unwrap_or(today), 0.0, u32::MAX.into())?;
        let options = WriteOptions { losses: fields.losses(), upgrade, now: now as u32 };
        let export = formats::write_game_save(&*self.world()?, options)?;
        let files = [("structures", &export.files.structures), ("barricades", &export.files.barricades)];
        let files: Vec<_> =
            files.iter().filter_map(|(name, bytes)| Some((*name, write_bytes(bytes.as_ref()?)))).collect();
        Ok(write_export(&export, object(&files)))
    }

    #[wasm_bindgen(js_name = writeRegionFiles)]
    pub fn write_region_files(&self, options: &JsValue) -> Result<JsValue, Error> {
        let fields: WriteFields = read(options, "options")?;
        if fields.version.is_some() || fields.now.is_some() {
            return Err(Error::invalid("options.version and options.now are only for a game save"));
        }
        let export = formats::write_region_files(&*self.world()?, fields.losses())?;
        let describe =
            |file: &NamedFile| object(&[("path", file.path.as_str().into()), ("bytes", write_bytes(&file.bytes))]);
        Ok(write_export(&export, export.files.iter().map(describe).collect::<Array>().into()))
    }

    #[wasm_bindgen(js_name = recordLosses)]
    pub fn record_losses(&self) -> Result<JsValue, Error> {
        Ok(write(&formats::record_losses(&*self.world()?)))
    }

    pub fn summarize(&self) -> Result<JsValue, Error> {
        Ok(write(&formats::summarize(&*self.world()?)))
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
}

//! Game saves, region files and configs.

use js_sys::{Array, Uint8Array};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{Bytes, CatalogHandle, WorldHandle, object, read, read_bytes, read_files, world_options, write};
use crate::formats::{
    self, Difficulty, Export, GameSave, Import, Losses, NamedFile, ReadOptions, ServerFiles, ServerOptions,
    WriteOptions,
};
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

/// Reads files into a world that is made with these options.
fn import<'a>(
    options: &JsValue,
    catalog: &CatalogHandle,
    recover: &JsValue,
    read_world: impl FnOnce(ReadOptions<'a>) -> Result<Import, Error>,
) -> Result<JsValue, Error> {
    let defaults = ReadOptions::default();
    let recover = read::<Option<bool>>(recover, "options.recover")?.unwrap_or(false);
    let (world, rest) = world_options(options, catalog, defaults.world)?;
    let Import { mut world, report } = read_world(ReadOptions { world, recover, ..defaults })?;
    rest.give_to(&mut world)?;
    Ok(object(&[("world", WorldHandle::from(world).into()), ("report", write(&report))]))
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
    let _measure = super::profiling::measure("import");
    let (files, backup) = (read::<SaveFields>(files, "files")?, read::<SaveFields>(backup, "options.backup")?);
    import(options, catalog, recover, |options| {
        formats::read_game_save(files.files(), ReadOptions { backup: backup.files(), ..options })
    })
}

#[wasm_bindgen(js_name = readRegionFiles)]
pub fn read_region_files(
    files: &JsValue,
    options: &JsValue,
    catalog: &CatalogHandle,
    recover: &JsValue,
) -> Result<JsValue, Error> {
    let _measure = super::profiling::measure("import");
    let files = read_files(files, "files")?;
    import(options, catalog, recover, |options| formats::read_region_files(&files, options))
}

#[wasm_bindgen(js_name = readGameConfig)]
pub fn read_game_config(path: &JsValue, bytes: &JsValue, mode: &JsValue) -> Result<JsValue, Error> {
    let file = NamedFile::new(read::<String>(path, "file.path")?, read_bytes(bytes, "file.bytes")?);
    Ok(write(&formats::read_game_config(&file, difficulty(&read::<String>(mode, "mode")?)?)?))
}

fn difficulty(mode: &str) -> Result<Difficulty, Error> {
    Difficulty::from_name(mode).ok_or_else(|| Error::invalid("mode must be \"Easy\", \"Normal\" or \"Hard\""))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ServerFields {
    save_folder: Option<String>,
    mode: Option<String>,
    any_name: bool,
}

/// `config` is a list of at most one file.
#[wasm_bindgen(js_name = readServerFiles)]
pub fn read_server_files(
    catalog: &CatalogHandle,
    files: &JsValue,
    options: &JsValue,
    config: &JsValue,
) -> Result<JsValue, Error> {
    let ServerFields { save_folder, mode, any_name } = read(options, "options")?;
    let (mode, config) = (mode.as_deref().map(difficulty).transpose()?, read_files(config, "options.config")?);
    let options = ServerOptions { save_folder: save_folder.as_deref(), mode, config: config.first(), any_name };
    let ServerFiles { catalog, rules, config, problems } =
        formats::read_server_files(&catalog.0, &read_files(files, "files")?, options)?;
    let catalog = CatalogHandle(catalog).into();
    Ok(object(&[
        ("catalog", catalog),
        ("rules", write(&rules)),
        ("config", write(&config)),
        ("problems", write(&problems)),
    ]))
}

#[wasm_bindgen(js_name = findLiveSave)]
pub fn find_live_save(folders: &JsValue, files: &JsValue) -> Result<Option<usize>, Error> {
    let folders: Vec<String> = read(folders, "folders")?;
    let folders: Vec<_> = folders.iter().map(String::as_str).collect();
    Ok(formats::find_live_save(&folders, &read_files(files, "files")?))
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
}

#[wasm_bindgen(js_class = CatalogHandle)]
impl CatalogHandle {
    #[wasm_bindgen(js_name = withItemFiles)]
    pub fn with_item_files(&self, files: &JsValue) -> Result<JsValue, Error> {
        let (catalog, problems) = formats::read_item_files(&self.0, &read_files(files, "files")?);
        Ok(object(&[("catalog", Self(catalog).into()), ("problems", write(&problems))]))
    }
}

//! Reading and writing files: the world blob, Unturned's saves, region files, item files and server configs.

pub(crate) mod blob;
mod bytes;
mod config;
mod export;
mod folder;
mod game;
mod import;
mod items;
mod percent;
mod records;
mod regions;
mod report;
mod server;
mod sniff;
mod text;
mod upkeep;

pub use blob::LoadOptions;
pub use config::read_game_config;
pub use export::{Export, Loss, LossOption, Losses};
pub use folder::{Difficulty, find_live_save};
pub use game::{GameSave, ReadOptions, WriteOptions, read_game_save, write_game_save};
pub use items::read_item_files;
pub use records::record_losses;
pub use regions::{read_region_files, write_region_files};
pub use report::{FileDamage, FileReport, Import, ImportReport};
pub use server::{ServerFiles, ServerOptions, read_server_files};
pub use upkeep::{
    Area, DecayForecast, ItemCount, OwnerCount, PruneFilter, Pruning, SaveInfo, Summary, forecast_decay, prune,
    select_for_pruning, summarize,
};

use crate::Problem;

/// A file's bytes, and the path by which messages call it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFile {
    /// With either kind of slash.
    pub path: String,
    /// The whole file.
    pub bytes: Vec<u8>,
}

impl NamedFile {
    /// A file from its path and contents.
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    fn problem(&self, message: String) -> Problem {
        Problem { path: Some(self.path.clone()), ..Problem::new(message) }
    }

    fn folder_and_name(&self) -> (&str, &str) {
        self.path.rsplit_once(['/', '\\']).unwrap_or(("", &self.path))
    }
}

//! Reading and writing files: the world blob, Unturned's saves, region files, item files and server configs.

pub(crate) mod blob;
mod bytes;
mod config;
mod export;
mod game;
mod import;
mod items;
mod regions;
mod report;
mod sniff;
mod text;
mod upkeep;

pub use blob::LoadOptions;
pub use config::{Difficulty, read_game_config};
pub use export::{Export, Loss, LossOption, Losses, record_losses};
pub use game::{GameSave, ReadOptions, WriteOptions, read_game_save, write_game_save};
pub use items::read_item_files;
pub use regions::{read_region_files, write_region_files};
pub use report::{FileDamage, FileReport, Import, ImportReport};
pub use upkeep::{
    Area, ItemCount, OwnerCount, PruneFilter, Pruning, SaveInfo, Summary, prune, select_for_pruning, summarize,
};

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

    fn folder_and_name(&self) -> (&str, &str) {
        self.path.rsplit_once(['/', '\\']).unwrap_or(("", &self.path))
    }
}

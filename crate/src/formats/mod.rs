//! Reading and writing files: the world blob, Unturned's saves, region files, item files and server configs.

pub(crate) mod blob;
mod bytes;
mod game;
mod import;
mod items;
mod regions;
mod report;
mod sniff;
mod text;

pub use blob::LoadOptions;
pub use game::{GameSave, ReadOptions, read_game_save};
pub use items::read_item_files;
pub use report::{FileReport, Import, ImportReport};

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

//! The real files, which are kept outside the project.

use std::path::PathBuf;

use basewright::formats::{GameSave, Import, ReadOptions, read_game_save};

pub fn data(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../shared/data").join(path)
}

pub struct RealSave {
    pub name: &'static str,
    pub structures: Vec<u8>,
    pub barricades: Vec<u8>,
}

impl RealSave {
    pub fn named(name: &'static str) -> Self {
        let folder = data(&format!("saves/{name}"));
        let read = |file| std::fs::read(folder.join(file)).unwrap();
        Self { name, structures: read("Structures.dat"), barricades: read("Barricades.dat") }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        ["current", "small-vanilla", "large-modded", "old-vanilla", "oldest", "empty"].into_iter().map(Self::named)
    }

    pub fn files(&self) -> GameSave<&[u8]> {
        GameSave { structures: Some(&self.structures), barricades: Some(&self.barricades) }
    }

    pub fn read(&self) -> Import {
        read_game_save(self.files(), ReadOptions::default()).unwrap()
    }
}

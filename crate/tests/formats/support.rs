//! The real files, which are kept outside the project.

use std::io::Write;
use std::path::PathBuf;

use basewright::formats::{GameSave, Import, ReadOptions, read_game_save};

/// `None`, with a notice, where the data is absent.
pub fn data(path: &str) -> Option<PathBuf> {
    let found = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../shared/data").join(path);
    if !found.exists() {
        // The test harness hides what `eprintln!` writes.
        _ = writeln!(std::io::stderr(), "SKIPPED: ../shared/data/{path} is absent");
    }
    found.exists().then_some(found)
}

pub struct RealSave {
    pub name: &'static str,
    pub structures: Vec<u8>,
    pub barricades: Vec<u8>,
}

impl RealSave {
    pub fn named(name: &'static str) -> Option<Self> {
        let folder = data(&format!("saves/{name}"))?;
        let read = |file| std::fs::read(folder.join(file)).unwrap();
        Some(Self { name, structures: read("Structures.dat"), barricades: read("Barricades.dat") })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        ["current", "small-vanilla", "large-modded", "old-vanilla", "oldest", "empty"]
            .into_iter()
            .filter_map(Self::named)
    }

    pub fn files(&self) -> GameSave<&[u8]> {
        GameSave { structures: Some(&self.structures), barricades: Some(&self.barricades) }
    }

    pub fn read(&self) -> Import {
        read_game_save(self.files(), ReadOptions::default()).unwrap()
    }
}

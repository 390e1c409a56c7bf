use std::path::{Path, PathBuf};

use crate::analysis::guess_items;
use crate::catalog::{Catalog, Construct};
use crate::formats::{GameSave, NamedFile, ReadOptions, read_game_save, read_item_files};
use crate::world::World;

fn files_in(folder: &Path) -> Vec<NamedFile> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match std::fs::read(&path) {
        Ok(bytes) => vec![NamedFile::new(path.to_string_lossy(), bytes)],
        Err(_) => files_in(&path),
    };
    paths.flat_map(read).collect()
}

fn open(folder: &Path, catalog: Catalog) -> World {
    let [structures, barricades] =
        ["Structures.dat", "Barricades.dat"].map(|it| std::fs::read(folder.join(it)).unwrap());
    let mut options = ReadOptions::default();
    options.world.catalog = catalog;
    read_game_save(GameSave { structures: Some(&structures), barricades: Some(&barricades) }, options).unwrap().world
}

fn as_roof(construct: Construct) -> Construct {
    match construct {
        Construct::Floor => Construct::Roof,
        Construct::FloorPoly => Construct::RoofPoly,
        other => other,
    }
}

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn with_the_catalog_hidden_real_saves_are_guessed_right() {
    for name in ["current", "small-vanilla", "large-modded", "old-vanilla"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/saves").join(name);
        let known = open(&folder, read_item_files(&Catalog::stock(), &files_in(&folder.join("Items"))).0);
        let mut hidden = open(&folder, Catalog::empty());
        let guesses = guess_items(&hidden);
        hidden.set_catalog(&Catalog::empty().with(guesses.iter().map(|guess| guess.item.clone())).unwrap()).unwrap();

        let constructs = known.pieces().zip(hidden.pieces()).map(|(a, b)| (a.item().construct, b.item().construct));
        let pairs: Vec<_> = constructs.filter(|(truth, _)| truth.is_some()).collect();
        let share = |same: fn(Construct) -> Construct| {
            pairs.iter().filter(|(truth, guess)| truth.map(same) == guess.map(same)).count() as f64 / pairs.len() as f64
        };
        let (as_one, apart) = (share(as_roof), share(|construct| construct));
        println!("{name}: {} known structures, {as_one:.4} as one, {apart:.4} apart", pairs.len());
        assert!(pairs.len() >= 500 && as_one >= 0.97 && apart >= 0.9, "{name}: {as_one} as one, {apart} apart");
    }
}

use basewright::formats::{GameSave, LoadOptions, ReadOptions, read_game_save};
use basewright::world::World;

use crate::support::RealSave;

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn every_save_survives_a_blob() {
    for save in RealSave::all() {
        let world = save.read().world;
        let blob = world.save();
        let loaded = World::load(&blob, LoadOptions::default()).unwrap();
        assert!(loaded.pieces().eq(world.pieces()), "{}", save.name);
        assert_eq!((loaded.digest(), loaded.provenance()), (world.digest(), world.provenance()), "{}", save.name);
        assert!(loaded.save() == blob, "{}", save.name);
    }
}

#[test]
#[cfg_attr(not(real_data), ignore = "../shared/data is absent")]
fn a_structure_takes_at_most_32_bytes_of_a_blob() {
    for save in RealSave::all().filter(|save| save.name != "empty") {
        let structures = GameSave { barricades: None, ..save.files() };
        let world = read_game_save(structures, ReadOptions::default()).unwrap().world;
        let bytes_each = world.save().len() as f64 / world.len() as f64;
        assert!(bytes_each <= 32.0, "{}: {bytes_each:.1} bytes a structure", save.name);
    }
}

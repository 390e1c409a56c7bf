//! The world blob, which share links, autosaves and a server's snapshots hold too.
#![no_main]

use basewright::formats::{GameSave, LoadOptions, ReadOptions, WriteOptions, read_game_save, write_game_save};
use basewright::world::World;
use basewright_fuzz::inputs::Inputs;
use basewright_fuzz::{ANY_LOSS, exercise, hut, seed};

libfuzzer_sys::fuzz_target!(init: seed("blob", seeds()), |bytes: &[u8]| {
    _ = World::load(bytes, LoadOptions::default());
    // With a wrong checksum, nothing would get as far as the body.
    let blob = [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    if let Ok(world) = World::load(&blob, LoadOptions::default()) {
        exercise(world);
    }
});

fn seeds() -> [Vec<u8>; 4] {
    let (mut landscaped, inputs) = (hut(), &mut Inputs(&[8; 64]));
    landscaped.set_terrain(inputs.terrain()).unwrap();
    landscaped.set_obstacles(vec![inputs.obstacle()]).unwrap();
    landscaped.set_zones(vec![inputs.zone()]).unwrap();

    let files = write_game_save(&hut(), WriteOptions { losses: ANY_LOSS, upgrade: true, now: 1 }).unwrap().files;
    let save = GameSave { structures: files.structures.as_deref(), barricades: files.barricades.as_deref() };
    let imported = read_game_save(save, ReadOptions::default()).unwrap().world;

    [World::default(), hut(), landscaped, imported].map(|world| {
        let blob = world.save();
        blob[..blob.len() - 4].to_vec()
    })
}

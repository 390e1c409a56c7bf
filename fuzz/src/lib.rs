//! What the targets share: a world to start from, seeds, and what must hold of any world that opens.

pub mod inputs;

use std::fs;
use std::path::Path;

use basewright::catalog::{Catalog, Construct, Item};
use basewright::formats::{self, InsideOptions, LoadOptions, Losses, Search, WriteOptions};
use basewright::glam::Vec3;
use basewright::grid::Ray;
use basewright::world::{Actor, DataPatch, Placement, Spawn, World, WorldOptions};

/// Lets a writer leave out whatever its format cannot hold.
pub const ANY_LOSS: Losses = Losses { lossy: true, drop_pieces: true };

/// Puts a target's first inputs into its corpus.
pub fn seed(target: &str, seeds: impl IntoIterator<Item = Vec<u8>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (index, bytes) in seeds.into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), bytes).unwrap();
    }
}

/// Ada's hut, with a door, a locker, a claim and a wall of a modded item.
pub fn hut() -> World {
    let panel = Item { key: "panel".into(), health: 90, construct: Some(Construct::Wall), ..Item::default() };
    let catalog = Catalog::stock().with([panel]).unwrap();
    let mut world = World::new(WorldOptions { catalog, history: 4, ..WorldOptions::default() }).unwrap();
    let ada = Actor { group: Some("9".into()), ..Actor::player("7") };
    world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), Some(&ada)).unwrap();
    let parts = ["pillar_maple"; 4].into_iter().chain(["doorway_maple", "window_maple", "panel", "door_maple"]);
    for item in parts.chain(["roof_maple"]) {
        let spot = world.spots(item, Vec3::Y * 4.0, 6.0).unwrap().remove(0);
        world.place(&spot, Some(&ada)).unwrap();
    }
    for (item, x) in [("locker", 0.0), ("claim", 20.0)] {
        let (position, owner) = (Vec3::new(x, 1.0, 0.0), Some(ada.owner()));
        world.spawn(&Spawn { item: item.into(), position, owner, ..Spawn::default() }).unwrap();
    }
    world.set_data(1, &DataPatch { tags: Some(vec!["home".into()]), ..DataPatch::default() }, None).unwrap();
    world
}

/// Panics unless the world survives `save` and `load`.
pub fn check_round_trip(world: &World) {
    let blob = world.save();
    let loaded = World::load(&blob, LoadOptions::default()).expect("a saved world loads");
    assert!(loaded.save() == blob, "a loaded world saves to the same bytes");
}

/// Asks all that a server's owner can ask of a save.
pub fn look_inside(world: &World) {
    formats::look_inside(world, &InsideOptions::default()).expect("every piece can be looked into");
    formats::count_contents(world);
    formats::survey_bases(world, None).expect("every world can be surveyed");
    let mut search = Search::default();
    search.text = Some("a".into());
    _ = formats::search_world(world, &search);
    let diff = formats::diff_worlds(world, world).expect("a world can be compared with itself");
    assert!(diff.changes.is_empty(), "a world doesn't differ from itself");
}

/// Does to a world from a file what the planner and the command line would.
pub fn exercise(mut world: World) {
    check_round_trip(&world);
    formats::summarize(&world);
    world.records().for_each(drop);
    _ = formats::write_region_files(&world, ANY_LOSS);
    _ = formats::write_game_save(&world, WriteOptions { losses: ANY_LOSS, upgrade: true, now: 1 });
    let some: Vec<_> = world.pieces().take(3).map(|piece| (piece.id, piece.position)).collect();
    for (id, position) in some {
        _ = world.raycast(&Ray { origin: position + Vec3::ONE, direction: Vec3::NEG_ONE }, f32::INFINITY);
        _ = world.spots("wall_maple", position, 8.0);
        _ = world.salvage(id, None);
    }
    _ = world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), None);
    _ = world.advance(1e9);
    check_round_trip(&world);
}

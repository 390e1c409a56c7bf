//! Whatever a world accepts must load again.

use basewright::formats::LoadOptions;
use basewright::glam::Vec3;
use basewright::world::*;
use basewright::{ErrorCode, limits};

fn is_too_large<T>(outcome: Outcome<T>) -> bool {
    matches!(outcome, Err(Failure::Error(error)) if error.code == ErrorCode::TooLarge)
}

fn extension(length: usize) -> DataPatch {
    DataPatch { extension: Some(Some("x".repeat(length))), ..DataPatch::default() }
}

#[test]
fn a_world_refuses_the_change_that_would_make_its_blob_too_large() {
    let mut world = World::new(WorldOptions { history: 1, ..WorldOptions::default() }).unwrap();
    let at = |index: u32| Vec3::new((index % 100) as f32 * 4.0, 0.0, (index / 100) as f32 * 4.0);
    (0..8600).for_each(|index| _ = world.spawn(&Placement::new("locker", at(index), 0.0).into()).unwrap());
    let refused = (1..=8600).find(|&id| is_too_large(world.set_data(id, &extension(65_000), None))).unwrap();
    assert_eq!(world.get(refused).unwrap().details().data.extension, None);

    let blob = world.save();
    assert!(blob.len() > limits::FILE_BYTES / 100 * 99);
    assert_eq!(World::load(&blob, LoadOptions::default()).unwrap().len(), 8600);
    let hills = || Terrain::Heightmap(Heightmap::new([0.0; 2], 1.0, 150, vec![0.0; 150 * 150]).unwrap().into());
    assert_eq!(world.set_terrain(hills()).unwrap_err().code, ErrorCode::TooLarge);

    // Room that is made can be used, and then no undo may take it again.
    world.transaction(|world| (1..=2).try_for_each(|id| world.set_data(id, &extension(1), None))).unwrap();
    world.set_terrain(hills()).unwrap();
    assert_eq!((world.undo().unwrap_err().code, world.can_undo()), (ErrorCode::TooLarge, true));
}

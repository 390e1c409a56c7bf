use basewright::glam::Vec3;
use basewright::world::{Placement, World, WorldOptions};

/// One floor, and a chain of roofs that winds back and forth above it: each link is the only path to the next.
fn chain(length: usize) -> World {
    let mut world = World::new(WorldOptions { history: 1, ..Default::default() }).unwrap();
    let (mut x, mut z, mut way) = (0, 0, 1);
    let mut cells = Vec::new();
    while cells.len() < length {
        cells.extend((0..400).map(|step| (x + way * step, z)));
        (x, z, way) = (x + way * 399, z + 2, -way);
        cells.push((x, z - 1));
    }
    for (index, (x, z)) in cells.into_iter().take(length).enumerate() {
        let item = if index == 0 { "floor_maple" } else { "roof_maple" };
        world.spawn(&Placement::new(item, Vec3::new(6.0 * x as f32, 0.0, 6.0 * z as f32), 0.0).into()).unwrap();
    }
    world
}

#[test]
fn a_hundred_thousand_pieces_fall_in_one_call_on_a_small_stack() {
    let fall = || {
        let mut world = chain(100_001);
        assert!(world.floating().is_empty());
        assert_eq!((world.remove(1).unwrap().len(), world.len()), (100_001, 0));
        assert!(world.undo().unwrap());
        assert_eq!((world.len(), world.floating()), (100_001, vec![]));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(fall).unwrap().join().unwrap();
}

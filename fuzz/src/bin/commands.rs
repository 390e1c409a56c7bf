//! Queries and commands with extreme numbers. None may panic or hang, and one that fails changes nothing.
#![no_main]

use std::sync::LazyLock;

use basewright::world::{Arrangement, SnapOptions, World, WorldOptions};
use basewright_fuzz::inputs::Inputs;
use basewright_fuzz::{check_round_trip, hut, seed};

static HUT: LazyLock<World> = LazyLock::new(hut);

libfuzzer_sys::fuzz_target!(init: seed("commands", (0..=255).map(|byte| vec![0, byte, 1, byte, 8, 8, 1])), |bytes: &[u8]| {
    let inputs = &mut Inputs(&bytes[..bytes.len().min(400)]);
    let mut options = WorldOptions { catalog: HUT.catalog().clone(), history: 4, ..WorldOptions::default() };
    if inputs.flag() {
        (options.bounds, options.time) = (inputs.bounds(), inputs.number());
    }
    let Ok(mut world) = World::from_records(HUT.records(), options) else { return };
    while !inputs.0.is_empty() {
        let before = world.digest();
        let has_changed = match inputs.byte() % 3 {
            0 => command(&mut world, inputs),
            1 => query(&mut world, inputs),
            _ => configure(&mut world, inputs),
        };
        assert!(has_changed || world.digest() == before, "a query or a failed call changed the world");
    }
    check_round_trip(&world);
});

fn command(world: &mut World, inputs: &mut Inputs) -> bool {
    let commands = inputs.list(|inputs| inputs.command(world));
    world.run(&commands, inputs.maybe(Inputs::actor).as_ref()).is_ok()
}

fn query(world: &mut World, inputs: &mut Inputs) -> bool {
    let by = inputs.maybe(Inputs::actor);
    match inputs.byte() % 10 {
        0 => _ = world.within(inputs.point(), inputs.single()),
        1 => _ = world.raycast(&inputs.ray(), inputs.single()),
        2 => {
            let options = SnapOptions { turn: inputs.number(), lift: inputs.single(), by: by.as_ref() };
            _ = world.snap(&inputs.item(world), &inputs.ray(), options);
        }
        3 => _ = world.spots(&inputs.item(world), inputs.point(), inputs.single()),
        4 => _ = world.fill(&inputs.placement(world), inputs.point()),
        5 => _ = world.pillars_for(&inputs.placement(world), &inputs.item(world)),
        6 => {
            let (about, mirror) = (inputs.point(), inputs.maybe(Inputs::number));
            let how = Arrangement { about, mirror, turn: inputs.number(), offset: inputs.point() };
            _ = world.arrange(&world.blueprint(&inputs.list(Inputs::id)), &how);
        }
        7 => _ = world.preview(&[inputs.command(world)], by.as_ref()),
        8 => {
            _ = (world.terrain().height(inputs.single(), inputs.single()), world.in_region([inputs.number() as i32; 2]))
        }
        _ => {
            let id = inputs.id();
            _ = (world.slots(id), world.links(id), world.connected(id), world.would_fall(&[id]));
        }
    }
    false
}

fn configure(world: &mut World, inputs: &mut Inputs) -> bool {
    match inputs.byte() % 8 {
        0 => world.set_rules(inputs.rules()).is_ok(),
        1 => world.set_terrain(inputs.terrain()).is_ok(),
        2 => world.set_obstacles(inputs.list(Inputs::obstacle)).is_ok(),
        3 => world.set_zones(inputs.list(Inputs::zone)).is_ok(),
        4 => inputs.catalog(world).is_some_and(|catalog| world.set_catalog(&catalog).is_ok()),
        5 => world.touch(&inputs.actor()).is_ok(),
        6 => world.undo() == Ok(true),
        _ => world.redo() == Ok(true),
    }
}

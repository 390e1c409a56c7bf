//! A game's own pieces, with any shape, corners, joins and slots. What a catalog takes can be built with and analysed.
#![no_main]

use basewright::analysis::{RaidOptions, RaidTarget, bill_of_materials, find_rooms, plan_raid};
use basewright::catalog::{Catalog, KitItem};
use basewright::world::{Placement, RuleExtras, SnapOptions, Spawn, World, WorldOptions};
use basewright_fuzz::inputs::Inputs;
use basewright_fuzz::{check_round_trip, seed};
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(init: seed("kits", (0..=255).map(|byte| vec![byte, 8, 1, 16, 1, byte, 8, 3, 16])), |bytes: &[u8]| {
    let inputs = &mut Inputs(&bytes[..bytes.len().min(400)]);
    let mut items = sound_kit();
    for _ in 0..inputs.byte() % 4 {
        change(&mut items[usize::from(inputs.byte() % 3)]["form"], inputs);
    }
    let Ok(items) = serde_json::from_value::<Vec<KitItem>>(items) else { return };
    let Ok(catalog) = Catalog::empty().with_extras(items.into_iter().map(Into::into)) else { return };
    let mut world = World::new(WorldOptions { catalog, history: 4, ..WorldOptions::default() }).unwrap();
    if inputs.flag() {
        let material = json!({ "max": 100, "min": 10, "vertical": 0.1, "horizontal": 0.3 });
        let extras: RuleExtras = serde_json::from_value(json!({ "stability": { "wood": material } })).unwrap();
        world.set_rules_with_extras(world.rules().clone(), extras).unwrap();
    }
    for item in ["slab", "panel", "panel", "door"] {
        build(&mut world, item, inputs);
    }
    while !inputs.0.is_empty() {
        play(&mut world, inputs);
    }
    check_round_trip(&world);
});

fn sound_kit() -> Value {
    let slab = json!({
        "solids": [{ "center": [0, 0, 0], "size": [2, 0.2, 2] }],
        "corners": [[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1]],
        "ground": 1,
    });
    let panel = json!({
        "solids": [{ "profile": [[-1, 0, 0], [1, 0, 0], [1, 2, 0], [-1, 2, 0]], "extrusion": [0, 0, 0.1] }],
        "corners": [[-1, 0, 0], [1, 0, 0], [1, 2, 0], [-1, 2, 0]],
        "slots": [{ "type": "door", "center": [0, 1, 0], "size": [1, 2] }],
    });
    let door = json!({
        "solids": [{ "center": [0, 1, 0], "size": [1, 2, 0.1] }],
        "opens": { "hinge": [-0.5, 0, 0], "angle": 1.5 },
    });
    json!([
        { "key": "slab", "health": 100, "material": "wood", "form": slab },
        { "key": "panel", "health": 100, "material": "wood", "form": panel },
        { "key": "door", "health": 50, "fits": "door", "form": door },
    ])
}

fn change(form: &mut Value, inputs: &mut Inputs) {
    let point = |it: &mut Inputs| json!([it.number(), it.number(), it.number()]);
    let (field, value) = match inputs.byte() % 8 {
        0 => ("solids", json!(inputs.list(|it| json!({ "center": point(it), "size": point(it), "yaw": it.number() })))),
        1 => ("solids", json!([{ "profile": inputs.list(point), "extrusion": point(inputs) }])),
        2 => ("corners", json!(inputs.list(|it| json!({ "at": point(it), "type": it.pick(&["grid", "pin"]) })))),
        3 => ("joins", json!(inputs.list(|it| it.list(|it| it.byte() % 5)))),
        4 => ("turn", json!(inputs.number())),
        5 => ("ground", json!(inputs.number())),
        6 => {
            let (center, size, yaws) = (point(inputs), [inputs.number(), inputs.number()], inputs.list(Inputs::number));
            ("slots", json!([{ "type": "door", "center": center, "size": size, "yaws": yaws }]))
        }
        _ => ("opens", json!({ "hinge": point(inputs), "axis": point(inputs), "angle": inputs.number() })),
    };
    form[field] = value;
}

fn build(world: &mut World, item: &str, inputs: &mut Inputs) {
    let near = inputs.point();
    let spots = world.spots(item, near, 4.0).unwrap_or_default();
    let spot = if spots.is_empty() { Placement::new(item, near, 0.0) } else { inputs.pick(&spots) };
    let verdict = world.check(&spot, None);
    assert_eq!(verdict.is_ok(), world.place(&spot, None).is_ok(), "check says what place does");
}

fn play(world: &mut World, inputs: &mut Inputs) {
    let item = inputs.pick(&["slab", "panel", "door"]);
    match inputs.byte() % 10 {
        0..=2 => build(world, item, inputs),
        3 => _ = world.spawn(&Spawn { item: item.into(), position: inputs.point(), ..Spawn::default() }),
        4 => _ = world.run(&[inputs.command(world)], None),
        5 => _ = world.snap(item, &inputs.ray(), SnapOptions { turn: inputs.number(), ..SnapOptions::default() }),
        6 => _ = (world.shelter_at(inputs.point()), world.stability(inputs.id()), world.undo()),
        7 => _ = world.fill(&inputs.placement(world), inputs.point()),
        8 => _ = (find_rooms(world, None), bill_of_materials(world, None)),
        _ => _ = plan_raid(world, RaidTarget::Piece(inputs.id()), &RaidOptions::default()),
    }
}

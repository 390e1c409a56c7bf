use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::js::evaluate;
use crate::scenes::{FLOOR, WALL, empty_world, house};

fn down(x: f64, z: f64) -> Value {
    json!({ "origin": [x, 20, z], "direction": [0, -1, 0] })
}

#[wasm_bindgen_test]
fn a_floor_snaps_to_its_neighbour() {
    let (world, ray) = (house(), down(5.2, 0.7));
    let snap = call!(world.snap("floor_maple", ray));
    assert_js!(snap, { "placement": { "item": "floor_maple", "position": [6, 0, 0] }, "verdict": { "ok": true } });
}

#[wasm_bindgen_test]
fn a_pillar_snaps_to_a_corner_and_can_be_placed_there() {
    let (world, ray) = (house(), down(2.5, -2.6));
    let placement = call!(world.snap("pillar_maple", ray)).get("placement");
    assert_js!(placement, { "position": [3, 2.125, -3] });
    assert_js!(call!(world.place(placement)), { "ok": true });
}

#[wasm_bindgen_test]
fn a_snap_says_why_it_would_be_refused() {
    let (world, ray) = (house(), down(0.2, -2.7));
    let snap = call!(world.snap("wall_maple", ray));
    assert_js!(snap, { "placement": { "position": [0, 2.125, -3] }, "verdict": { "reason": "missingPillar" } });
}

#[wasm_bindgen_test]
fn a_ray_into_the_sky_snaps_to_null() {
    let world = empty_world();
    assert!(call!(world.snap("floor_maple", { "origin": [0, 5, 0], "direction": [0, 1, 0] })).0.is_null());
}

#[wasm_bindgen_test]
fn a_door_fills_the_slot_of_a_doorway() {
    let world = house();
    let doorway = call!(world.run([{ "replace": { "id": WALL, "item": "doorway_maple" } }])).get("added").get(0);
    let snap = call!(world.snap("door_maple", { "origin": [0, 1.5, 0], "direction": [0, 0, 1] }));
    let placement = snap.get("placement");
    let door = call!(world.place(placement)).get("id");
    assert_js!(call!(world.slots(doorway)), [{ "kind": "door", "pieces": [door.json()] }]);
}

#[wasm_bindgen_test]
fn rays_go_in_and_hits_come_out_as_typed_arrays() {
    let (world, rays) = (house(), evaluate("Float32Array.of(1, 10, 1, 0, -1, 0, 50, 10, 1, 0, -1, 0)"));
    let hits = call!(world.raycastAll(rays, 50));
    assert_js!(hits, { "ids": [FLOOR, 0], "distances": [9.75, 10], "normals": [0, 1, 0, 0, 1, 0] });
}

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::scenes::{FLOOR, PILLARS, WALL, floor_at, house, house_with};

#[wasm_bindgen_test]
fn a_house_falls_with_its_floor() {
    let world = house();
    assert_js!(call!(world.damage(FLOOR, { "amount": 500 })), { "removed": [1, 2, 3, 4] });
    assert_js!(call!(world.size()), 0);
}

#[wasm_bindgen_test]
fn a_fall_can_be_foreseen_without_causing_it() {
    let world = house();
    assert_js!(call!(world.wouldFall([FLOOR])), [PILLARS[0], PILLARS[1], WALL]);
    assert_js!(call!(world.wouldFall([WALL])), []);
    assert_js!(call!(world.size()), 4);
}

#[wasm_bindgen_test]
fn a_second_floor_keeps_it_standing() {
    let world = house();
    call!(world.place({ "item": "floor_maple", "position": [0, 0, 6] }));
    assert_js!(call!(world.remove(FLOOR)), { "removed": [FLOOR] });
    assert_js!(call!(world.floating()), []);
}

#[wasm_bindgen_test]
fn with_the_vanilla_rules_it_floats_instead() {
    let world = house_with(json!({ "rules": { "preset": "vanilla" } }));
    assert_js!(call!(world.remove(FLOOR)), { "removed": [FLOOR] });
    assert_js!(call!(world.floating()), [PILLARS[0], PILLARS[1], WALL]);
}

#[wasm_bindgen_test]
fn furniture_goes_with_what_it_stands_on() {
    let (world, floor) = (house(), floor_at(12));
    call!(world.place(floor));
    call!(world.place({ "item": "crate_maple", "position": [12, 1, 0] }));
    assert_js!(call!(world.get(6)), { "kind": "barricade", "host": 5 });
    assert_js!(call!(world.remove(5)), { "removed": [5, 6] });
}

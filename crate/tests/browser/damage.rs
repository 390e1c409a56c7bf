//! Damage, repair, salvage and decay.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::scenes::{FLOOR, WALL, empty_world, house, house_with, player};

#[wasm_bindgen_test]
fn damage_takes_health() {
    let world = house();
    assert_js!(call!(world.damage(WALL, { "amount": 50, "times": 2 })), { "dealt": 100, "health": 300, "removed": [] });
    assert_js!(call!(world.get(WALL)), { "health": 300, "healthPercent": 75 });
}

#[wasm_bindgen_test]
fn armor_softens_a_hit_unless_it_is_ignored() {
    let world = house_with(json!({ "rules": { "armor": { "low": 0.5 } } }));
    assert_js!(call!(world.damage(WALL, { "amount": 100 })), { "dealt": 50 });
    assert_js!(call!(world.damage(WALL, { "amount": 100, "armor": false })), { "dealt": 100 });
}

#[wasm_bindgen_test]
fn a_destroyed_piece_cannot_be_hit_again() {
    let world = house();
    assert_js!(call!(world.damage(WALL, { "amount": 400 })), { "health": 0, "removed": [WALL] });
    assert_js!(call!(world.damage(WALL, { "amount": 1 })), { "ok": false, "reason": "notFound" });
}

#[wasm_bindgen_test]
fn a_blast_harms_only_what_is_in_its_radius() {
    let world = house();
    let blast = json!({ "center": [0, 3, 3.8], "radius": 1.5, "structureDamage": 100, "barricadeDamage": 100 });
    assert_js!(call!(world.explode(blast)), { "damaged": [WALL], "removed": [] });
    assert_js!(call!(world.get(FLOOR)), { "health": 500 });
}

#[wasm_bindgen_test]
fn repair_stops_at_full_health() {
    let world = house();
    call!(world.damage(WALL, { "amount": 100 }));
    assert_js!(call!(world.repair(WALL, { "amount": 30 })), { "ok": true, "healed": 30, "health": 330 });
    assert_js!(call!(world.repair(WALL, { "amount": 999 })), { "ok": true, "healed": 70, "health": 400 });
}

#[wasm_bindgen_test]
fn some_items_cannot_be_repaired() {
    let world = empty_world();
    call!(world.spawn({ "item": "barbedwire", "position": [0, 0, 0], "health": 10 }));
    assert_js!(call!(world.repair(1, { "amount": 5 })), { "ok": false, "reason": "unrepairable" });
}

#[wasm_bindgen_test]
fn only_the_owner_can_salvage() {
    let (world, ada, bob) = (house(), player("ada"), player("bob"));
    assert_js!(call!(world.salvage(WALL, bob)), { "ok": false, "reason": "notOwner" });
    assert_js!(call!(world.salvage(WALL, ada)), { "returns": [{ "item": "wall_maple", "count": 1 }], "removed": [WALL] });
}

#[wasm_bindgen_test]
fn an_unvisited_house_decays_and_then_goes() {
    let world = house_with(json!({ "rules": { "decay": { "after": 100, "over": 100, "scope": "all" } } }));
    assert_js!(call!(world.advance(150)), { "removed": [] });
    assert_js!(call!(world.get(FLOOR)), { "healthPercent": 50 });
    assert_js!(call!(world.advance(50)), { "removed": [1, 2, 3, 4] });
}

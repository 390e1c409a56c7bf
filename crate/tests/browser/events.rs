use wasm_bindgen_test::wasm_bindgen_test;

use crate::js::Js;
use crate::scenes::{FLOOR, WALL, floor_at, house, player};

/// Listens to a house while `act` runs. Each entry is a name, an event and an actor.
fn heard(names: &[&str], act: impl FnOnce(&Js)) -> Js {
    let world = house();
    let wanted = names.iter().fold(0, |bits, name| bits | call!(world.listen(name)).0.as_f64().unwrap() as i32);
    act(&world);
    let events = call!(world.takeEvents(wanted));
    assert_js!(call!(world.takeEvents(wanted)), []);
    events
}

#[wasm_bindgen_test]
fn a_new_piece_is_announced_with_who_placed_it() {
    let (floor, bob) = (floor_at(6), player("bob"));
    let events = heard(&["spawned"], |world| _ = call!(world.place(floor, bob)));
    assert_js!(events, [["spawned", { "piece": { "id": 5, "item": "floor_maple" } }, bob]]);
}

#[wasm_bindgen_test]
fn events_come_in_order_and_only_those_that_are_wanted() {
    let events = heard(&["repaired", "damaged"], |world| {
        call!(world.damage(WALL, { "amount": 30, "origin": "fire" }));
        call!(world.repair(WALL, { "amount": 10 }));
        call!(world.remove(WALL));
    });
    assert_js!(events, [
        ["damaged", { "id": WALL, "amount": 30, "origin": "fire" }, null],
        ["repaired", { "id": WALL, "amount": 10 }, null],
    ]);
}

#[wasm_bindgen_test]
fn each_removal_has_its_cause() {
    let events = heard(&["removed"], |world| _ = call!(world.damage(FLOOR, { "amount": 500 })));
    let removal =
        |id, cause| js!(["removed", { "piece": { "id": id }, "cause": cause, "pickedUp": false }, null]).json();
    assert_js!(events, [removal(1, "damage"), removal(2, "collapse"), removal(3, "collapse"), removal(4, "collapse")]);
}

#[wasm_bindgen_test]
fn a_transaction_is_one_change() {
    let floor = floor_at(6);
    let events = heard(&["changed"], |world| {
        call!(world.begin());
        call!(world.place(floor));
        call!(world.damage(FLOOR, { "amount": 1 }));
        call!(world.remove(WALL));
        call!(world.end(true, 0));
    });
    assert_js!(events, [["changed", { "added": [5], "updated": [FLOOR], "removed": [WALL] }, null]]);
    assert_js!(events.get(0).get(1).get("added").get("constructor").get("name"), "Uint32Array");
}

#[wasm_bindgen_test]
fn what_did_not_happen_is_not_announced() {
    let (taken, free) = (floor_at(0), floor_at(6));
    let events = heard(&["spawned", "changed"], |world| {
        call!(world.place(taken));
        call!(world.preview([{ "place": free }]));
        call!(world.begin());
        call!(world.place(free));
        call!(world.end(false, 0));
    });
    assert_js!(events, []);
}

#[wasm_bindgen_test]
fn owners_data_and_settings_are_announced() {
    let bob = player("bob");
    let events = heard(&["ownerChanged", "dataChanged", "reconfigured"], |world| {
        call!(world.setOwner(WALL, bob, "clan"));
        call!(world.setData(WALL, { "tags": ["front"] }));
        call!(world.setTerrain({ "height": 0.125 }, false));
    });
    assert_js!(events, [
        ["ownerChanged", { "id": WALL, "owner": bob, "group": "clan" }, null],
        ["dataChanged", { "id": WALL }, null],
        ["reconfigured", {}, null],
    ]);
}

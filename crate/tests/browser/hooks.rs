use wasm_bindgen_test::wasm_bindgen_test;

use crate::js::{Js, evaluate};
use crate::scenes::{WALL, floor_at, house, player};

/// A house with this hook, in whose source `world` is the house.
fn hooked(name: &str, source: &str) -> Js {
    let (world, make) = (house(), evaluate(&format!("(world) => {source}")));
    let hook = call!(make.call(null, world));
    call!(world.setHook(name, hook));
    world
}

#[wasm_bindgen_test]
fn a_message_is_a_veto_until_the_hook_is_taken_away() {
    let (world, floor, ada) =
        (hooked("place", "({ item }, by) => `No ${item}, ${by.id}.`"), floor_at(6), player("ada"));
    assert_js!(call!(world.place(floor, ada)), { "ok": false, "reason": "vetoed", "message": "No floor_maple, ada." });
    call!(world.setHook("place"));
    assert_js!(call!(world.place(floor, ada)), { "ok": true, "id": 5 });
}

#[wasm_bindgen_test]
fn a_hook_changes_the_request() {
    let world = hooked("damage", "(request) => { request.amount /= 4 }");
    assert_js!(call!(world.damage(WALL, { "amount": 100 })), { "dealt": 25 });
}

#[wasm_bindgen_test]
fn a_changed_request_still_meets_the_rules() {
    let (world, floor) = (hooked("place", "(request) => { request.position = [0, 0, 0] }"), floor_at(6));
    assert_js!(call!(world.place(floor)), { "ok": false, "reason": "occupied" });
}

#[wasm_bindgen_test]
fn a_hook_can_read_the_world() {
    let world = hooked("salvage", "({ id }) => `${world.get(id).item} of ${world.size()}`");
    assert_js!(call!(world.salvage(WALL)), { "message": "wall_maple of 4" });
}

#[wasm_bindgen_test]
fn a_hook_cannot_give_commands() {
    let world = hooked("salvage", "({ id }) => world.remove(id)");
    assert_js!(attempt!(world.salvage(WALL)).unwrap_err(), { "code": "busy" });
    assert_js!(call!(world.size()), 4);
}

#[wasm_bindgen_test]
fn what_a_hook_throws_reaches_the_caller_and_undoes_the_step() {
    let world = hooked("damage", "() => { throw world }");
    let commands = js!([{ "place": floor_at(6) }, { "damage": { "id": WALL, "damage": { "amount": 1 } } }]);
    assert_eq!(attempt!(world.run(commands)), Err(world.clone()));
    assert_js!(call!(world.size()), 4);
}

#[wasm_bindgen_test]
fn a_request_that_a_hook_spoilt_is_an_error() {
    let world = hooked("damage", "(request) => { request.amount = NaN }");
    assert_js!(attempt!(world.damage(WALL, { "amount": 1 })).unwrap_err(), {
        "code": "invalidArgument", "message": "after the hooks, request.amount must be a finite number, not NaN",
    });
}

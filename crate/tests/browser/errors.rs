use wasm_bindgen_test::wasm_bindgen_test;

use crate::js::{Js, evaluate};
use crate::scenes::{WALL, floor_at, house};

#[track_caller]
fn assert_throws(outcome: Result<Js, Js>, code: &str, words: &str) {
    let error = outcome.unwrap_err().json();
    assert!(error["code"] == code && error["message"].as_str().unwrap().contains(words), "{error}");
}

#[wasm_bindgen_test]
fn a_misspelt_field_is_named() {
    let world = house();
    assert_throws(
        attempt!(world.damage(WALL, { "amount": 1, "tmes": 2 })),
        "invalidArgument",
        "damage.tmes is not known",
    );
    assert_js!(call!(world.get(WALL)), { "health": 400 });
}

#[wasm_bindgen_test]
fn a_wrong_value_is_found_by_its_path() {
    let world = house();
    let outcome =
        attempt!(world.run([{ "place": floor_at(6) }, { "place": { "item": "a", "position": [0, "1", 0] } }]));
    assert_throws(outcome, "invalidArgument", "commands[1].place.position[1] must be a finite number, not \"1\"");
}

#[wasm_bindgen_test]
fn an_id_is_not_rounded_or_wrapped() {
    let world = house();
    for id in [4.5, -4.0, 4_294_967_300.0, f64::NAN] {
        assert_throws(attempt!(world.remove(id)), "invalidArgument", "id must be a whole number");
    }
}

#[wasm_bindgen_test]
fn an_unknown_item_is_an_error_and_no_refusal() {
    let world = house();
    assert_throws(attempt!(world.place({ "item": "throne", "position": [6, 0, 0] })), "unknownItem", "throne");
}

#[wasm_bindgen_test]
fn a_getter_that_throws_leaves_the_world_usable() {
    let (world, damage) = (house(), evaluate("{ get amount() { throw new Error() } }"));
    assert_throws(attempt!(world.damage(WALL, damage)), "invalidArgument", "damage could not be read");
    assert_js!(call!(world.damage(WALL, { "amount": 1 })), { "health": 399 });
}

#[wasm_bindgen_test]
fn data_past_the_limit_is_too_large() {
    let world = house();
    assert_js!(attempt!(world.setData(WALL, { "extension": "x".repeat(70_000) })).unwrap_err(), { "code": "tooLarge" });
}

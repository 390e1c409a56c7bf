//! The worlds and people that the tests start from.

use serde_json::{Value, json};

use crate::js::{Js, api, evaluate};

pub const FLOOR: i32 = 1;
pub const PILLARS: [i32; 2] = [2, 3];
pub const WALL: i32 = 4;

pub fn player(id: &str) -> Value {
    json!({ "type": "player", "id": id })
}

pub fn floor_at(x: i32) -> Value {
    json!({ "item": "floor_maple", "position": [x, 0, 0] })
}

pub fn stock() -> Js {
    let api = api();
    call!(api.CatalogHandle.stock())
}

/// Errors are made as the package makes them: with a code and a message.
pub fn world_with(options: Value) -> Js {
    let (api, catalog, make_error) = (api(), stock(), evaluate("(code, message) => ({ code, message })"));
    call!(api.setErrorMaker(make_error));
    call!(api.WorldHandle.create(options, catalog))
}

pub fn empty_world() -> Js {
    world_with(json!({}))
}

/// Ada's floor of 500 health, with two pillars and a wall of 400.
pub fn house_with(options: Value) -> Js {
    let (world, ada) = (world_with(options), player("ada"));
    let parts = [("floor", 0., 0., 0.), ("pillar", -3., 2.125, 3.), ("pillar", 3., 2.125, 3.), ("wall", 0., 2.125, 3.)];
    for (part, x, y, z) in parts {
        assert_js!(call!(world.place({ "item": format!("{part}_maple"), "position": [x, y, z] }, ada)), { "ok": true });
    }
    world
}

pub fn house() -> Js {
    house_with(json!({}))
}

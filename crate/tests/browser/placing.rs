use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::scenes::{FLOOR, WALL, empty_world, floor_at, house, house_with, player};

#[wasm_bindgen_test]
fn a_placed_piece_reads_back_as_plain_data() {
    let (world, floor, ada) = (empty_world(), floor_at(6), player("ada"));
    assert_eq!(call!(world.place(floor, ada)).json(), json!({ "ok": true, "id": 1 }));
    assert_js!(call!(world.get(1)), {
        "item": "floor_maple", "kind": "structure", "position": [6, 0, 0], "rotation": [0, 0, 0, 1],
        "owner": ada, "group": null, "health": 500, "healthPercent": 100,
    });
    assert!(call!(world.get(2)).0.is_undefined());
}

#[wasm_bindgen_test]
fn a_taken_place_is_refused_and_names_what_is_there() {
    let (world, floor) = (house(), floor_at(0));
    assert_js!(call!(world.place(floor)), { "ok": false, "reason": "occupied", "blockers": [FLOOR] });
    assert_js!(call!(world.size()), 4);
}

#[wasm_bindgen_test]
fn a_wall_needs_its_pillars() {
    let (world, wall) = (house(), json!({ "item": "wall_maple", "position": [0, 2.125, -3] }));
    assert_js!(call!(world.check(wall)), { "ok": false, "reason": "missingPillar" });
    for pillar in call!(world.pillarsFor(wall, "pillar_maple")).elements() {
        call!(world.place(pillar));
    }
    assert_js!(call!(world.place(wall)), { "ok": true, "id": 7 });
}

#[wasm_bindgen_test]
fn a_player_cannot_build_out_of_reach() {
    let (world, floor) = (empty_world(), floor_at(100));
    let placed = call!(world.place(floor, { "type": "player", "id": "ada", "position": [0, 0, 0] }));
    assert_js!(placed, { "ok": false, "reason": "outOfReach" });
}

#[wasm_bindgen_test]
fn a_claim_keeps_out_all_but_its_owner() {
    let (world, floor, ada, bob) = (house(), floor_at(6), player("ada"), player("bob"));
    call!(world.place({ "item": "claim", "position": [0, 1.37, 0] }, ada));
    assert_js!(call!(world.place(floor, bob)), { "ok": false, "reason": "claimed" });
    assert_js!(call!(world.place(floor, ada)), { "ok": true });
}

#[wasm_bindgen_test]
fn a_list_of_commands_happens_whole_or_not_at_all() {
    let world = house();
    assert_js!(call!(world.run([{ "place": floor_at(6) }, { "place": floor_at(0) }])), { "reason": "occupied" });
    assert_js!(call!(world.size()), 4);
    let batch = call!(world.run([{ "place": floor_at(6) }, { "remove": { "id": WALL } }]));
    assert_js!(batch, { "ok": true, "added": [5], "removed": [WALL], "skipped": [] });
}

#[wasm_bindgen_test]
fn a_step_is_undone_and_redone() {
    let world = house_with(json!({ "history": 5 }));
    assert_js!(call!(world.undo()), true);
    assert_js!(call!(world.ids()), [1, 2, 3]);
    assert_js!(call!(world.redo()), true);
    assert_js!(call!(world.get(WALL)), { "item": "wall_maple" });
    assert_js!(call!(world.canRedo()), false);
}

#[wasm_bindgen_test]
fn a_whole_piece_will_do_for_a_placement_and_an_actor_for_an_owner() {
    let (source, world) = (house(), empty_world());
    let piece = call!(source.get(FLOOR));
    assert_js!(call!(world.place(piece)), { "ok": true });
    call!(world.setOwner(1, { "type": "npc", "id": "bob", "group": "b", "position": [0, 0, 0] }));
    assert_eq!(call!(world.get(1)).get("owner").json(), json!({ "type": "npc", "id": "bob" }));
}

use wasm_bindgen_test::wasm_bindgen_test;

use crate::js::{Js, api};
use crate::scenes::{WALL, floor_at, house, stock};

fn load(blob: &Js) -> Result<Js, Js> {
    let (api, catalog) = (api(), stock());
    attempt!(api.WorldHandle.load(blob, {}, catalog, false))
}

#[wasm_bindgen_test]
fn a_world_comes_back_from_its_blob_and_goes_on() {
    let (world, floor) = (house(), floor_at(6));
    call!(world.damage(WALL, { "amount": 7 }));
    call!(world.setData(WALL, { "tags": ["ü"], "attributes": { "heat": 0.5 } }));
    let loaded = load(&call!(world.save())).unwrap();
    assert_eq!(call!(loaded.records()).json(), call!(world.records()).json());
    assert_eq!(call!(loaded.digest()), call!(world.digest()));
    assert_js!(call!(loaded.place(floor)), { "id": 5 });
}

#[wasm_bindgen_test]
fn a_blob_of_the_first_release_keeps_its_digest() {
    let golden: &[u8] = include_bytes!("../formats/golden/v1-built.bwld");
    let world = load(&js!(golden)).unwrap();
    assert_js!(call!(world.digest()), "2e78ebcd980d7e87");
}

#[wasm_bindgen_test]
fn an_array_buffer_will_do_for_a_blob() {
    let world = house();
    let loaded = load(&call!(world.save()).get("buffer")).unwrap();
    assert_js!(call!(loaded.size()), 4);
}

#[wasm_bindgen_test]
fn a_damaged_blob_is_told_from_another_file() {
    let world = house();
    let blob = call!(world.save());
    assert_js!(load(&call!(blob.slice(0, 40))).unwrap_err(), { "code": "corrupt" });
    assert_js!(load(&js!(b"Dear diary, today I built a wall.".as_slice())).unwrap_err(), { "code": "wrongFormat" });
}

#[wasm_bindgen_test]
fn records_survive_json() {
    let (api, world, catalog) = (api(), house(), stock());
    let records = call!(world.records()).json();
    let copy = call!(api.WorldHandle.fromRecords(records, {}, catalog));
    assert_js!(call!(copy.size()), 4);
    assert_eq!(call!(copy.records()).json(), records);
}

//! One scripted world, which must come out the same natively, in Chrome and in Firefox. The package's tests play the
//! same script in Node.

use basewright::grid::Ray;
use basewright::world::{Actor, Command, SnapOptions, World, WorldOptions};
use serde_json::{Value, from_value};

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn the_scripted_world_has_its_digest() {
    let script: Value = serde_json::from_str(include_str!("golden/script.json")).unwrap();
    let mut world = World::new(WorldOptions { seed: script["seed"].as_u64().unwrap(), ..Default::default() }).unwrap();
    let builder = Actor::player("builder");

    for step in script["snaps"].as_array().unwrap() {
        let (item, origin, direction, turn): (String, _, _, f64) = from_value(step.clone()).unwrap();
        let options = SnapOptions { turn, lift: 0.3, by: Some(&builder) };
        let snap = world.snap(&item, &Ray { origin, direction }, options).unwrap().unwrap();
        world.place(&snap.placement, Some(&builder)).unwrap();
    }
    let commands: Vec<Command> = from_value(script["commands"].clone()).unwrap();
    world.run(&commands, None).unwrap();

    assert_eq!(world.len() as u64, script["size"]);
    assert_eq!(world.digest(), script["digest"]);
}

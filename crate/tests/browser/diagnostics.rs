//! What shows in the console and in the profiler.

use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::js::{Js, api, evaluate, fresh_api};
use crate::scenes::{FLOOR, WALL, house, stock};

/// No input makes the real exports panic, so the tests add one that does.
#[wasm_bindgen(js_name = panicWith)]
pub fn panic_with(message: &str) {
    panic!("{message}");
}

#[wasm_bindgen_test]
async fn a_panic_reaches_the_console_with_its_message_and_place() {
    // The runner puts its own panic hook into the first instance, and leaves it to us to call the start function.
    let api = fresh_api().await;
    call!(api.reportPanics());
    let spy = evaluate(
        "(api) => {
            const [logged, { error }] = [[], console];
            console.error = (text) => logged.push(text);
            try { api.panicWith('the roof is on fire') } catch {}
            console.error = error;
            return logged.join();
        }",
    );
    let logged = call!(spy.call(null, api)).0.as_string().unwrap();
    assert!(logged.starts_with("Basewright panicked at ") && logged.contains("diagnostics.rs"), "{logged}");
    assert!(logged.ends_with("the roof is on fire"), "{logged}");
}

fn measures(is_on: bool, work: impl FnOnce()) -> Js {
    let (api, performance) = (api(), evaluate("performance"));
    call!(performance.clearMeasures());
    call!(api.setProfiling(is_on));
    work();
    call!(api.setProfiling(false));
    assert_js!(call!(performance.getEntriesByType("mark")), []);
    call!(performance.getEntriesByType("measure"))
}

#[wasm_bindgen_test]
fn a_load_is_measured_only_on_request() {
    let (api, world, catalog) = (api(), house(), stock());
    let blob = call!(world.save());
    let load = || _ = call!(api.WorldHandle.load(blob, {}, catalog, false));
    assert_js!(measures(false, load), []);
    assert_js!(measures(true, load), [{ "name": "basewright:load" }]);
}

#[wasm_bindgen_test]
fn a_collapse_is_measured_and_a_single_removal_is_not() {
    let world = house();
    assert_js!(measures(true, || _ = call!(world.remove(WALL))), []);
    assert_js!(measures(true, || _ = call!(world.remove(FLOOR))), [{ "name": "basewright:collapse" }]);
}

#[wasm_bindgen_test]
fn a_measure_spans_the_whole_command() {
    let slow = evaluate("() => { for (const start = performance.now(); performance.now() < start + 20; ); }");
    let world = house();
    call!(world.setHook("damage", slow));
    let entry = measures(true, || _ = call!(world.damage(FLOOR, { "amount": 500 }))).get(0);
    assert!(entry.get("duration").0.as_f64().unwrap() >= 19.0, "{}", entry.json());
}

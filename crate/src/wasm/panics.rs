use wasm_bindgen::prelude::*;

/// Runs when the module is loaded. Without it, all that JavaScript learns of a panic is "unreachable".
#[wasm_bindgen(start, js_name = reportPanics, skip_typescript)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&format!("Basewright {panic}").into())));
}

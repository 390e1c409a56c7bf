//! The API that JavaScript sees, in a browser: `wasm-pack test --headless --chrome crate`.
//!
//! The tests call the generated module by its JavaScript names, with JavaScript values, and name nothing of the Rust.
#![cfg(target_arch = "wasm32")]

#[macro_use]
mod js;

mod blobs;
mod collapse;
mod damage;
mod diagnostics;
mod errors;
mod events;
mod hooks;
mod placing;
mod scenes;
mod snapping;
mod sync;

// Links the exports in.
use basewright as _;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

//! `bindgen <wasm> <folder>`: the one job of `wasm-bindgen-cli` that a build needs, in a fraction of its compile time.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen <wasm> <folder>".into());
    };
    Ok(Bindgen::new().input_path(wasm).web(true)?.typescript(true).generate(folder)?)
}

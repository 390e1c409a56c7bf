//! Two switches for work in this repository. The published crate has no build script.

use std::path::Path;

const REAL_SAVES: &str = "../../shared/data/saves";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");

    // Set by .cargo/config.toml, which cannot turn a feature on by itself.
    if std::env::var_os("CARGO_CFG_BASEWRIGHT_WASM_PACK").is_some() {
        println!("cargo::rustc-cfg=feature=\"wasm\"");
        println!("cargo::rustc-cfg=feature=\"wasm-core\"");
    }

    // Without it, the tests of real saves are ignored. A missing path isn't watched: Cargo would rebuild every time.
    if Path::new(REAL_SAVES).exists() {
        println!("cargo::rerun-if-changed={REAL_SAVES}");
        println!("cargo::rustc-cfg=real_data");
    }
}

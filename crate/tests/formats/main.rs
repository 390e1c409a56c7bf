//! The file formats, through the crate's public API.
#![cfg(all(feature = "unturned", not(target_arch = "wasm32")))]

mod allocations;
mod blob;
mod mutations;
mod real_saves;
mod samples;
mod size;
mod support;

//! The file formats, through the crate's public API.
#![cfg(not(target_arch = "wasm32"))]

mod allocations;
mod blob;
mod mutations;
mod real_saves;
mod samples;
mod support;

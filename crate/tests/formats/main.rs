//! The file formats, through the crate's public API.

mod allocations;
mod blob;
mod mutations;
mod real_saves;
mod samples;
mod support;

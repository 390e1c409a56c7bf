//! The file formats, through the crate's public API.

mod real_saves;
mod support;

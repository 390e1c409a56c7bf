//! Reading and writing files: the world blob and, with the `unturned` feature, that game's saves, region files, item
//! files and server configs.

mod blob;
mod saving;

pub use blob::LoadOptions;

#[cfg(feature = "unturned")]
pub use crate::unturned::*;

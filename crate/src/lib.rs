//! A building system for survival games.

mod error;
pub mod formats;
pub mod limits;

pub use error::{Error, ErrorCode, Problem};

//! A building system for survival games.

pub mod catalog;
mod error;
pub mod formats;
pub mod limits;
mod validate;

pub use error::{Error, ErrorCode, Problem};

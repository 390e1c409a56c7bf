//! Putting pieces into the world. `check`, `snap` and `place` share one validator.

mod adding;
mod barricade;
mod kit;
mod kit_snap;
mod order;
mod relocating;
mod replacing;
mod request;
mod snap;
mod spot;
mod structure;
mod validator;

pub(super) use adding::{place, place_all, spawn};
pub(super) use relocating::relocate;
pub(super) use replacing::{in_place_of, replace};
pub(super) use request::rotation_from;
pub use request::{Placement, Skipped, Spawn};
pub(super) use snap::Snapper;
pub use snap::{Snap, SnapOptions};
pub(super) use spot::Spot;
pub(super) use structure::Structures;
pub(crate) use validator::Validator;

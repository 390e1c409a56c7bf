//! What a world and its pieces carry from an Unturned save, so that it can be written back unchanged.
//!
//! This is all that the core knows of that game. It is part of every build, because a blob must mean the same in all
//! of them. The game's files are read and written by the `unturned` feature.

mod angles;
mod fields;
mod provenance;
mod state;

pub use angles::StoredAngles;
pub use fields::GameFields;
pub(super) use fields::reread_angles;
pub use provenance::{Provenance, SourceFile};
pub(super) use state::hand_over;

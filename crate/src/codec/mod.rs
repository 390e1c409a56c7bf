//! Pieces and settings as bytes. The blob, the journal and the wire all use this one codec.
//!
//! The stored types are frozen, because postcard is positional. What is new goes into
//! [sections](crate::sections), mostly as a field of one of the three `extras!` structs.
//! Each `restore` checks what it gives back, or leaves that to [`Loader`](crate::world::Loader).

mod catalog;
mod items;
mod pieces;
mod provenance;
mod rows;
mod settings;
mod signatures;

pub(crate) use catalog::StoredCatalog;
pub(crate) use pieces::{PieceReader, PieceWriter};
pub(crate) use provenance::StoredProvenance;
pub(crate) use settings::{StoredCounters, StoredSettings, settings_sections, take_settings_sections};
pub(crate) use signatures::{MAGIC, name_of_file, wrong_format};

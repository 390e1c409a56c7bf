//! What can be built.

mod build;
mod definition;
mod extras;
mod guid;
mod ids;
mod item;
mod structure;
mod supply;
mod tables;

pub use build::{Build, Mount, SlotKind};
pub(crate) use definition::Definition;
pub use extras::ItemExtras;
pub use guid::Guid;
pub(crate) use ids::ItemId;
pub use item::{Drops, Item, Kind, Recipe, Tier};
pub use structure::{Cell, Construct, Shape};
pub use supply::{Supply, Weapon};
pub use tables::Catalog;
use tables::Tables;

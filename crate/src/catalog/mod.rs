//! What can be built.

mod build;
mod definition;
mod extras;
mod form;
mod form_checks;
mod guid;
mod ids;
mod item;
mod kit_checks;
pub(crate) mod stock;
mod stored;
mod structure;
mod supply;
mod tables;

pub(crate) use build::STOCK_CLAIM_RADIUS;
pub use build::{Build, Mount, SlotKind};
pub(crate) use definition::Definition;
pub use extras::{ItemExtras, KitItem};
pub use form::{Form, FormCorner, FormSlot, FormSolid, GRID_CORNER, Swing};
pub use guid::Guid;
pub(crate) use ids::ItemId;
pub use item::{Drops, Item, Kind, Recipe, Tier};
pub(crate) use stored::{Fields, StoredSupply, StoredWeapon};
pub use structure::{Cell, Construct, Shape};
pub use supply::{Supply, Weapon};
pub use tables::Catalog;
use tables::Tables;

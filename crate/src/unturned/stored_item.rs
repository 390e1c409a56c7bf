//! The items that barricades and trunks hold.

use serde::{Deserialize, Serialize};

use super::game::Stored;

/// An item in a storage, on a mannequin or in a trunk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct StoredItem {
    /// Its legacy id, which is all that a save has.
    pub id: u16,
    /// Known for what can be built, its ingredients, and what the item files define.
    pub name: Option<String>,
    /// The rounds in a magazine or a box. For most items it is 1.
    pub amount: u8,
    /// From 0 to 100.
    pub quality: u8,
}

impl From<&Stored<'_>> for StoredItem {
    fn from(&Stored { id, amount, quality, .. }: &Stored) -> Self {
        Self { id, name: None, amount, quality }
    }
}

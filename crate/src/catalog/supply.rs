use serde::{Deserialize, Serialize};

use super::{Guid, Recipe};
use crate::{Error, validate};

/// An ingredient: something that recipes name, but that cannot be placed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Supply {
    /// The name that recipes use.
    pub key: String,
    /// The name that players see.
    pub name: Option<String>,
    /// Its name in recent item files.
    pub guid: Option<Guid>,
    /// Its number in older item files.
    pub legacy_id: Option<u16>,
    /// How it is crafted. A raw supply has none.
    pub recipe: Option<Recipe>,
}

/// An explosive or a heavy gun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Weapon {
    /// The name that programs use. An item or supply of the same key has its recipe.
    pub key: String,
    /// The name that players see.
    pub name: String,
    /// The damage of one use to a structure, before armor.
    pub structure_damage: f64,
    /// The damage of one use to a barricade, before armor.
    pub barricade_damage: f64,
    /// The reach of its blast. A gun has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<f32>,
}

impl Weapon {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        validate::name("a weapon's key", &self.key)?;
        let numbers = [self.structure_damage, self.barricade_damage, self.radius.unwrap_or(0.0).into()];
        numbers
            .into_iter()
            .try_for_each(|number| validate::non_negative("a weapon's damage and radius", number).map(drop))
    }
}

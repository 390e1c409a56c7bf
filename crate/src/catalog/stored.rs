//! Items, supplies and weapons as postcard holds them, in blobs, messages and the packed stock catalog.

use serde::{Deserialize, Serialize};

use super::{Build, Construct, Drops, Guid, Item, Recipe, Shape, Supply, Tier, Weapon};
use crate::Error;
use crate::encoding::variant;

#[derive(Serialize, Deserialize)]
pub(crate) struct Fields<'a> {
    key: &'a str,
    health: u16,
    name: Option<&'a str>,
    guid: Option<[u8; 16]>,
    legacy_id: Option<u16>,
    construct: Option<u8>,
    shape: Option<u8>,
    build: Option<u8>,
    material: Option<&'a str>,
    tier: Option<u8>,
    flags: Vec<&'a str>,
    /// The inputs, and how many they make.
    recipe: Option<(Vec<(&'a str, u32)>, u32)>,
    can_be_damaged: Option<bool>,
    requires_pillars: Option<bool>,
    terrain_test_height: Option<f32>,
    radius: Option<f32>,
    offset: Option<f32>,
    effect: Option<&'a str>,
    salvage_item: Option<&'a str>,
    /// The item, and its lowest and highest count.
    drops: Option<(&'a str, u32, u32)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSupply {
    key: String,
    name: Option<String>,
    guid: Option<[u8; 16]>,
    legacy_id: Option<u16>,
    recipe: Option<Recipe>,
}

/// Its key, name, damage to structures and to barricades, and radius.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredWeapon(String, String, f64, f64, Option<f32>);

fn optional_variant<T>(number: Option<u8>, from_byte: fn(u8) -> Option<T>) -> Result<Option<T>, Error> {
    number.map(|number| variant(number, from_byte)).transpose()
}

impl<'a> Fields<'a> {
    pub fn of(item: &'a Item) -> Self {
        let inputs = |recipe: &'a Recipe| recipe.inputs.iter().map(|(key, &count)| (key.as_str(), count)).collect();
        Self {
            key: &item.key,
            health: item.health,
            name: item.name.as_deref(),
            guid: item.guid.map(|guid| guid.0),
            legacy_id: item.legacy_id,
            construct: item.construct.map(|construct| construct as u8),
            shape: item.shape.map(|shape| shape as u8),
            build: item.build.map(|build| build as u8),
            material: item.material.as_deref(),
            tier: item.tier.map(|tier| tier as u8),
            flags: item.flags.iter().map(String::as_str).collect(),
            recipe: item.recipe.as_ref().map(|recipe| (inputs(recipe), recipe.makes)),
            can_be_damaged: item.can_be_damaged,
            requires_pillars: item.requires_pillars,
            terrain_test_height: item.terrain_test_height,
            radius: item.radius,
            offset: item.offset,
            effect: item.effect.as_deref(),
            salvage_item: item.salvage_item.as_deref(),
            drops: item.drops.as_ref().map(|drops| (drops.item.as_str(), drops.min, drops.max)),
        }
    }

    pub fn restore(self) -> Result<Item, Error> {
        let recipe = self.recipe.map(|(inputs, makes)| {
            let mut recipe = Recipe { inputs: Default::default(), makes };
            inputs.into_iter().for_each(|(key, count)| _ = recipe.inputs.insert(key.into(), count));
            recipe
        });
        let item = Item {
            key: self.key.into(),
            health: self.health,
            name: self.name.map(Into::into),
            guid: self.guid.map(Guid),
            legacy_id: self.legacy_id,
            construct: optional_variant(self.construct, Construct::from_byte)?,
            shape: optional_variant(self.shape, Shape::from_byte)?,
            build: optional_variant(self.build, Build::from_byte)?,
            material: self.material.map(Into::into),
            tier: optional_variant(self.tier, Tier::from_byte)?,
            flags: self.flags.into_iter().map(Into::into).collect(),
            recipe,
            can_be_damaged: self.can_be_damaged,
            requires_pillars: self.requires_pillars,
            terrain_test_height: self.terrain_test_height,
            radius: self.radius,
            offset: self.offset,
            effect: self.effect.map(Into::into),
            salvage_item: self.salvage_item.map(Into::into),
            drops: self.drops.map(|(item, min, max)| Drops { item: item.into(), min, max }),
        };
        Ok(item)
    }
}

impl From<Supply> for StoredSupply {
    fn from(Supply { key, name, guid, legacy_id, recipe }: Supply) -> Self {
        Self { key, name, guid: guid.map(|guid| guid.0), legacy_id, recipe }
    }
}

impl From<StoredSupply> for Supply {
    fn from(StoredSupply { key, name, guid, legacy_id, recipe }: StoredSupply) -> Self {
        Self { key, name, guid: guid.map(Guid), legacy_id, recipe }
    }
}

impl From<Weapon> for StoredWeapon {
    fn from(Weapon { key, name, structure_damage, barricade_damage, radius }: Weapon) -> Self {
        Self(key, name, structure_damage, barricade_damage, radius)
    }
}

impl From<StoredWeapon> for Weapon {
    fn from(StoredWeapon(key, name, structure_damage, barricade_damage, radius): StoredWeapon) -> Self {
        Self { key, name, structure_damage, barricade_damage, radius }
    }
}

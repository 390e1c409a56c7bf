//! What can be built.

mod build;
mod guid;
mod ids;
mod item;
mod names;
mod structure;
mod supply;

use std::sync::{Arc, LazyLock};

pub use build::{Build, Mount, SlotKind};
pub use guid::Guid;
pub(crate) use ids::ItemId;
pub use item::{Drops, Item, Kind, Recipe, Tier};
pub(crate) use names::named_enum;
use rustc_hash::FxHashMap;
use serde::Deserialize;
pub use structure::{Cell, Construct, Shape};
pub use supply::{Supply, Weapon};

use crate::Error;

/// An immutable set of item definitions. Cloning one is cheap.
#[derive(Clone, Debug, Default)]
pub struct Catalog(Arc<Tables>);

#[derive(Clone, Debug, Default)]
struct Tables {
    items: Vec<Arc<Item>>,
    by_key: FxHashMap<String, usize>,
    by_guid: FxHashMap<Guid, usize>,
    by_legacy_id: FxHashMap<u16, usize>,
    supplies: Vec<Supply>,
    supply_by_key: FxHashMap<String, usize>,
    weapons: Vec<Weapon>,
}

static STOCK: LazyLock<Catalog> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Stock {
        items: Vec<Item>,
        supplies: Vec<Supply>,
        weapons: Vec<Weapon>,
    }
    let stock: Stock = serde_json::from_str(include_str!("stock.json")).expect("the stock catalog is valid JSON");
    let mut tables = Tables { weapons: stock.weapons, ..Tables::default() };
    stock.items.into_iter().for_each(|item| tables.add(Arc::new(item)));
    stock.supplies.into_iter().for_each(|supply| tables.add_supply(supply));
    Catalog(Arc::new(tables))
});

impl Catalog {
    /// The stock structures and barricades, with their ingredients and the weapons that raids use.
    pub fn stock() -> Self {
        STOCK.clone()
    }

    /// A catalog with nothing in it.
    pub fn empty() -> Self {
        Self::default()
    }

    /// This catalog and more items. A new item takes over its key, GUID and legacy id from an older one.
    pub fn with(&self, items: impl IntoIterator<Item = Item>) -> Result<Self, Error> {
        let mut tables = Tables::clone(&self.0);
        for item in items {
            item.validate()?;
            tables.add(Arc::new(item));
        }
        Ok(Self(Arc::new(tables)))
    }

    /// This catalog and more ingredients.
    #[must_use]
    pub fn with_supplies(&self, supplies: impl IntoIterator<Item = Supply>) -> Self {
        let mut tables = Tables::clone(&self.0);
        supplies.into_iter().for_each(|supply| tables.add_supply(supply));
        Self(Arc::new(tables))
    }

    /// Everything in both catalogs. Where they disagree, `newer` wins.
    #[must_use]
    pub fn merged(&self, newer: &Self) -> Self {
        let mut tables = Tables::clone(&self.0);
        newer.items().iter().cloned().for_each(|item| tables.add(item));
        newer.supplies().iter().cloned().for_each(|supply| tables.add_supply(supply));
        if !newer.weapons().is_empty() {
            tables.weapons = newer.weapons().to_vec();
        }
        Self(Arc::new(tables))
    }

    /// Finds an item by its key, or by its GUID written as text.
    pub fn get(&self, key_or_guid: &str) -> Option<&Arc<Item>> {
        self.index_of(key_or_guid).map(|index| &self.0.items[index])
    }

    /// Finds an item by its GUID.
    pub fn by_guid(&self, guid: Guid) -> Option<&Arc<Item>> {
        self.0.by_guid.get(&guid).map(|&index| &self.0.items[index])
    }

    /// Finds an item by its legacy id.
    pub fn by_legacy_id(&self, id: u16) -> Option<&Arc<Item>> {
        self.0.by_legacy_id.get(&id).map(|&index| &self.0.items[index])
    }

    /// Every item that can be placed.
    pub fn items(&self) -> &[Arc<Item>] {
        &self.0.items
    }

    /// Finds an ingredient by its key.
    pub fn supply(&self, key: &str) -> Option<&Supply> {
        self.0.supply_by_key.get(key).map(|&index| &self.0.supplies[index])
    }

    /// Every ingredient that is not itself an item.
    pub fn supplies(&self) -> &[Supply] {
        &self.0.supplies
    }

    /// The explosives and heavy guns.
    pub fn weapons(&self) -> &[Weapon] {
        &self.0.weapons
    }

    /// An item's place in [`Self::items`].
    pub(crate) fn index_of(&self, key_or_guid: &str) -> Option<usize> {
        self.0.by_key.get(key_or_guid).or_else(|| self.0.by_guid.get(&key_or_guid.parse().ok()?)).copied()
    }

    /// This catalog's definition of an item from another catalog, or of an unknown one.
    pub(crate) fn counterpart(&self, other: &Item) -> Option<&Arc<Item>> {
        // Mods reuse legacy ids, so one only counts where no GUID says otherwise.
        let by_legacy_id =
            || self.by_legacy_id(other.legacy_id?).filter(|found| found.guid.is_none() || other.guid.is_none());
        let by_key = self.get(&other.key);
        // A guess gives way to a true definition, which has another key.
        by_key.filter(|found| !found.is_guess()).or_else(|| self.by_guid(other.guid?)).or_else(by_legacy_id).or(by_key)
    }
}

impl Tables {
    fn add(&mut self, item: Arc<Item>) {
        let index = *self.by_key.entry(item.key.clone()).or_insert(self.items.len());
        if let Some(old) = self.items.get(index) {
            if let Some(guid) = old.guid.filter(|guid| self.by_guid.get(guid) == Some(&index)) {
                self.by_guid.remove(&guid);
            }
            if let Some(id) = old.legacy_id.filter(|id| self.by_legacy_id.get(id) == Some(&index)) {
                self.by_legacy_id.remove(&id);
            }
        }
        if let Some(guid) = item.guid {
            self.by_guid.insert(guid, index);
        }
        if let Some(id) = item.legacy_id {
            self.by_legacy_id.insert(id, index);
        }
        set_or_push(&mut self.items, index, item);
    }

    fn add_supply(&mut self, supply: Supply) {
        let index = *self.supply_by_key.entry(supply.key.clone()).or_insert(self.supplies.len());
        set_or_push(&mut self.supplies, index, supply);
    }
}

fn set_or_push<T>(list: &mut Vec<T>, index: usize, value: T) {
    match list.get_mut(index) {
        Some(old) => *old = value,
        None => list.push(value),
    }
}

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Definition, Guid, Item, ItemExtras, Recipe, Supply, Weapon};
use crate::Error;

/// An immutable set of item definitions. Cloning one is cheap.
///
/// ```
/// use basewright::catalog::{Catalog, Construct, Item};
///
/// let deck = Item { key: "deck".into(), health: 200, construct: Some(Construct::Floor), ..Item::default() };
/// let catalog = Catalog::empty().with([deck])?;
/// assert_eq!(catalog.get("deck").map(|item| item.health), Some(200));
/// # Ok::<(), basewright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalog(pub(super) Arc<Tables>);

#[derive(Clone, Debug, Default)]
pub(super) struct Tables {
    items: Vec<Arc<Item>>,
    /// One for each item.
    extras: Vec<Arc<ItemExtras>>,
    pub by_key: FxHashMap<String, usize>,
    pub by_guid: FxHashMap<Guid, usize>,
    pub by_legacy_id: FxHashMap<u16, usize>,
    supplies: Vec<Supply>,
    supply_by_key: FxHashMap<String, usize>,
    weapons: Vec<Weapon>,
    stored_bytes: Memo,
}

/// A number that is worked out once. Tables are copied in order to be changed, so a copy starts without it.
#[derive(Debug, Default)]
struct Memo(OnceLock<u64>);

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Catalog {
    /// A catalog with nothing in it.
    pub fn empty() -> Self {
        Self::default()
    }

    /// This catalog and more items. A new item takes over its key, GUID and legacy id from an older one.
    pub fn with(&self, items: impl IntoIterator<Item = Item>) -> Result<Self, Error> {
        self.with_definitions(items.into_iter().map(|item| Arc::new(item).into()))
    }

    /// Like [`Self::with`], for items that have extras.
    pub fn with_extras(&self, items: impl IntoIterator<Item = (Item, ItemExtras)>) -> Result<Self, Error> {
        self.with_definitions(items.into_iter().map(|(item, extras)| Definition::new(item, extras)))
    }

    pub(crate) fn with_definitions(&self, definitions: impl IntoIterator<Item = Definition>) -> Result<Self, Error> {
        let mut tables = Tables::clone(&self.0);
        for definition in definitions {
            definition.validate()?;
            tables.add(definition);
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

    /// This catalog and more weapons. A new one takes the place of an older one with its key.
    #[cfg(feature = "unturned")]
    pub(crate) fn with_weapons(&self, weapons: Vec<Weapon>) -> Self {
        let (mut tables, keys) = (Tables::clone(&self.0), weapons.iter().map(|weapon| &weapon.key));
        let keys: rustc_hash::FxHashSet<_> = keys.collect();
        tables.weapons.retain(|old| !keys.contains(&old.key));
        tables.weapons.extend(weapons);
        Self(Arc::new(tables))
    }

    /// Everything in both catalogs. Where they disagree, `newer` wins.
    #[must_use]
    pub fn merged(&self, newer: &Self) -> Self {
        let mut tables = Tables::clone(&self.0);
        newer.definitions().for_each(|definition| tables.add(definition));
        let index_of = |index: usize| tables.by_key[&newer.items()[index].key];
        tables.by_guid.extend(newer.0.by_guid.iter().map(|(&guid, &index)| (guid, index_of(index))));
        tables.by_legacy_id.extend(newer.0.by_legacy_id.iter().map(|(&id, &index)| (id, index_of(index))));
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

    /// The rest of the definition that [`Self::get`] finds.
    pub fn extras(&self, key_or_guid: &str) -> Option<&ItemExtras> {
        self.index_of(key_or_guid).map(|index| &*self.0.extras[index])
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

    pub(crate) fn definition_at(&self, index: usize) -> Definition {
        Definition { item: self.0.items[index].clone(), extras: self.0.extras[index].clone() }
    }

    pub(crate) fn definition(&self, key_or_guid: &str) -> Option<Definition> {
        self.index_of(key_or_guid).map(|index| self.definition_at(index))
    }

    pub(crate) fn definitions(&self) -> impl Iterator<Item = Definition> {
        (0..self.items().len()).map(|index| self.definition_at(index))
    }

    /// Whether the two are clones of one catalog.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The same items, with these ingredients and weapons alone.
    pub(crate) fn with_only(&self, supplies: Vec<Supply>, weapons: Vec<Weapon>) -> Self {
        let mut tables =
            Tables { weapons, supplies: Vec::new(), supply_by_key: Default::default(), ..Tables::clone(&self.0) };
        supplies.into_iter().for_each(|supply| tables.add_supply(supply));
        Self(Arc::new(tables))
    }

    /// At least the bytes that it takes in a blob.
    pub(crate) fn most_stored_bytes(&self) -> u64 {
        *self.0.stored_bytes.0.get_or_init(|| {
            // A definition is stored with the catalog, and again for each kind of piece that uses it.
            let items: usize = self.definitions().map(|definition| 3 * definition.most_stored_bytes()).sum();
            let recipe_bytes = |recipe: &Recipe| recipe.inputs.keys().map(|key| key.len() + 10).sum::<usize>();
            let supply_bytes = |supply: &Supply| {
                64 + supply.key.len()
                    + supply.name.as_ref().map_or(0, String::len)
                    + supply.recipe.as_ref().map_or(0, recipe_bytes)
            };
            let weapons: usize = self.weapons().iter().map(|weapon| 64 + weapon.key.len() + weapon.name.len()).sum();
            (items
                + self.supplies().iter().map(supply_bytes).sum::<usize>()
                + weapons
                + 24 * (self.0.by_guid.len() + self.0.by_legacy_id.len())) as u64
        })
    }

    /// This catalog's definition of an item from another catalog, or of an unknown one.
    pub(crate) fn counterpart(&self, other: &Item) -> Option<Definition> {
        // Mods reuse legacy ids, so one only counts where no GUID says otherwise.
        let by_legacy_id =
            || self.by_legacy_id(other.legacy_id?).filter(|found| found.guid.is_none() || other.guid.is_none());
        let by_key = self.get(&other.key);
        // A guess gives way to a true definition, which has another key.
        let found =
            by_key.filter(|found| !found.is_guess()).or_else(|| self.by_guid(other.guid?)).or_else(by_legacy_id);
        self.definition(&found.or(by_key)?.key)
    }
}

impl Tables {
    fn add(&mut self, Definition { item, extras }: Definition) {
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
        set_or_push(&mut self.extras, index, extras);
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

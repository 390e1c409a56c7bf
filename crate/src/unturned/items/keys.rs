//! Gives each file's item its key, and finds the keys of the items that it names.

use rustc_hash::FxHashSet;

use super::claims::{Claims, Holder};
use super::definition::Role;
use super::loading::Loaded;
use super::recipe::Blueprint;
use super::reference::Reference;
use crate::catalog::{Catalog, Item, ItemId, Recipe};

pub(super) struct Keys<'a> {
    claims: &'a Claims<'a>,
    /// Each file's item, with its key and the ids that it has kept. One that has lost them all is gone.
    pub items: Vec<Option<Item>>,
}

impl<'a> Keys<'a> {
    pub fn assign(catalog: &Catalog, files: &[Loaded], claims: &'a Claims<'a>) -> Self {
        let placeable = catalog.items().iter().filter(|item| !item.is_guess()).map(|item| &item.key);
        let mut taken: FxHashSet<_> = placeable.chain(catalog.supplies().iter().map(|it| &it.key)).cloned().collect();
        let keep = |(index, file): (usize, &Loaded)| {
            let mut item = Some(&file.definition).filter(|it| it.role == Role::Item)?.item.clone();
            let had_id = ItemId::of(&item).next().is_some();
            item.guid.take_if(|&mut guid| !claims.has(index, ItemId::Guid(guid)));
            item.legacy_id.take_if(|&mut id| !claims.has(index, ItemId::Legacy(id)));
            if had_id && ItemId::of(&item).next().is_none() {
                return None;
            }
            if let Some(old) = claims.predecessor(index) {
                let (guid, legacy_id) = (item.guid.or(old.guid), item.legacy_id.or(old.legacy_id));
                return Some(Item { key: old.key.clone(), guid, legacy_id, ..item });
            }
            item.key = free_key(&item, &taken);
            taken.insert(item.key.clone());
            Some(item)
        };
        Self { claims, items: files.iter().enumerate().map(keep).collect() }
    }

    pub fn key_of(&self, id: ItemId) -> Option<&str> {
        match self.claims.resolve(id)? {
            Holder::Known(item) => Some(&item.key),
            Holder::File(index) => Some(&self.items[index].as_ref()?.key),
        }
    }

    pub fn resolve(&self, reference: Reference, own_key: &str) -> String {
        match reference {
            Reference::This => own_key.into(),
            Reference::Other(id) => self.key_of(id).map_or_else(|| id.unknown().key, String::from),
        }
    }

    /// `None` for a blueprint that repairs the item or takes it apart.
    pub fn recipe(&self, blueprint: &Blueprint, own_key: &str) -> Option<Recipe> {
        let &(_, makes) = blueprint.outputs.iter().find(|(output, _)| self.resolve(*output, own_key) == own_key)?;
        let mut recipe = Recipe { inputs: Default::default(), makes: makes.max(1) };
        for &(input, amount) in &blueprint.inputs {
            let total = recipe.inputs.entry(self.resolve(input, own_key)).or_default();
            *total = total.saturating_add(amount);
        }
        (!recipe.inputs.is_empty() && !recipe.inputs.contains_key(own_key)).then_some(recipe)
    }
}

/// Names repeat from mod to mod.
fn free_key(item: &Item, taken: &FxHashSet<String>) -> String {
    let suffixes = [item.legacy_id.map(|id| id.to_string()), item.guid.map(|guid| guid.to_string())];
    let suffixed = suffixes.into_iter().flatten().map(|suffix| format!("{}_{suffix}", item.key));
    let mut keys = std::iter::once(item.key.clone()).chain(suffixed);
    keys.find(|key| !taken.contains(key)).unwrap_or_else(|| item.key.clone())
}

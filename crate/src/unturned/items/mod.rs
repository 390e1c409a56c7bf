//! The text files in which Unturned mods define their items.

mod armament;
mod claims;
mod definition;
mod keys;
mod loading;
mod recipe;
mod reference;
mod weapons;

use rustc_hash::FxHashSet;

use self::claims::Claims;
use self::definition::Definition;
use self::keys::Keys;
use self::loading::{Loaded, load};
use super::NamedFile;
use super::folder::Folder;
use crate::Problem;
use crate::catalog::{Catalog, Drops, Item, Recipe, Supply};

/// The catalog with the items that the files define. A bad file is reported, and doesn't stop the rest.
///
/// An item's key is its file's name in lower case, with a number after it if another item has that key. The paths
/// decide, as in the game, which file of a folder counts, and which of two items gets an id that they share.
pub fn read_item_files(catalog: &Catalog, files: &[NamedFile]) -> (Catalog, Vec<Problem>) {
    let mut problems = Vec::new();
    let folder = Folder::new(files, None, &mut problems);
    (read_items(catalog, &folder, true, &mut problems), problems)
}

pub(super) fn read_items(catalog: &Catalog, folder: &Folder, any_name: bool, problems: &mut Vec<Problem>) -> Catalog {
    let files = load(folder, any_name, problems);
    if files.is_empty() {
        return catalog.clone();
    }
    let claims = Claims::settle(catalog, &files);
    problems.extend(claims.conflicts());
    let keys = Keys::assign(catalog, &files, &claims);
    let kept: Vec<_> = files.iter().zip(&keys.items).filter_map(|(file, item)| Some((file, item.as_ref()?))).collect();

    let (mut items, mut supplies) = (Vec::new(), Vec::new());
    for (&(Loaded { file, definition, .. }, item), recipe) in kept.iter().zip(choose_recipes(&kept, &keys)) {
        let Definition { salvage, drops, .. } = definition;
        let item = Item {
            recipe,
            salvage_item: salvage.map(|salvage| keys.resolve(salvage, &item.key)),
            drops: drops.map(|(dropped, min, max)| Drops { item: keys.resolve(dropped, &item.key), min, max }),
            ..item.clone()
        };
        if item.kind().is_none() {
            let Item { key, name, guid, legacy_id, recipe, .. } = item;
            supplies.push(Supply { key, name, guid, legacy_id, recipe });
        } else if let Err(error) = item.validate() {
            problems.push(file.problem(error.within(&file.path).message));
        } else {
            items.push(item);
        }
    }
    // Each item has been checked by itself, so that one bad file doesn't take the rest with it.
    let extended = catalog.with(items).unwrap_or_else(|_| catalog.clone());
    let weapons = weapons::weapons_of(&kept, &keys);
    extended.with_supplies(supplies).with_weapons(weapons).with_ids(claims.won().map(|id| (id, keys.key_of(id))))
}

/// Takes each item's first recipe, but passes over exchanges, such as repainting a bed, where there is another.
fn choose_recipes(items: &[(&Loaded, &Item)], keys: &Keys) -> Vec<Option<Recipe>> {
    let recipes_of = |file: &Loaded, key: &str| -> Vec<Recipe> {
        file.definition.blueprints.iter().filter_map(|blueprint| keys.recipe(blueprint, key)).collect()
    };
    let all: Vec<_> = items.iter().map(|(file, item)| (&item.key, recipes_of(file, &item.key))).collect();
    let mut made_from = FxHashSet::default();
    for (key, recipes) in &all {
        made_from.extend(recipes.iter().flat_map(|recipe| recipe.inputs.keys()).map(|input| (*key, input)));
    }
    let choose = |(key, recipes): &(&String, Vec<Recipe>)| {
        let is_exchange = |recipe: &Recipe| recipe.inputs.keys().any(|input| made_from.contains(&(input, *key)));
        recipes.iter().find(|recipe| !is_exchange(recipe)).or(recipes.first()).cloned()
    };
    all.iter().map(choose).collect()
}

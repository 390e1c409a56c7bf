//! The text files in which Unturned mods define their items.

mod definition;
mod recipe;

use rustc_hash::{FxHashMap, FxHashSet};

use self::definition::{Definition, Reference};
use self::recipe::Blueprint;
use super::NamedFile;
use super::text::{Node, decode, parse_dat};
use crate::catalog::{Catalog, Drops, Guid, Item, Recipe, Supply};
use crate::{Error, Problem};

/// The catalog with the items that the files define. A bad file is reported, and doesn't stop the rest.
///
/// An item's key is its file's name in lower case, with a number after it if another item has that key.
pub fn read_item_files(catalog: &Catalog, files: &[NamedFile]) -> (Catalog, Vec<Problem>) {
    let mut problems = Vec::new();
    let mut definitions = read_definitions(files, &mut problems);
    let keys = Keys::assign(catalog, &mut definitions);
    let recipes = choose_recipes(&definitions, &keys);

    let (mut items, mut supplies) = (Vec::new(), Vec::new());
    for (Definition { path, mut item, salvage, drops, .. }, recipe) in definitions.into_iter().zip(recipes) {
        if item.kind().is_none() {
            supplies.push(Supply {
                key: item.key,
                name: item.name,
                guid: item.guid,
                legacy_id: item.legacy_id,
                recipe,
            });
            continue;
        }
        item.recipe = recipe;
        item.salvage_item = salvage.map(|salvage| keys.resolve(salvage, &item.key));
        item.drops = drops.map(|(dropped, min, max)| Drops { item: keys.resolve(dropped, &item.key), min, max });
        match item.validate() {
            Ok(()) => items.push(item),
            Err(error) => problems.push(problem_in(path, error.within(path))),
        }
    }
    // Each item has been checked by itself, so that one bad file doesn't take the rest with it.
    let extended = catalog.with(items).unwrap_or_else(|_| catalog.clone());
    (extended.with_supplies(supplies), problems)
}

fn read_definitions<'a>(files: &'a [NamedFile], problems: &mut Vec<Problem>) -> Vec<Definition<'a>> {
    let mut display_names = FxHashMap::default();
    let mut definitions = Vec::new();
    for file in files {
        let (folder, name) = file.folder_and_name();
        let Some((stem, extension)) = name.rsplit_once('.') else { continue };
        if !["dat", "asset"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            continue;
        }
        let read = parse(file).and_then(|root| {
            if stem.eq_ignore_ascii_case("English") {
                display_names.extend(root.get("Name").and_then(Node::text).map(|name| (folder, name.to_owned())));
                return Ok(None);
            }
            // The game also finds an item's file under this fixed name, and then calls the item after the folder.
            let stem = if stem.eq_ignore_ascii_case("Asset") { folder.rsplit(['/', '\\']).next() } else { None }
                .filter(|folder| !folder.is_empty())
                .unwrap_or(stem);
            Definition::read(&file.path, stem, &root).map_err(|error| error.to_problem(&file.path))
        });
        match read {
            Ok(definition) => definitions.extend(definition.map(|definition| (folder, definition))),
            Err(problem) => problems.push(problem),
        }
    }
    let named = |(folder, mut definition): (&str, Definition<'a>)| {
        definition.item.name = display_names.get(folder).cloned();
        definition
    };
    definitions.into_iter().map(named).collect()
}

fn parse(file: &NamedFile) -> Result<Node, Problem> {
    let text = decode(&file.path, &file.bytes).map_err(|error| problem_in(&file.path, error))?;
    parse_dat(&text).map_err(|error| error.to_problem(&file.path))
}

fn problem_in(path: &str, error: Error) -> Problem {
    Problem { path: Some(path.into()), ..Problem::new(error.message) }
}

/// The keys of everything that a recipe can name.
#[derive(Default)]
struct Keys {
    by_guid: FxHashMap<Guid, String>,
    by_legacy_id: FxHashMap<u16, String>,
    taken: FxHashSet<String>,
}

impl Keys {
    fn assign(catalog: &Catalog, definitions: &mut [Definition]) -> Self {
        let mut keys = Self::default();
        catalog.supplies().iter().for_each(|supply| keys.add(&supply.key, supply.guid, supply.legacy_id));
        for item in catalog.items().iter().filter(|item| !item.is_guess()) {
            keys.add(&item.key, item.guid, item.legacy_id);
        }
        for Definition { item, .. } in definitions {
            item.key = keys.key_for(item);
            keys.add(&item.key, item.guid, item.legacy_id);
        }
        keys
    }

    fn add(&mut self, key: &str, guid: Option<Guid>, legacy_id: Option<u16>) {
        self.by_guid.extend(guid.map(|guid| (guid, key.into())));
        self.by_legacy_id.extend(legacy_id.map(|id| (id, key.into())));
        self.taken.insert(key.into());
    }

    /// A file replaces an item only if it has that item's GUID: names repeat from mod to mod.
    fn key_for(&self, item: &Item) -> String {
        let same = match item.guid {
            Some(guid) => self.by_guid.get(&guid),
            None => item.legacy_id.and_then(|id| self.by_legacy_id.get(&id)).filter(|key| key.starts_with(&item.key)),
        };
        let suffixes = [item.legacy_id.map(|id| id.to_string()), item.guid.map(|guid| guid.to_string())];
        let suffixed = suffixes.into_iter().flatten().map(|suffix| format!("{}_{suffix}", item.key));
        let mut free = std::iter::once(item.key.clone()).chain(suffixed).filter(|key| !self.taken.contains(key));
        same.cloned().or_else(|| free.next()).unwrap_or_else(|| item.key.clone())
    }

    fn resolve(&self, reference: Reference, own_key: &str) -> String {
        match reference {
            Reference::This => own_key.into(),
            Reference::Guid(guid) => self.by_guid.get(&guid).cloned().unwrap_or_else(|| Item::unknown_guid(guid).key),
            Reference::Legacy(id) => {
                self.by_legacy_id.get(&id).cloned().unwrap_or_else(|| Item::unknown_legacy_id(id).key)
            }
        }
    }

    /// `None` for a blueprint that repairs the item or takes it apart.
    fn recipe(&self, blueprint: &Blueprint, own_key: &str) -> Option<Recipe> {
        let &(_, makes) = blueprint.outputs.iter().find(|(output, _)| self.resolve(*output, own_key) == own_key)?;
        let mut recipe = Recipe { inputs: Default::default(), makes: makes.max(1) };
        for &(input, amount) in &blueprint.inputs {
            let total = recipe.inputs.entry(self.resolve(input, own_key)).or_default();
            *total = total.saturating_add(amount);
        }
        (!recipe.inputs.is_empty() && !recipe.inputs.contains_key(own_key)).then_some(recipe)
    }
}

/// Takes each item's first recipe, but passes over exchanges, such as repainting a bed, where there is another.
fn choose_recipes(definitions: &[Definition], keys: &Keys) -> Vec<Option<Recipe>> {
    let recipes_of = |Definition { item, blueprints, .. }: &Definition| -> Vec<Recipe> {
        blueprints.iter().filter_map(|blueprint| keys.recipe(blueprint, &item.key)).collect()
    };
    let all: Vec<_> = definitions.iter().map(|definition| (&definition.item.key, recipes_of(definition))).collect();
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

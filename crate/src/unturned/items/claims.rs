//! Which of the things that share a GUID or a legacy id gets it.

use rustc_hash::FxHashMap;

use super::definition::Role;
use super::loading::Loaded;
use crate::Problem;
use crate::catalog::{Catalog, Item, ItemId};
use crate::unturned::folder::Source;

/// The most redirectors that the game follows in a row.
const LONGEST_CHAIN: usize = 32;

/// What has an id.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder<'a> {
    /// Something that the catalog had before.
    Known(&'a Item),
    /// By its place in the order of loading.
    File(usize),
}

pub(super) struct Claims<'a> {
    catalog: &'a Catalog,
    files: &'a [Loaded<'a>],
    /// The catalog's ingredients.
    supplies: FxHashMap<ItemId, Item>,
    /// The ids that files have won.
    won: FxHashMap<ItemId, usize>,
}

impl<'a> Claims<'a> {
    /// `files` are in the order of loading, in which the later one wins.
    pub fn settle(catalog: &'a Catalog, files: &'a [Loaded<'a>]) -> Self {
        let mut claims = Self { catalog, files, supplies: FxHashMap::default(), won: FxHashMap::default() };
        for supply in catalog.supplies() {
            let item =
                Item { key: supply.key.clone(), guid: supply.guid, legacy_id: supply.legacy_id, ..Item::default() };
            claims.supplies.extend(ItemId::of(&item).map(|id| (id, item.clone())));
        }
        for (index, file) in files.iter().enumerate() {
            for id in ItemId::of(&file.definition.item) {
                if claims.rival(id).is_none_or(|known| wins_over(file, known)) {
                    claims.won.insert(id, index);
                }
            }
        }
        claims
    }

    pub fn won(&self) -> impl Iterator<Item = ItemId> {
        self.won.keys().copied()
    }

    pub fn has(&self, index: usize, id: ItemId) -> bool {
        self.won.get(&id) == Some(&index)
    }

    /// What an id stands for, at the end of any redirectors.
    pub fn resolve(&self, mut id: ItemId) -> Option<Holder<'_>> {
        for _ in 0..=LONGEST_CHAIN {
            let Some(&index) = self.won.get(&id) else { return self.known(id).map(Holder::Known) };
            match self.files[index].definition.role {
                Role::Item => return Some(Holder::File(index)),
                Role::Redirector(target) => id = ItemId::Guid(target),
                Role::Other => return None,
            }
        }
        None
    }

    /// The item of the catalog that a file is a new version of, and takes the key from.
    pub fn predecessor(&self, index: usize) -> Option<&Item> {
        let file = &self.files[index];
        let won = ItemId::of(&file.definition.item).filter(|&id| self.has(index, id));
        won.filter_map(|id| self.rival(id)).find(|known| is_version_of(file, known))
    }

    /// Each clash that concerns something placeable. A mere copy of an item is none.
    pub fn conflicts(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let clash = |id| match self.won.get(&id) {
                Some(&winner) if winner != index => Some((Holder::File(winner), false, id)),
                winner => Some((Holder::Known(self.rival(id)?), winner.is_some(), id)),
            };
            let clashes: Vec<_> = ItemId::of(&file.definition.item).filter_map(clash).collect();
            for shared in clashes.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
                let (other, has_won, _) = shared[0];
                let Some(other) = self.describe(other, file) else { continue };
                let ids: Vec<_> = shared.iter().map(|&(.., id)| describe_id(id)).collect();
                let (path, ids) = (&file.file.path, ids.join(" and "));
                let outcome =
                    if has_won { format!("takes {ids} from {other}") } else { format!("loses {ids} to {other}") };
                problems.push(file.file.problem(format!("Conflict: {path} {outcome}")));
            }
        }
        problems
    }

    /// `None` if its clash with the file makes no difference to any piece.
    fn describe(&self, other: Holder, file: &Loaded) -> Option<String> {
        let (item, name) = match other {
            Holder::File(index) => (&self.files[index].definition.item, self.files[index].file.path.clone()),
            Holder::Known(item) if is_stock(item) => (item, format!("the stock item {} ({})", item.key, item.label())),
            Holder::Known(item) if is_version_of(file, item) => return None,
            Holder::Known(item) => (item, format!("the item {}", item.key)),
        };
        let own = &file.definition.item;
        let gist = |item: &Item| (item.guid, item.legacy_id, item.construct, item.build, item.health);
        let is_copy = gist(item) == gist(own) && (matches!(other, Holder::Known(_)) || item.key == own.key);
        (item.kind().or(own.kind()).is_some() && !is_copy).then_some(name)
    }

    fn known(&self, id: ItemId) -> Option<&Item> {
        self.catalog.by_id(id).map(|item| &**item).filter(|item| !item.is_guess()).or(self.supplies.get(&id))
    }

    /// What in the catalog has the id as its own, and not through a redirector.
    fn rival(&self, id: ItemId) -> Option<&Item> {
        self.known(id).filter(|item| ItemId::of(item).any(|own| own == id))
    }
}

/// The catalog stands where stock items do in the order of loading.
fn wins_over(file: &Loaded, known: &Item) -> bool {
    match file.source {
        Source::LiveMap | Source::Download(_) => true,
        // It could be loaded before or after, so it wins unless that would take the item from its pieces.
        Source::Loose => known.kind().is_none() || known.kind() == file.definition.item.kind(),
        Source::ByHand | Source::Unlisted => !is_stock(known) && is_version_of(file, known),
    }
}

fn is_version_of(file: &Loaded, known: &Item) -> bool {
    fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
        a.is_none() || b.is_none() || a == b
    }
    let item = &file.definition.item;
    let is_named_so = known.key.starts_with(&item.key) || file.source == Source::Loose && item.guid.is_some();
    let has_its_ids = agree(item.guid, known.guid) && agree(item.legacy_id, known.legacy_id);
    file.definition.role == Role::Item && item.kind() == known.kind() && has_its_ids && is_named_so
}

fn is_stock(item: &Item) -> bool {
    let stock = Catalog::stock();
    stock.get(&item.key).is_some_and(|stock| stock.guid == item.guid) || stock.supply(&item.key).is_some()
}

fn describe_id(id: ItemId) -> String {
    match id {
        ItemId::Guid(guid) => format!("the GUID {guid}"),
        ItemId::Legacy(number) => format!("the ID {number}"),
    }
}

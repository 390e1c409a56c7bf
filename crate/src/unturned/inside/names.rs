//! The names of stored items, which a save knows only by number.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::catalog::{Catalog, Guid, ItemId};
use crate::sorting::sorted_by;
use crate::unturned::stored_item::StoredItem;
use crate::{Error, ErrorCode};

/// How many there are of one item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct Stash {
    /// The item's legacy id.
    pub id: u16,
    /// Its name, where that is known.
    pub name: Option<String>,
    /// A magazine or a box counts once, whatever is in it.
    pub count: u32,
}

struct Names<'a> {
    key: &'a str,
    label: &'a str,
    guid: Option<Guid>,
}

pub(in crate::unturned) struct ItemNames<'a>(FxHashMap<u16, Names<'a>>);

impl<'a> ItemNames<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        let mut names = FxHashMap::default();
        for it in catalog.supplies() {
            let label = it.name.as_deref().unwrap_or(&it.key);
            names.extend(it.legacy_id.map(|id| (id, Names { key: &it.key, label, guid: it.guid })));
        }
        for id in catalog.ids() {
            if let (ItemId::Legacy(number), Some(it)) = (id, catalog.by_id(id).filter(|item| !item.is_guess())) {
                names.insert(number, Names { key: &it.key, label: it.label(), guid: it.guid });
            }
        }
        Self(names)
    }

    pub fn label(&self, id: u16) -> Option<String> {
        self.0.get(&id).map(|names| names.label.into())
    }

    pub fn fill_in(&self, items: &mut [StoredItem]) {
        items.iter_mut().for_each(|item| item.name = self.label(item.id));
    }

    /// Counts ids: the commonest first, and then the lowest.
    pub fn stashes(&self, ids: impl IntoIterator<Item = u16>) -> Vec<Stash> {
        let mut ids: Vec<u32> = ids.into_iter().map(u32::from).collect();
        ids.sort_unstable();
        let stash = |run: &[u32]| Stash { id: run[0] as u16, name: self.label(run[0] as u16), count: run.len() as u32 };
        sorted_by(ids.chunk_by(|a, b| a == b).map(stash).collect(), |a, b| b.count.cmp(&a.count))
    }

    /// The ids that a user means by a number, a GUID, a key or a name, or else by words of names. Ascending.
    pub fn meant_by(&self, text: &str) -> Result<Vec<u32>, Error> {
        let text = text.trim();
        if let Ok(id) = text.parse::<u16>() {
            return Ok(vec![id.into()]);
        }
        let plain = |name: &str| name.to_lowercase().replace(['_', '-'], " ");
        let (wanted, guid) = (plain(text), text.parse::<Guid>().ok());
        let select = |is_meant: &dyn Fn(&str) -> bool| {
            let matches = |it: &Names| {
                guid.is_some() && it.guid == guid || is_meant(&plain(it.key)) || is_meant(&plain(it.label))
            };
            let mut ids: Vec<u32> = self.0.iter().filter(|(_, it)| matches(it)).map(|(&id, _)| id.into()).collect();
            ids.sort_unstable();
            Some(ids).filter(|ids| !ids.is_empty() && !text.is_empty())
        };
        let has_words = |name: &str| wanted.split_whitespace().all(|word| name.contains(word));
        select(&|name| name == wanted).or_else(|| select(&has_words)).ok_or_else(|| {
            let advice = "Give its number, from 0 to 65535, or the item files that name it";
            Error::new(ErrorCode::UnknownItem, format!("no known item is called \"{text}\". {advice}"))
        })
    }
}

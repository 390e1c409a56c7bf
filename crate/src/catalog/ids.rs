//! Which item a GUID or a legacy id stands for, where that is not the last item to have it.

use std::sync::Arc;

use super::{Catalog, Guid, Item, Tables};

/// How the game's files name an item. GUIDs and legacy ids are separate tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ItemId {
    Guid(Guid),
    Legacy(u16),
}

impl ItemId {
    /// Those that an item has.
    pub fn of(item: &Item) -> impl Iterator<Item = Self> + use<> {
        item.guid.map(Self::Guid).into_iter().chain(item.legacy_id.map(Self::Legacy))
    }

    /// What stands for the item where no catalog has it.
    pub fn unknown(self) -> Item {
        match self {
            Self::Guid(guid) => Item::unknown_guid(guid),
            Self::Legacy(id) => Item::unknown_legacy_id(id),
        }
    }
}

impl Catalog {
    /// Every GUID and legacy id that stands for an item, in no set order.
    pub(crate) fn ids(&self) -> impl Iterator<Item = ItemId> {
        let guids = self.0.by_guid.keys().map(|&guid| ItemId::Guid(guid));
        guids.chain(self.0.by_legacy_id.keys().map(|&id| ItemId::Legacy(id)))
    }

    pub(crate) fn by_id(&self, id: ItemId) -> Option<&Arc<Item>> {
        match id {
            ItemId::Guid(guid) => self.by_guid(guid),
            ItemId::Legacy(id) => self.by_legacy_id(id),
        }
    }

    /// This catalog, with each id standing for the item of that key, or for nothing if there is no such item.
    pub(crate) fn with_ids<'a>(&self, ids: impl IntoIterator<Item = (ItemId, Option<&'a str>)>) -> Self {
        let mut tables = Tables::clone(&self.0);
        for (id, key) in ids {
            match (id, key.and_then(|key| tables.by_key.get(key)).copied()) {
                (ItemId::Guid(guid), Some(index)) => tables.by_guid.insert(guid, index),
                (ItemId::Guid(guid), None) => tables.by_guid.remove(&guid),
                (ItemId::Legacy(id), Some(index)) => tables.by_legacy_id.insert(id, index),
                (ItemId::Legacy(id), None) => tables.by_legacy_id.remove(&id),
            };
        }
        Self(Arc::new(tables))
    }
}

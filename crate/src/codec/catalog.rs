//! A whole catalog. Most start as the stock one, and then only the differences are stored.

use serde::{Deserialize, Serialize};

use super::items::StoredItem;
use crate::Error;
use crate::catalog::{Catalog, Definition, Guid, ItemId, StoredSupply, StoredWeapon, Supply, Weapon, stock};
use crate::encoding::{Reader, encode, put};
use crate::sections::Sections;

const SUPPLIES: u32 = 1;
const WEAPONS: u32 = 2;
const IDS: u32 = 3;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum StoredId {
    Guid([u8; 16]),
    Legacy(u16),
}

/// A catalog in two parts: its items, and the rest, which version 1 of each format lacks.
pub(crate) struct StoredCatalog<'a> {
    catalog: &'a Catalog,
    extends_stock: bool,
    own: Vec<Definition>,
}

fn start(extends_stock: bool) -> Catalog {
    if extends_stock { Catalog::stock() } else { Catalog::empty() }
}

impl<'a> StoredCatalog<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        let stock = Catalog::stock();
        let key_at = |index: usize| catalog.items().get(index).map(|item| &item.key);
        // The stock items without their ingredients are what `basewright/core` can be given, and must be stored alike.
        let extends_stock = stock::IS_BUILT_IN
            && !catalog.supplies().is_empty()
            && stock.items().iter().enumerate().all(|(index, item)| key_at(index) == Some(&item.key));
        let is_own = |it: &Definition| !extends_stock || stock.definition(&it.item.key).as_ref() != Some(it);
        Self { catalog, extends_stock, own: catalog.definitions().filter(is_own).collect() }
    }

    /// Whether a reader of version 1 would not understand its items.
    pub fn is_extended(&self) -> bool {
        self.own.iter().any(Definition::has_extras)
    }

    pub fn write_items(&self, out: &mut Vec<u8>) {
        put(out, &(self.extends_stock, self.own.len() as u32));
        self.own.iter().for_each(|definition| put(out, &StoredItem::of(definition)));
    }

    pub fn read_items(reader: &mut Reader) -> Result<Catalog, Error> {
        let (extends_stock, count) = reader.take::<(bool, u32)>()?;
        if extends_stock {
            stock::require()?;
        }
        let own = (0..count).map(|_| reader.take::<StoredItem>()?.restore(None)).collect::<Result<Vec<_>, _>>()?;
        if own.is_empty() { Ok(start(extends_stock)) } else { start(extends_stock).with_definitions(own) }
    }

    /// The ingredients, weapons and ids that its items alone don't bring back.
    pub fn rest(&self) -> Sections {
        let (catalog, mut sections) = (self.catalog, Sections::default());
        let implied = start(self.extends_stock).with_definitions(self.own.iter().cloned()).unwrap_or_default();
        if catalog.supplies() != implied.supplies() {
            let mut keys = catalog.supplies().iter().map(|supply| &supply.key);
            let extends = implied.supplies().iter().all(|supply| keys.next() == Some(&supply.key));
            let own =
                catalog.supplies().iter().filter(|supply| !extends || implied.supply(&supply.key) != Some(supply));
            sections.add(SUPPLIES, encode(&(extends, own.cloned().map(StoredSupply::from).collect::<Vec<_>>())));
        }
        if catalog.weapons() != implied.weapons() {
            sections
                .add(WEAPONS, encode(&catalog.weapons().iter().cloned().map(StoredWeapon::from).collect::<Vec<_>>()));
        }
        let key_in = |catalog: &Catalog, id| catalog.by_id(id).map(|item| item.key.clone());
        let differing = catalog.ids().chain(implied.ids()).filter(|&id| key_in(catalog, id) != key_in(&implied, id));
        let mut ids: Vec<(StoredId, Option<String>)> = differing.map(|id| (id.into(), key_in(catalog, id))).collect();
        ids.sort_unstable();
        ids.dedup();
        sections.add_value(IDS, &ids);
        sections
    }

    /// Adds what [`Self::rest`] gave to what [`Self::read_items`] did.
    pub fn with_rest(mut catalog: Catalog, mut rest: Sections) -> Result<Catalog, Error> {
        if let Some((extends, own)) = rest.take(SUPPLIES, |reader| reader.take::<(bool, Vec<StoredSupply>)>())? {
            let kept = catalog.supplies().iter().filter(|_| extends).cloned();
            catalog =
                catalog.with_only(kept.chain(own.into_iter().map(Supply::from)).collect(), catalog.weapons().to_vec());
        }
        if let Some(stored) = rest.take(WEAPONS, |reader| reader.take::<Vec<StoredWeapon>>())? {
            let weapon = |stored: StoredWeapon| {
                let weapon = Weapon::from(stored);
                weapon.validate().map(|()| weapon)
            };
            catalog = catalog
                .with_only(catalog.supplies().to_vec(), stored.into_iter().map(weapon).collect::<Result<_, _>>()?);
        }
        let ids: Vec<(StoredId, Option<String>)> = rest.take_value(IDS)?;
        if !ids.is_empty() {
            catalog = catalog.with_ids(ids.iter().map(|(id, key)| (id.into(), key.as_deref())));
        }
        rest.finish().map(|()| catalog)
    }

    /// Both parts.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_items(&mut bytes);
        self.rest().write(&mut bytes);
        bytes
    }

    /// Reads what [`Self::bytes`] gave.
    pub fn read(reader: &mut Reader) -> Result<Catalog, Error> {
        Self::with_rest(Self::read_items(reader)?, Sections::read(reader)?)
    }
}

impl From<ItemId> for StoredId {
    fn from(id: ItemId) -> Self {
        match id {
            ItemId::Guid(guid) => Self::Guid(guid.0),
            ItemId::Legacy(id) => Self::Legacy(id),
        }
    }
}

impl From<&StoredId> for ItemId {
    fn from(id: &StoredId) -> Self {
        match *id {
            StoredId::Guid(bytes) => Self::Guid(Guid(bytes)),
            StoredId::Legacy(id) => Self::Legacy(id),
        }
    }
}

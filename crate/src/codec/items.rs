//! Item definitions.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::catalog::{Catalog, Definition, Fields, Item, ItemExtras, stock};
use crate::encoding::Reader;
use crate::sections::Sections;
use crate::{Error, validate};

#[derive(Serialize, Deserialize)]
pub(crate) enum StoredItem<'a> {
    /// By its key.
    Stock(&'a str),
    /// By its key, which holds its GUID or legacy id.
    Unknown(&'a str),
    #[serde(borrow)]
    Defined(Box<Fields<'a>>),
    /// With the sections of its extras.
    Extended(Box<Fields<'a>>, Vec<u8>),
}

impl<'a> StoredItem<'a> {
    pub fn of(definition: &'a Definition) -> Self {
        let item = &definition.item;
        if definition.kind().is_none() {
            return Self::Unknown(&item.key);
        }
        if stock::includes(definition) {
            return Self::Stock(&item.key);
        }
        let fields = Box::new(Fields::of(item));
        if definition.has_extras() {
            Self::Extended(fields, definition.extras.to_sections().bytes())
        } else {
            Self::Defined(fields)
        }
    }

    /// `given` is where a build without the stock catalog looks for a stock item.
    pub fn restore(self, given: Option<&Catalog>) -> Result<Definition, Error> {
        let unknown = |key| validate::name("an item's key", key).map(|()| Arc::new(Item::unknown_key(key)).into());
        let definition = match self {
            Self::Stock(key) => return stock::find(key, given)?.map_or_else(|| unknown(key), Ok),
            Self::Unknown(key) => return unknown(key),
            Self::Defined(fields) => Arc::new(fields.restore()?).into(),
            Self::Extended(fields, sections) => {
                let mut reader = Reader::new(&sections);
                let extras = ItemExtras::from_sections(Sections::read(&mut reader)?)?;
                reader.finish()?;
                Definition::new(fields.restore()?, extras)
            }
        };
        definition.validate().map(|()| definition)
    }
}

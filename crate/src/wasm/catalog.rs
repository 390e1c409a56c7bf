use wasm_bindgen::prelude::*;

use super::reading::{field, read_each, shortened};
use super::writing::write_as_given;
use super::{read, read_with_extras, write};
use crate::Error;
use crate::catalog::{Catalog, Item, ItemExtras};
use crate::sections::WithExtras;

/// A catalog, as the package's `Catalog` holds it.
#[wasm_bindgen]
pub struct CatalogHandle(pub(super) Catalog);

/// A mistake names the item too, since nobody counts their way through a kit.
fn read_item(item: &JsValue, name: &str) -> Result<(Item, ItemExtras), Error> {
    read_with_extras(item, name).map_err(|error| match field(item, "key").as_string() {
        Some(key) => Error::new(error.code, format!("{error} (in item \"{}\")", shortened(&key))),
        None => error,
    })
}

impl CatalogHandle {
    fn describe(&self, item: &Item) -> JsValue {
        let mut extras = self.0.extras(&item.key).cloned().unwrap_or_default();
        extras.claim_radius = extras.claim_radius.or(item.usual_claim_radius());
        write_as_given(&WithExtras(item, &extras))
    }
}

#[wasm_bindgen]
impl CatalogHandle {
    pub fn stock() -> Self {
        Self(Catalog::stock())
    }

    pub fn empty() -> Self {
        Self(Catalog::empty())
    }

    pub fn with(&self, items: &JsValue) -> Result<Self, Error> {
        self.0.with_extras(read_each(items, "items", read_item)?).map(Self)
    }

    pub fn get(&self, name: &JsValue) -> Result<JsValue, Error> {
        let item = match name.as_f64() {
            Some(number) if number.is_finite() => read(name, "").ok().and_then(|id| self.0.by_legacy_id(id)),
            _ => self.0.get(&read::<String>(name, "the item's key, GUID or legacy id")?),
        };
        Ok(item.map(|item| self.describe(item)).unwrap_or_default())
    }

    pub fn items(&self) -> JsValue {
        self.0.items().iter().map(|item| self.describe(item)).collect::<js_sys::Array>().into()
    }

    pub fn warnings(&self) -> JsValue {
        write(&self.0.warnings())
    }

    pub fn weapons(&self) -> JsValue {
        write(self.0.weapons())
    }
}

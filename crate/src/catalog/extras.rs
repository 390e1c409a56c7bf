use serde::Deserialize;

use super::{Form, Item};
use crate::sections::extras;
use crate::{Error, limits, validate};

extras! {
    /// The rest of an item's definition. [`Item`] cannot get new fields, so they go here.
    /// JavaScript sees the two as one object.
    ItemExtras {
        /// What a renderer draws it with, such as the name of a glTF file. The core only keeps the text.
        1 => model: Option<String>,
        /// Its own shape. With corners it is a structure that attaches by them, and needs no `construct`.
        2 => form: Option<Form>,
        /// For a barricade: the type of slot that it goes in, and nowhere else.
        3 => fits: Option<String>,
        /// The keys of the items that an actor may upgrade it to.
        #[cfg_attr(feature = "wasm", tsify(type = "readonly string[]"))]
        4 => upgrades_to: Vec<String>,
        /// It makes the item a claim, which reserves this far around its pivot. The stock claim's is 32.
        5 => claim_radius: Option<f64>,
    }
}

impl ItemExtras {
    /// Whether its form makes it a structure.
    pub(super) fn has_corners(&self) -> bool {
        self.form.as_ref().is_some_and(|form| !form.corners().is_empty())
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let names = [("model", &self.model), ("fits", &self.fits)];
        names
            .iter()
            .try_for_each(|(field, name)| name.as_deref().map_or(Ok(()), |name| validate::name(field, name)))?;
        self.upgrades_to.iter().try_for_each(|key| validate::name("each of upgradesTo", key))?;
        validate::between("claimRadius", self.claim_radius.unwrap_or(1.0), 0.001, limits::CLAIM_RADIUS)?;
        self.form.as_ref().map_or(Ok(()), Form::validate)
    }
}

/// An item as a kit file has it, for [`Catalog::with_extras`](super::Catalog::with_extras).
#[derive(Clone, Debug, Deserialize)]
pub struct KitItem {
    #[serde(flatten)]
    item: Item,
    #[serde(flatten)]
    extras: ItemExtras,
}

impl From<KitItem> for (Item, ItemExtras) {
    fn from(KitItem { item, extras }: KitItem) -> Self {
        (item, extras)
    }
}

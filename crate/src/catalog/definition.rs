use std::sync::{Arc, LazyLock};

use super::{Item, ItemExtras, Kind};
use crate::encoding::encode;
use crate::{Error, validate};

/// All that defines a kind of piece. Cloning one is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub item: Arc<Item>,
    pub extras: Arc<ItemExtras>,
}

static NO_EXTRAS: LazyLock<Arc<ItemExtras>> = LazyLock::new(Arc::default);

impl From<Arc<Item>> for Definition {
    fn from(item: Arc<Item>) -> Self {
        Self { item, extras: NO_EXTRAS.clone() }
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.item, &other.item) || self.item == other.item)
            && (Arc::ptr_eq(&self.extras, &other.extras) || self.extras == other.extras)
    }
}

impl Definition {
    pub fn new(item: Item, mut extras: ItemExtras) -> Self {
        // Only a difference from the default is stored.
        extras.claim_radius.take_if(|radius| Some(*radius) == item.usual_claim_radius());
        Self { item: Arc::new(item), extras: Arc::new(extras) }
    }

    pub fn has_extras(&self) -> bool {
        *self.extras != **NO_EXTRAS
    }

    /// `None` for an unknown item.
    pub fn kind(&self) -> Option<Kind> {
        let by_form = || if self.extras.has_corners() { Kind::Structure } else { Kind::Barricade };
        self.item.kind().or(self.extras.form.as_ref().map(|_| by_form()))
    }

    pub fn validate(&self) -> Result<(), Error> {
        validate::name("key", &self.item.key)?;
        self.validate_fields().map_err(|error| error.within(&format!("item \"{}\"", self.item.key)))
    }

    fn validate_fields(&self) -> Result<(), Error> {
        let Self { item, extras } = self;
        if extras.form.is_none() || item.kind().is_some() {
            item.validate_kind()?;
        }
        if extras.has_corners() && item.kind().is_some() {
            return Err(Error::invalid(
                "form.corners cannot go with construct or build, which decide where it attaches",
            ));
        }
        if extras.fits.is_some() && self.kind() == Some(Kind::Structure) {
            return Err(Error::invalid("fits is for barricades, and this has corners or a construct"));
        }
        item.validate_fields()?;
        extras.validate()
    }

    /// At least the bytes that it takes in a blob.
    pub(super) fn most_stored_bytes(&self) -> usize {
        // An item leaves out the fields that it doesn't have, where a blob spends a byte on each.
        32 + encode(&*self.item).len() + self.extras.to_sections().bytes().len()
    }
}

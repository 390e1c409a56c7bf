use crate::sections::extras;
use crate::{Error, validate};

extras! {
    /// The rest of an item's definition. [`Item`](super::Item) cannot get new fields, so they go here.
    /// JavaScript sees the two as one object.
    ItemExtras {
        /// What a renderer draws it with, such as the name of a glTF file. The core only keeps the text.
        1 => model: Option<String>,
    }
}

impl ItemExtras {
    pub(super) fn validate(&self) -> Result<(), Error> {
        self.model.as_deref().map_or(Ok(()), |model| validate::name("model", model))
    }
}

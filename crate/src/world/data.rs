use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Error, ErrorCode, limits, validate};

/// What a game keeps on a piece. The core gives it no meaning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(hashmap_as_object, missing_as_null, rename = "SharedData"))]
pub struct PieceData {
    /// Labels that every client sees.
    pub tags: Vec<String>,
    /// Numbers, by name.
    pub attributes: BTreeMap<String, f64>,
    /// Anything else, such as JSON.
    pub extension: Option<String>,
}

/// New values for some fields of a [`PieceData`]. The others stay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(hashmap_as_object))]
#[serde(default)]
pub struct DataPatch {
    /// Replaces all tags.
    pub tags: Option<Vec<String>>,
    /// Replaces all attributes.
    pub attributes: Option<BTreeMap<String, f64>>,
    /// Replaces or clears the extension.
    #[serde(deserialize_with = "crate::encoding::present")]
    #[cfg_attr(feature = "wasm", tsify(type = "string | null"))]
    pub extension: Option<Option<String>>,
}

impl DataPatch {
    /// Only new data is held to the counts, so that pieces which were stored with more still load.
    pub(super) fn validate(&self) -> Result<(), Error> {
        let counts =
            [("tags", self.tags.as_ref().map(Vec::len)), ("attributes", self.attributes.as_ref().map(BTreeMap::len))];
        for (what, count) in counts.map(|(what, count)| (what, count.unwrap_or(0))) {
            if count > limits::TAGS {
                let message = format!("a piece's data has {count} {what}; the limit is {}", limits::TAGS);
                return Err(Error::new(ErrorCode::TooLarge, message));
            }
        }
        PieceData::EMPTY.patched(self).validate()
    }

    /// The patch that turns one piece's data into another's.
    pub(super) fn between(from: &PieceData, to: &PieceData) -> Self {
        Self {
            tags: (from.tags != to.tags).then(|| to.tags.clone()),
            attributes: (from.attributes != to.attributes).then(|| to.attributes.clone()),
            extension: (from.extension != to.extension).then(|| to.extension.clone()),
        }
    }
}

impl PieceData {
    pub(crate) const EMPTY: Self = Self { tags: Vec::new(), attributes: BTreeMap::new(), extension: None };

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.attributes.is_empty() && self.extension.is_none()
    }

    pub(super) fn patched(&self, patch: &DataPatch) -> Self {
        Self {
            tags: patch.tags.as_ref().unwrap_or(&self.tags).clone(),
            attributes: patch.attributes.as_ref().unwrap_or(&self.attributes).clone(),
            extension: patch.extension.as_ref().unwrap_or(&self.extension).clone(),
        }
    }

    /// Checks data that came from outside.
    pub fn validate(&self) -> Result<(), Error> {
        let mut bytes = self.extension.as_ref().map_or(0, String::len);
        for tag in &self.tags {
            validate::name("a tag", tag)?;
            bytes += tag.len();
        }
        for (name, &value) in &self.attributes {
            validate::name("an attribute's name", name)?;
            if name == "__proto__" {
                return Err(Error::invalid("an attribute cannot be called __proto__, which JavaScript would lose"));
            }
            validate::finite("an attribute", value)?;
            bytes += name.len() + size_of::<f64>();
        }
        if bytes > limits::PIECE_DATA_BYTES {
            let message = format!("a piece's data has {bytes} bytes; the limit is {}", limits::PIECE_DATA_BYTES);
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        Ok(())
    }
}

//! How one item file names another item.

use crate::catalog::{Guid, ItemId};
use crate::unturned::text::Node;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reference {
    This,
    Other(ItemId),
}

impl Reference {
    /// The number 0 stands for no item.
    pub fn parse(word: &str) -> Option<Self> {
        let id = parse_guid(word).map(ItemId::Guid).or(word.parse().ok().filter(|&id| id != 0).map(ItemId::Legacy));
        id.map(Self::Other).or(word.eq_ignore_ascii_case("this").then_some(Self::This))
    }

    pub fn read(node: Option<&Node>) -> Option<Self> {
        Self::parse(node?.word()?)
    }
}

/// A GUID of zeros is none.
pub(super) fn parse_guid(word: &str) -> Option<Guid> {
    word.trim_matches(['{', '}']).parse().ok().filter(|&guid| guid != Guid([0; 16]))
}

use std::ops::Deref;
use std::sync::Arc;

use crate::catalog::{Build, Definition, Item, ItemExtras, Kind};
use crate::grid::{Grid, Model};

/// What all pieces of one item share in a world.
#[derive(Debug)]
pub struct Archetype {
    /// The definition. An unknown item has only a key, and a GUID or legacy id.
    pub item: Arc<Item>,
    /// The kind that its pieces were made as. The item's own may have changed since.
    pub kind: Kind,
    /// Its geometry on the world's grid.
    pub model: Model,
}

impl PartialEq for Archetype {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.kind == other.kind && self.item == other.item && self.model == other.model)
    }
}

impl Archetype {
    /// Whether the item is defined, and as this kind.
    pub fn is_known(&self) -> bool {
        self.item.kind() == Some(self.kind)
    }

    /// Whether the item is defined, but as the other kind.
    pub fn has_changed_kind(&self) -> bool {
        self.item.kind().is_some_and(|kind| kind != self.kind)
    }

    /// `None` for a structure or an unknown barricade.
    pub fn build(&self) -> Option<Build> {
        self.item.build.filter(|_| self.kind == Kind::Barricade)
    }

    /// `None` for an unknown item.
    pub fn max_health(&self) -> Option<u16> {
        Some(self.item.health).filter(|&health| health > 0)
    }
}

/// An [`Archetype`], which cannot get new fields, and all else that the pieces of an item share.
#[derive(Debug, PartialEq)]
pub(crate) struct Template {
    pub archetype: Arc<Archetype>,
    pub extras: Arc<ItemExtras>,
}

impl Template {
    pub fn new(Definition { item, extras }: Definition, kind: Kind, grid: Grid) -> Arc<Self> {
        let archetype = Arc::new(Archetype { model: Model::new(&item, kind, grid), item, kind });
        Arc::new(Self { archetype, extras })
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.kind == other.kind && self.model == other.model
    }

    pub fn definition(&self) -> Definition {
        Definition { item: self.item.clone(), extras: self.extras.clone() }
    }
}

impl Deref for Template {
    type Target = Archetype;

    #[inline]
    fn deref(&self) -> &Archetype {
        &self.archetype
    }
}

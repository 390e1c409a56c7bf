use std::ops::Deref;
use std::sync::Arc;

use crate::catalog::{Build, Definition, Item, ItemExtras, Kind, STOCK_CLAIM_RADIUS};
use crate::grid::{Geometry, Grid, Model};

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
        // An item that only its form defines has no kind of its own, but unlike an unknown one it has health.
        self.item.kind().map_or(self.item.health > 0, |kind| kind == self.kind)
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
#[derive(Debug)]
pub(crate) struct Template {
    pub archetype: Arc<Archetype>,
    pub extras: Arc<ItemExtras>,
    pub geometry: Geometry,
    /// The kind that the item is defined as, which may not be its pieces'.
    pub defined_as: Option<Kind>,
    claim_radius: Option<f32>,
}

impl Template {
    pub fn new(definition: Definition, kind: Kind, grid: Grid) -> Arc<Self> {
        let ((model, geometry), defined_as) = (Geometry::new(&definition, kind, grid), definition.kind());
        let Definition { item, extras } = definition;
        let archetype = Arc::new(Archetype { item, kind, model });
        let own_radius = extras.claim_radius.filter(|_| defined_as == Some(kind)).map(|radius| radius as f32);
        let claim_radius = own_radius.or((archetype.build() == Some(Build::Claim)).then_some(STOCK_CLAIM_RADIUS));
        Arc::new(Self { archetype, extras, geometry, defined_as, claim_radius })
    }

    /// Whether the item is defined, and as this kind.
    pub fn is_known(&self) -> bool {
        self.defined_as == Some(self.kind)
    }

    pub fn has_changed_kind(&self) -> bool {
        self.defined_as.is_some() && !self.is_known()
    }

    /// Whether it is a structure that attaches by its form, and not by the rules of the housing grid.
    pub fn has_joins(&self) -> bool {
        self.geometry.joins.is_some()
    }

    /// How far it reserves around its pivot, if it is a claim.
    pub fn claim_radius(&self) -> Option<f32> {
        self.claim_radius
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        self.kind == other.kind && self.model == other.model && self.geometry == other.geometry
    }

    pub fn definition(&self) -> Definition {
        Definition { item: self.item.clone(), extras: self.extras.clone() }
    }
}

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.archetype == other.archetype && self.extras == other.extras)
    }
}

impl Deref for Template {
    type Target = Archetype;

    #[inline]
    fn deref(&self) -> &Archetype {
        &self.archetype
    }
}

//! From an item to its geometry.

use super::{Grid, Model, shapes, stand_ins};
use crate::catalog::{Item, Kind};

impl Model {
    /// The model of an item, or a placeholder if the item is unknown or not of this kind.
    pub fn new(item: &Item, kind: Kind, grid: Grid) -> Self {
        match (kind, item.construct, item.build) {
            (Kind::Structure, Some(construct), _) => shapes::structure(construct, item.shape, grid),
            (Kind::Barricade, _, Some(build)) => stand_ins::barricade(item, build, grid),
            _ => stand_ins::placeholder(kind),
        }
    }
}

use rustc_hash::FxHashMap;

use crate::catalog::{Construct, Item, Kind};
use crate::world::{Piece, World};

/// An item is judged by at most this many of its pieces.
const SAMPLE: usize = 120;

/// All upright pieces of one structure item.
pub struct Family<'a> {
    pub pieces: Vec<&'a Piece>,
    /// From the catalog, or else the guess so far.
    pub construct: Option<Construct>,
    pub is_known: bool,
}

impl<'a> Family<'a> {
    /// Spread over the whole list, since neighbours in it are often neighbours in the world.
    pub fn sample(&self) -> impl Iterator<Item = &'a Piece> + Clone {
        self.pieces.iter().copied().step_by(self.pieces.len().div_ceil(SAMPLE))
    }
}

pub fn families(world: &World) -> Vec<Family<'_>> {
    let (mut families, mut places) = (Vec::new(), FxHashMap::<String, usize>::default());
    let can_tell = |piece: &&Piece| {
        piece.kind() == Kind::Structure && piece.pose().is_upright() && !piece.template.has_changed_kind()
    };
    for piece in world.pieces().filter(can_tell) {
        let Item { key, construct, .. } = piece.item();
        let place = places.get(key).copied().unwrap_or_else(|| {
            places.insert(key.clone(), families.len());
            families.push(Family { pieces: Vec::new(), construct: *construct, is_known: construct.is_some() });
            families.len() - 1
        });
        families[place].pieces.push(piece);
    }
    families
}

//! Working out what unknown structure items are from where their pieces sit.

mod surroundings;
mod votes;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::catalog::{Construct, Item, Kind, Shape};
use crate::world::{Piece, World};

/// An item is judged by at most this many of its pieces.
const SAMPLE: usize = 120;

/// A definition for an unknown item.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Guess {
    /// It keeps the unknown item's key, GUID and legacy id, and has the flag `guessed`.
    pub item: Item,
    /// From 0, for a piece that touches nothing, to 1, for many that all fit one way only.
    pub confidence: f32,
}

/// All upright pieces of one structure item.
struct Family<'a> {
    pieces: Vec<&'a Piece>,
    /// From the catalog, or else the guess so far.
    construct: Option<Construct>,
    is_known: bool,
}

impl<'a> Family<'a> {
    /// Spread over the whole list, since neighbours in it are often neighbours in the world.
    fn sample(&self) -> impl Iterator<Item = &'a Piece> + Clone {
        self.pieces.iter().copied().step_by(self.pieces.len().div_ceil(SAMPLE))
    }
}

/// Definitions, ready for [`Catalog::with`](crate::catalog::Catalog::with), for the unknown structure items that have
/// an upright piece.
pub fn guess_items(world: &World) -> Vec<Guess> {
    let mut families = families(world);
    if families.iter().all(|family| family.is_known) {
        return Vec::new();
    }
    let confidences = votes::settle(&mut families, world.rules().grid);
    let surroundings = surroundings::Surroundings::new(world, &families);
    let unknown = families.iter().zip(confidences).filter(|(family, _)| !family.is_known);
    let guess = |(family, confidence): (&Family, f32)| {
        let (construct, shape) = surroundings.refine(family);
        Guess { item: definition(family, construct, shape), confidence }
    };
    unknown.map(guess).collect()
}

fn families(world: &World) -> Vec<Family<'_>> {
    let (mut families, mut places) = (Vec::new(), FxHashMap::<String, usize>::default());
    let can_tell = |piece: &&Piece| {
        piece.kind() == Kind::Structure && piece.pose().is_upright() && !piece.archetype.has_changed_kind()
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

fn definition(family: &Family, construct: Construct, shape: Shape) -> Item {
    let unknown = family.pieces[0].item();
    let noun = match construct {
        Construct::FloorPoly => "triangle floor",
        Construct::RoofPoly => "triangle roof",
        _ => shape.name(),
    };
    Item {
        name: Some(format!("Guessed {noun} {}", unknown.key.strip_prefix("unknown:").unwrap_or(&unknown.key))),
        construct: Some(construct),
        shape: Some(shape),
        health: family.pieces.iter().filter_map(|piece| piece.health).fold(1, u16::max),
        flags: vec![Item::GUESSED.to_owned()],
        ..unknown.clone()
    }
}

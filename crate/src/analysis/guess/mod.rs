//! Working out what unknown structure items are from where their pieces sit.

mod family;
mod surroundings;
mod votes;

use family::{Family, families};
use serde::Serialize;

use crate::catalog::{Construct, Item, Shape};
use crate::world::World;

/// A definition for an unknown item.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Guess {
    /// It keeps the unknown item's key, GUID and legacy id, and has the flag `guessed`.
    pub item: Item,
    /// From 0, for a piece that touches nothing, to 1, for many that all fit one way only.
    pub confidence: f32,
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

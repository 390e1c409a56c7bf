//! What each base is: whose, where, how old and how dear.

use glam::Vec3;
use serde::Serialize;

use super::Bill;
use crate::Error;
use crate::catalog::Kind;
use crate::grid::Aabb;
use crate::sorting::highest_first;
use crate::world::{Owner, Piece, PieceId, Support, World, bases};

/// An owner's part of a base.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Share {
    /// None for the pieces that nobody owns.
    pub owner: Option<Owner>,
    /// How many pieces.
    pub count: u32,
}

/// Pieces that are linked to each other, or stand near each other.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Base {
    /// Ascending.
    pub pieces: Vec<PieceId>,
    /// How many of them are structures.
    pub structures: u32,
    /// The one with the most pieces first.
    pub owners: Vec<Share>,
    /// The mean of its pivots.
    pub center: Vec3,
    /// The box around its pivots.
    pub bounds: Aabb,
    /// When any of its pieces was last active, on the world's clock.
    pub active_at: f64,
    /// The share, from 0 to 1, of its structures that have no chain of links to a floor.
    pub floating: f64,
    /// How many of its structures are of an unknown or a guessed item. With any, `floating` is an estimate.
    pub uncertain: u32,
    /// What it took to build.
    pub cost: Bill,
}

/// The world's bases, largest first. Pieces whose pivots are at most `gap` apart belong together even without a link;
/// the default is two edges of the grid.
pub fn find_bases(world: &World, gap: Option<f64>) -> Result<Vec<Base>, Error> {
    Ok(bases::all(world, gap)?.iter().map(|pieces| describe(world, pieces)).collect())
}

fn describe(world: &World, pieces: &[&Piece]) -> Base {
    let count = |test: &dyn Fn(&Piece) -> bool| pieces.iter().filter(|piece| test(piece)).count() as u32;
    let structures = count(&|piece| piece.kind() == Kind::Structure);
    let is_uncertain = |piece: &Piece| !piece.template.is_known() || piece.item().is_guess();
    let sum: glam::DVec3 = pieces.iter().map(|piece| piece.position.as_dvec3()).sum();
    Base {
        pieces: pieces.iter().map(|piece| piece.id).collect(),
        structures,
        owners: shares(pieces),
        center: (sum / pieces.len() as f64).as_vec3(),
        bounds: Aabb::of(pieces.iter().map(|piece| piece.position)),
        active_at: pieces.iter().map(|piece| piece.active_at).fold(f64::MIN, f64::max),
        floating: f64::from(count(&|piece| world.support(piece) == Support::Floating)) / f64::from(structures.max(1)),
        uncertain: count(&|piece| piece.kind() == Kind::Structure && is_uncertain(piece)),
        cost: Bill::of_pieces(world.catalog(), pieces),
    }
}

fn shares(pieces: &[&Piece]) -> Vec<Share> {
    let (mut shares, mut places) = (Vec::new(), rustc_hash::FxHashMap::default());
    for piece in pieces {
        let owner = &piece.party.owner;
        let place = *places.entry(owner).or_insert(shares.len());
        if place == shares.len() {
            shares.push(Share { owner: owner.clone(), count: 0 });
        }
        shares[place].count += 1;
    }
    highest_first(shares, |share| share.count as f32)
}

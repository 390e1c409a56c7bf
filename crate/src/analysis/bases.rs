//! Grouping a world into bases.

use glam::Vec3;
use serde::Serialize;

use super::Bill;
use crate::catalog::Kind;
use crate::grid::Aabb;
use crate::sorting::highest_first;
use crate::world::store::{IdSet, LinkSearch, PivotIndex};
use crate::world::{Owner, Piece, PieceId, Support, World};
use crate::{Error, validate};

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
    let gap = gap.map(|gap| validate::between("gap", gap, 0.0, 1000.0)).transpose()?;
    let groups = group(world, &super::chosen(world, None)?, gap);
    Ok(highest_first(groups, |pieces| pieces.len() as f32).iter().map(|pieces| describe(world, pieces)).collect())
}

/// The bases that these pieces are in, each in id order.
pub(super) fn group<'a>(world: &'a World, seeds: &[&'a Piece], gap: Option<f64>) -> Vec<Vec<&'a Piece>> {
    let store = &world.state().store;
    let gap = gap.unwrap_or(2.0 * world.rules().grid.edge) as f32;
    // At this scale a search looks into eight of the index's cells at most, however wide the gap.
    let scale = (16.0 / gap).min(1.0);
    let mut unclaimed = PivotIndex::default();
    world.pieces().for_each(|piece| unclaimed.insert(piece.id, piece.position * scale));

    let (mut groups, mut found, mut links) = (Vec::new(), IdSet::default(), LinkSearch::new(store));
    for seed in seeds {
        let (mut ids, mut waiting) = (Vec::new(), vec![seed.id]);
        while let Some(id) = waiting.pop() {
            let Some(piece) = world.get(id).filter(|_| found.insert(id)) else { continue };
            ids.push(id);
            for near in store.all(unclaimed.within(piece.position * scale, gap * scale)) {
                unclaimed.remove(near.id, near.position * scale);
                waiting.push(near.id);
            }
            links.visit(piece, |id| !found.contains(id), |other| waiting.push(other.id));
            waiting.extend(store.hosted_by(id).chain(piece.host));
        }
        if !ids.is_empty() {
            ids.sort_unstable();
            groups.push(store.all(ids).collect());
        }
    }
    groups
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

//! What a server's owner wants to know of each base, beyond whose it is.

use glam::Vec3;
use serde::Serialize;

use super::bridges::{SkyBridge, sky_bridges};
use crate::Error;
use crate::grid::Aabb;
use crate::unturned::inside::{Contents, ItemNames, Stash, state_version};
use crate::world::{Piece, World, bases};

/// The size, hoard and sky bridges of a base.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BaseSurvey {
    /// From 1, the largest first.
    pub number: u32,
    /// Metres along x, y and z between its outermost pivots.
    pub size: Vec3,
    /// How many storages it has.
    pub storages: u32,
    /// How many items are in them, or on mannequins.
    pub stored_items: u32,
    /// Those items, the commonest first.
    pub items: Vec<Stash>,
    /// Its long thin parts, the longest first.
    pub sky_bridges: Vec<SkyBridge>,
    /// Whether most of it lies under the terrain, as in a cave.
    pub underground: bool,
}

/// One for each base, in the order of `find_bases` with the same `gap`.
pub fn survey_bases(world: &World, gap: Option<f64>) -> Result<Vec<BaseSurvey>, Error> {
    let names = ItemNames::of(world.catalog());
    let is_buried = |piece: &&&Piece| {
        world.state().terrain().clearance(piece.position.with_y(piece.bounds().max.y)).is_some_and(|it| it < 0.0)
    };
    let survey = |(number, pieces): (u32, Vec<&Piece>)| {
        let contents: Vec<_> = pieces.iter().filter_map(|piece| Contents::of(piece, state_version(world))).collect();
        let items = names.stashes(contents.iter().flat_map(Contents::items).map(|item| item.id));
        BaseSurvey {
            number,
            size: Aabb::of(pieces.iter().map(|piece| piece.position)).size(),
            storages: contents.iter().filter(|it| matches!(it, Contents::Storage { .. })).count() as u32,
            stored_items: items.iter().map(|stash| stash.count).sum(),
            items,
            sky_bridges: sky_bridges(world, &pieces),
            underground: 2 * pieces.iter().filter(is_buried).count() > pieces.len(),
        }
    };
    Ok((1..).zip(bases::all(world, gap)?).map(survey).collect())
}

//! Sky bridges: long thin runs of structures or plates, which players build to reach or to spoil a place.
//!
//! A base is seen from above, on a raster. A cell is thin if what is built around it lies along a line.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::catalog::{Build, Cell, Kind};
use crate::grid::Aabb;
use crate::sorting::highest_first;
use crate::world::{Piece, PieceId, World};

/// In edges. It is a little over one, so that a row of pieces skips no cell.
const CELL: f32 = 1.05;
/// In edges: the standard deviation across the line. Pillars at both sides of one floor give 0.5, and of two 0.8.
const THIN: f32 = 0.65;
/// In edges.
const SHORTEST: f32 = 8.0;
/// In metres. The game lets a floor stand this far above the ground.
const FLOOR_REACH: f32 = 10.0;

/// A long thin run of structures or plates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SkyBridge {
    /// Its pieces, ascending.
    pub pieces: Vec<PieceId>,
    /// Metres across the ground that it covers.
    pub length: f32,
    /// The middle of the box around it.
    pub center: Vec3,
}

pub(super) fn sky_bridges(world: &World, base: &[&Piece]) -> Vec<SkyBridge> {
    let edge = world.rules().grid.edge as f32;
    let cell_of = |piece: &Piece| (piece.position.xz() / (CELL * edge)).floor().as_ivec2();
    let parts = || base.iter().copied().filter(|piece| piece.kind() == Kind::Structure || is_plate(piece));
    let mut cells: FxHashMap<IVec2, Vec<&Piece>> = FxHashMap::default();
    parts().for_each(|piece| cells.entry(cell_of(piece)).or_default().push(piece));

    let middle_of = |pieces: &[&Piece]| Aabb::of(pieces.iter().map(|piece| piece.position)).center().xz();
    let middles: FxHashMap<IVec2, Vec2> = cells.iter().map(|(&cell, pieces)| (cell, middle_of(pieces))).collect();
    let is_thin = |cell: IVec2| spread(around(cell, 2).filter_map(|it| middles.get(&it).copied())) <= THIN * edge;
    let is_grounded = |cell: IVec2| is_on_the_ground(world, around(cell, 1).filter_map(|it| cells.get(&it)).flatten());
    let mut open: FxHashMap<IVec2, &Vec<&Piece>> = cells
        .iter()
        .filter(|&(&cell, _)| is_thin(cell) && !is_grounded(cell))
        .map(|(&cell, pieces)| (cell, pieces))
        .collect();

    let mut bridges = Vec::new();
    for seed in parts() {
        let (mut run, mut waiting) = (Vec::<&Piece>::new(), vec![cell_of(seed)]);
        while let Some(cell) = waiting.pop() {
            let Some(pieces) = open.remove(&cell) else { continue };
            run.extend(pieces);
            waiting.extend(around(cell, 1));
        }
        let bounds = Aabb::of(run.iter().map(|piece| piece.position));
        let length = bounds.size().with_y(0.0).length();
        if !run.is_empty() && length >= SHORTEST * edge {
            let mut pieces: Vec<PieceId> = run.iter().map(|piece| piece.id).collect();
            pieces.sort_unstable();
            bridges.push(SkyBridge { pieces, length, center: bounds.center() });
        }
    }
    highest_first(bridges, |bridge| bridge.length)
}

fn is_plate(piece: &Piece) -> bool {
    piece.build() == Some(Build::Freeform)
}

fn around(cell: IVec2, reach: i32) -> impl Iterator<Item = IVec2> + Clone {
    (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |z| cell.saturating_add(IVec2::new(x, z))))
}

/// The standard deviation of points across the line that fits them best.
fn spread(points: impl Iterator<Item = Vec2> + Clone) -> f32 {
    let count = points.clone().count() as f32;
    let mean = points.clone().sum::<Vec2>() / count;
    let moments = points.map(|point| point - mean).map(|it| Vec3::new(it.x * it.x, it.y * it.y, it.x * it.y));
    let [xx, zz, xz] = (moments.sum::<Vec3>() / count).to_array();
    // The smaller eigenvalue of their covariance.
    ((xx + zz) / 2.0 - Vec2::new((xx - zz) / 2.0, xz).length()).max(0.0).sqrt()
}

/// Where the terrain is unknown, a floor or a plate with walls is taken for a fence, and a bare one for a bridge.
fn is_on_the_ground<'a>(world: &World, pieces: impl Iterator<Item = &'a &'a Piece> + Clone) -> bool {
    let has_walls = pieces.clone().any(|piece| piece.construct().is_some_and(|it| it.cell() == Cell::Edge));
    let is_low =
        |piece: &Piece| world.state().terrain().clearance(piece.position).map_or(has_walls, |it| it <= FLOOR_REACH);
    pieces.filter(|piece| piece.is_floor() || is_plate(piece)).any(|piece| is_low(piece))
}

//! Sky bridges: long thin runs of structures, which players build to reach or to spoil a place.
//!
//! A base is seen from above, on a raster of one edge. A cell is thin if few cells around it are built on.

use glam::{IVec2, Vec3};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::catalog::{Cell, Kind};
use crate::grid::Aabb;
use crate::sorting::highest_first;
use crate::world::{Piece, PieceId, World};

/// The cells that are looked at, each way.
const REACH: i32 = 3;
/// Of those 49, a diagonal run that is one piece wide fills up to this many, with the pillars at its sides.
const THIN: usize = 24;
/// In edges.
const SHORTEST: f32 = 10.0;
/// In metres. The game lets a floor stand this far above the ground.
const FLOOR_REACH: f32 = 10.0;

/// A long thin run of structures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SkyBridge {
    /// Its structures, ascending.
    pub pieces: Vec<PieceId>,
    /// Metres across the ground that it covers.
    pub length: f32,
    /// The middle of the box around it.
    pub center: Vec3,
}

pub(super) fn sky_bridges(world: &World, base: &[&Piece]) -> Vec<SkyBridge> {
    let edge = world.rules().grid.edge as f32;
    let cell_of =
        |piece: &Piece| IVec2::new((piece.position.x / edge).floor() as i32, (piece.position.z / edge).floor() as i32);
    let structures = || base.iter().copied().filter(|piece| piece.kind() == Kind::Structure);
    let mut cells: FxHashMap<IVec2, Vec<&Piece>> = FxHashMap::default();
    structures().for_each(|piece| cells.entry(cell_of(piece)).or_default().push(piece));

    let is_thin = |cell: IVec2| around(cell, REACH).filter(|it| cells.contains_key(it)).count() <= THIN;
    let is_grounded = |cell: IVec2| is_on_the_ground(world, around(cell, 1).filter_map(|it| cells.get(&it)).flatten());
    let mut open: FxHashMap<IVec2, &Vec<&Piece>> = cells
        .iter()
        .filter(|&(&cell, _)| is_thin(cell) && !is_grounded(cell))
        .map(|(&cell, pieces)| (cell, pieces))
        .collect();

    let mut bridges = Vec::new();
    for seed in structures() {
        let (mut run, mut waiting) = (Vec::<&Piece>::new(), vec![cell_of(seed)]);
        while let Some(cell) = waiting.pop() {
            let Some(pieces) = open.remove(&cell) else { continue };
            run.extend(pieces);
            // Pieces that are an edge apart can skip a cell.
            waiting.extend(around(cell, 2));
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

fn around(cell: IVec2, reach: i32) -> impl Iterator<Item = IVec2> + Clone {
    (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |z| cell.saturating_add(IVec2::new(x, z))))
}

/// Where the terrain is unknown, a floor with walls is taken for a fence, and a bare one for a bridge.
fn is_on_the_ground<'a>(world: &World, pieces: impl Iterator<Item = &'a &'a Piece> + Clone) -> bool {
    let has_walls = pieces.clone().any(|piece| piece.construct().is_some_and(|it| it.cell() == Cell::Edge));
    let is_low =
        |piece: &Piece| world.state().terrain().clearance(piece.position).map_or(has_walls, |it| it <= FLOOR_REACH);
    pieces.filter(|piece| piece.is_floor()).any(|piece| is_low(piece))
}

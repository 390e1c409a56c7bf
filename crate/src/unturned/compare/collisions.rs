//! Copies that stand in what was there before.

use serde::Serialize;

use crate::catalog::Kind;
use crate::grid::Solid;
use crate::world::{Piece, PieceId, State};

/// In metres. Walls that meet at a pillar reach into each other by less.
const DEPTH: f32 = 0.3;

/// A copied piece that reaches into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Collision {
    /// The copy.
    pub id: PieceId,
    /// A piece that was there.
    pub with: PieceId,
}

/// `is_part` tells the pieces that belong to what is copied, and so stood beside the copy's original too.
pub(super) fn collision_of(state: &State, copy: &Piece, is_part: impl Fn(PieceId) -> bool) -> Option<Collision> {
    let others = state.store.some_near(copy.bounds()).filter(|other| !is_part(other.id));
    others.filter(|other| collide(copy, other)).map(|other| other.id).min().map(|with| Collision { id: copy.id, with })
}

fn collide(a: &Piece, b: &Piece) -> bool {
    let any = |test: &dyn Fn(&Solid, &Solid) -> bool| a.solids().any(|own| b.solids().any(|other| test(&own, &other)));
    if [a, b].iter().any(|piece| piece.kind() == Kind::Barricade || !piece.template.is_known()) {
        // Their bodies are stand-ins, so only a clear case counts.
        return any(&|own, other| own.contains(other.middle(), 0.0) || other.contains(own.middle(), 0.0));
    }
    let cell = |piece: &Piece| piece.construct().map(|construct| construct.cell());
    // A wall and its pillar share space by design.
    let are_joined = cell(a) != cell(b) && a.typed_corners().any(|corner| b.has_corner(corner));
    !are_joined && any(&|own, other| own.overlaps(other, DEPTH))
}

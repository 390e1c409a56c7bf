//! Where a piece can be attacked.

use glam::Vec3;

use crate::analysis::spaces::{Layout, OUTSIDE, SpaceId, is_barrier, is_buried, place_of};
use crate::catalog::Kind;
use crate::grid::{Aabb, SLAB, Solid};
use crate::sorting::highest_first;
use crate::world::{Piece, PieceId, World};

/// A charge sits this far from the face that it is stuck to.
const STANDOFF: f32 = 0.05;
/// The raider is in the space that lies this much further out.
const ARMS_LENGTH: f32 = 0.3;

/// So many parts of a form are tried, since its trim can hide the middle of the largest.
const LARGEST_PARTS: usize = 4;

/// A point just off a face of a piece.
pub struct Spot {
    pub piece: PieceId,
    pub at: Vec3,
    /// Where the raider must be.
    pub space: SpaceId,
    /// The pieces that must be gone first, since the point is inside them.
    pub behind: Vec<PieceId>,
}

/// The middle of each broad face of a piece, one for each space. A frame is attacked at its jamb.
pub fn spots_on(world: &World, layout: &Layout, piece: &Piece) -> Vec<Spot> {
    let (mut solids, mut spots): (Vec<Solid>, _) = (piece.shut_solids().collect(), Vec::new());
    let has_form = piece.template.geometry.has_form;
    if has_form {
        solids = highest_first(solids, Solid::volume);
    }
    for solid in solids.iter().take(if has_form { LARGEST_PARTS } else { 1 }) {
        add_spots(world, layout, piece, solid, &mut spots);
    }
    spots
}

fn add_spots(world: &World, layout: &Layout, piece: &Piece, solid: &Solid, spots: &mut Vec<Spot>) {
    let is_furniture = piece.kind() == Kind::Barricade && !is_barrier(piece) && piece.template.is_known();
    let core = if piece.is_floor() && !piece.template.geometry.has_form {
        solid.middle().with_y(piece.position.y - SLAB)
    } else {
        solid.middle()
    };
    let thinnest = solid.planes().iter().map(|plane| -plane.height(core)).fold(f32::MAX, f32::min);

    for plane in solid.planes() {
        let depth = -plane.height(core);
        let at = core + plane.normal * (depth + STANDOFF);
        let space = layout.locate(if is_furniture { place_of(piece) } else { at + plane.normal * ARMS_LENGTH });
        let is_exposed = if piece.is_floor() {
            plane.normal.y > 0.5 || (plane.normal.y > -0.5 && world.state().terrain().is_known())
        } else {
            // Under a roof there is a space, unless the ground is too near.
            is_furniture || (depth <= 1.5 * thinnest && (plane.normal.y > -0.5 || space != OUTSIDE))
        };
        if !is_exposed || is_buried(world, at) {
            continue;
        }
        let holds = |other: &&Piece| {
            let local = other.pose().local_point(at);
            (other.id == piece.id || other.is_on_grid() || is_barrier(other))
                && other.model().solids.iter().any(|solid| solid.contains(local, 0.0))
        };
        let behind: Vec<PieceId> =
            world.state().store.near(Aabb::around(at, 0.0)).filter(holds).map(|it| it.id).collect();
        let is_no_better = |spot: &Spot| spot.space == space && spot.behind.iter().all(|id| behind.contains(id));
        if !behind.contains(&piece.id) && !spots.iter().any(is_no_better) {
            spots.retain(|spot| spot.space != space || !behind.is_empty());
            spots.push(Spot { piece: piece.id, at, space, behind });
        }
    }
}

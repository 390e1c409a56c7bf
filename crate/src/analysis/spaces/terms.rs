//! What counts as outside, as a barrier, and as buried.

use glam::Vec3;

use crate::catalog::{Cell, SlotKind};
use crate::grid::Aabb;
use crate::world::{Piece, World};
use crate::{Error, ErrorCode, limits};

pub type SpaceId = usize;

/// All that has no roof over it.
pub const OUTSIDE: SpaceId = 0;
/// Nobody gets through a lower gap.
pub const CRAWL: f32 = 1.0;

/// Whether it is a door, gate, hatch or the filling of a window.
fn closes_openings(piece: &Piece) -> bool {
    piece.opens() || piece.fits().is_some_and(|slot| slot != SlotKind::Climb.name())
}

/// Whether its body stops a raider. A pillar is too thin, and furniture is only a stand-in.
pub fn is_barrier(piece: &Piece) -> bool {
    match piece.model().construct {
        Some(construct) => construct.cell() != Cell::Corner,
        None => {
            let has_opening = piece.template.geometry.slots.iter().any(|slot| slot.frame.kind != SlotKind::Climb);
            piece.template.has_joins() || closes_openings(piece) || has_opening
        }
    }
}

/// The point that says which space a piece of furniture is in. An artist's pivot can be anywhere.
pub fn place_of(piece: &Piece) -> Vec3 {
    if piece.template.geometry.has_form { piece.pose().point(piece.template.geometry.center) } else { piece.position }
}

pub fn too_large() -> Error {
    let message = format!("there are over {} cells under these roofs; ask about one base", limits::SPACES);
    Error::new(ErrorCode::TooLarge, message)
}

/// Whether a point is under the terrain or in an obstacle.
pub fn is_buried(world: &World, point: Vec3) -> bool {
    world.state().terrain().clearance(point).is_some_and(|height| height < 0.0)
        || world.state().settings.obstacles.near(Aabb::around(point, 0.0)).any(|rock| rock.contains(point, 0.0))
}

//! Questions about a world: what it costs, whose bases it holds, where they leak and how they would be raided.
//! None of them changes the world.

mod bases;
mod bill;
mod doors;
mod guess;
mod raid;
mod rooms;
mod spaces;
#[cfg(test)]
mod tests;
mod weak_points;

pub use bases::{Base, Share, find_bases};
pub use bill::{Bill, BillLine, bill_of_materials};
pub use doors::without_open_doors;
pub use guess::{Guess, guess_items};
pub use raid::{RaidOptions, RaidPlan, RaidStep, RaidTarget, RoomCost, plan_raid};
pub use rooms::{Enclosure, Leak, Prism, Room, find_rooms};
pub use weak_points::{WeakPoint, WeakPointOptions, find_weak_points};

use crate::Error;
use crate::world::{Piece, PieceId, World};

/// The pieces with these ids, each once, or else all of them. In id order.
fn chosen<'a>(world: &'a World, ids: Option<&[PieceId]>) -> Result<Vec<&'a Piece>, Error> {
    let Some(ids) = ids else { return Ok(world.pieces().collect()) };
    let mut ids = ids.to_vec();
    ids.sort_unstable();
    ids.dedup();
    ids.into_iter().map(|id| piece(world, id)).collect()
}

fn piece(world: &World, id: PieceId) -> Result<&Piece, Error> {
    world.get(id).ok_or_else(|| Error::invalid(format!("the world has no piece {id}")))
}

//! JSON records, which hold only pieces.

use super::export::{Ledger, Loss};
use super::game::count_on_vehicles;
use crate::world::World;

/// What [`World::records`] leaves out of a game save.
pub fn record_losses(world: &World) -> Vec<Loss> {
    let mut ledger = Ledger::default();
    ledger.note_on_vehicles(count_on_vehicles(world), "since records hold only pieces");
    ledger.others
}

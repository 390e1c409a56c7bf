//! Region files hold health in percent.

use rustc_hash::FxHashMap;

use crate::world::{Piece, PieceId, World};

/// A living piece stays alive.
pub(super) fn health_from(percent: u8, max_health: u16) -> u16 {
    let health = (u32::from(percent) * u32::from(max_health) + 50) / 100;
    health.clamp(percent.min(1).into(), u16::MAX.into()) as u16
}

/// A guess says nothing of health.
pub(super) fn true_max_health(piece: &Piece) -> Option<u16> {
    piece.archetype.max_health().filter(|_| !piece.item().is_guess())
}

/// The percents that a world's pieces had in its region files. Not every one can be told from a health.
pub(super) struct StoredPercents(FxHashMap<PieceId, u32>);

impl StoredPercents {
    pub fn of(world: &World) -> Self {
        Self(world.provenance().region_records.iter().map(|&(id, percent)| (id, percent.into())).collect())
    }

    pub fn get(&self, id: PieceId) -> Option<u8> {
        self.0.get(&id).map(|&percent| percent as u8)
    }

    /// For a piece whose item was unknown when it was read.
    pub fn health_of(&self, piece: &Piece) -> Option<u16> {
        Some(health_from(self.get(piece.id)?, true_max_health(piece)?))
    }

    /// The stored percent for as long as the piece's health has not changed.
    pub fn percent_of(&self, piece: &Piece) -> Option<u8> {
        let unchanged = self.get(piece.id).filter(|_| piece.health.is_none() || piece.health == self.health_of(piece));
        unchanged.or_else(|| Some(true_max_health(piece).and(piece.health_percent())?.max(piece.health?.min(1) as u8)))
    }
}

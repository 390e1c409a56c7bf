use super::interest::{Block, Region};
use crate::sync::visibility::view_of;
use crate::world::{Actor, Change, Piece};

/// What a client's replica holds: the pieces in this block, as this actor may see them.
#[derive(Clone, Debug)]
pub struct View {
    pub actor: Actor,
    pub center: Region,
    pub block: Block,
}

impl View {
    pub fn of(&self, piece: Option<&Piece>) -> Option<Piece> {
        piece.filter(|piece| self.block.contains(piece.region())).map(|it| view_of(it, &self.actor))
    }

    /// Whether all of a change is in view, and what it may know of that doesn't depend on who it is.
    pub fn is_a_stranger_to(&self, change: &Change) -> bool {
        let is_foreign = |piece: &Piece| piece.is_plain() && !self.actor.has_access(&piece.party);
        change.before.iter().chain(&change.after).all(|piece| is_foreign(piece) && self.block.contains(piece.region()))
    }
}

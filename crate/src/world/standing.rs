//! What stands: keeps the chains to the ground and graded stability in step, and says what a loss brings down.

use super::stability::{Levels, Trial};
use super::store::IdSet;
use super::support::SupportIndex;
use super::{Piece, PieceId, State};

/// What some pieces leave behind, worked out while they are still there.
pub(crate) struct Loss {
    leaving: IdSet,
    /// The structures that lose their last chain to the ground.
    unsupported: Vec<PieceId>,
    /// The structures that become unstable.
    weakened: Vec<PieceId>,
    levels: Levels,
}

impl Loss {
    /// The structures that stood and no longer do, ascending.
    pub fn failing(&self) -> Vec<PieceId> {
        let mut ids = [&self.unsupported[..], &self.weakened].concat();
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

impl State {
    /// With `collapses`, what becomes unstable leaves too, and so on.
    pub fn loss_of(&self, mut leaving: IdSet, collapses: bool) -> Loss {
        let (mut weakened, mut levels) = (Vec::new(), Levels::default());
        if let Some(mut trial) = Trial::of(self) {
            let mut failed = trial.take_away(leaving.sorted());
            while !failed.is_empty() {
                let falling = if collapses { self.falling(&failed) } else { Vec::new() };
                weakened.append(&mut failed);
                leaving.extend(falling.iter().copied());
                failed = trial.take_away(falling);
            }
            levels = trial.into_changes();
        }
        Loss { unsupported: self.support.held_only_by(&self.store, &leaving), leaving, weakened, levels }
    }

    /// Those of these failing structures that the rules bring down.
    pub fn falling(&self, failing: &[PieceId]) -> Vec<PieceId> {
        let pieces = self.store.all(failing.iter().copied().filter(|_| self.rules().collapse));
        pieces.filter(|piece| !piece.extras().stands_alone).map(|piece| piece.id).collect()
    }

    /// Whether a structure floats or is unstable.
    pub fn is_failing(&self, id: PieceId) -> bool {
        self.support.floating().contains(id) || self.get(id).is_some_and(|piece| self.is_unstable(piece))
    }

    pub fn is_unstable(&self, piece: &Piece) -> bool {
        piece.is_on_grid() && Trial::of(self).is_some_and(|trial| !trial.is_stable(piece))
    }

    pub fn stability(&self, piece: &Piece) -> Option<f64> {
        Trial::of(self).filter(|_| piece.is_on_grid()).map(|trial| trial.stability(piece))
    }

    /// For pieces that are about to leave the store.
    pub(super) fn withdraw_support(&mut self, loss: Loss) {
        self.support.remove(&loss.leaving, &loss.unsupported);
        self.levels.update(loss.levels);
    }

    /// For pieces that have just entered the store. Gives back the others that were failing, and that these now hold.
    pub(super) fn add_support(&mut self, ids: &[PieceId]) -> Vec<PieceId> {
        let mut held = self.support.add(&self.store, &self.settings, ids);
        if let Some(mut trial) = Trial::of(self) {
            let rescued = trial.raise(self.store.all(ids.iter().copied()).filter(|piece| piece.is_on_grid()));
            let added: IdSet = ids.iter().copied().collect();
            held.extend(rescued.into_iter().filter(|&id| !added.contains(id)));
            let changes = trial.into_changes();
            self.levels.update(changes);
        }
        held
    }

    /// Works all of it out anew.
    pub(super) fn find_support(&mut self) {
        (self.support, self.levels) = (SupportIndex::of(&self.store, &self.settings), Levels::default());
        if let Some(mut trial) = Trial::of(self) {
            trial.raise(self.store.iter().filter(|piece| self.support.is_on_ground(piece)));
            self.levels = trial.into_changes();
        }
    }
}

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::world::{Piece, PieceId};

/// Barricades by their hosts. Each list is ascending, and cheap to change at both ends.
#[derive(Clone, Debug, Default)]
pub struct HostIndex(FxHashMap<PieceId, VecDeque<PieceId>>);

impl HostIndex {
    pub fn insert(&mut self, piece: &Piece) {
        let Some(host) = piece.host else { return };
        let hosted = self.0.entry(host).or_default();
        hosted.insert(hosted.partition_point(|&id| id < piece.id), piece.id);
    }

    pub fn remove(&mut self, piece: &Piece) {
        let Some((host, hosted)) = piece.host.and_then(|host| Some((host, self.0.get_mut(&host)?))) else { return };
        if let Ok(place) = hosted.binary_search(&piece.id) {
            hosted.remove(place);
        }
        if hosted.is_empty() {
            self.0.remove(&host);
        }
    }

    pub fn hosted_by(&self, host: PieceId) -> impl Iterator<Item = PieceId> {
        self.0.get(&host).into_iter().flatten().copied()
    }

    /// Every id that a barricade names as its host, in no set order.
    pub fn hosts(&self) -> impl Iterator<Item = PieceId> {
        self.0.keys().copied()
    }
}

//! Which structures have a chain of links to a floor. Kept up to date on every change, by local searches.

use std::collections::VecDeque;

use glam::Vec3;

use super::ids::IdLabels;
use super::{IdSet, Slab, Store};
use crate::grid::CORNER_TOLERANCE;
use crate::world::{Piece, PieceId};

/// The search outwards from one end of a cut.
#[derive(Default)]
struct Front {
    queue: VecDeque<PieceId>,
    grounded: bool,
    /// Itself, until it meets another front.
    merged_into: usize,
}

/// Searches from all ends of a cut in turn, so that the work depends on the smaller side.
#[derive(Default)]
struct Cut {
    fronts: Vec<Front>,
    reached_by: IdLabels,
}

impl Cut {
    fn leader(&mut self, mut front: usize) -> usize {
        while self.fronts[front].merged_into != front {
            let next = self.fronts[front].merged_into;
            self.fronts[front].merged_into = self.fronts[next].merged_into;
            front = next;
        }
        front
    }

    fn start(&mut self, piece: &Piece) {
        if self.reached_by.get(piece.id).is_none() {
            self.fronts.push(Front { merged_into: self.fronts.len(), ..Front::default() });
            self.reach(self.fronts.len() - 1, piece);
        }
    }

    fn reach(&mut self, front: usize, piece: &Piece) {
        let Some(other) = self.reached_by.get(piece.id) else {
            self.reached_by.insert(piece.id, front as u32);
            self.fronts[front].queue.push_back(piece.id);
            self.fronts[front].grounded |= piece.is_floor();
            return;
        };
        let other = self.leader(other as usize);
        if other != front {
            let mut absorbed =
                std::mem::replace(&mut self.fronts[other], Front { merged_into: front, ..Front::default() });
            let leader = &mut self.fronts[front];
            if absorbed.queue.len() > leader.queue.len() {
                std::mem::swap(&mut absorbed.queue, &mut leader.queue);
            }
            leader.queue.append(&mut absorbed.queue);
            leader.grounded |= absorbed.grounded;
        }
    }

    fn is_searching(&self, front: usize) -> bool {
        !self.fronts[front].grounded && !self.fronts[front].queue.is_empty()
    }
}

impl Store {
    pub fn is_grounded(&self, piece: &Piece) -> bool {
        piece.construct().is_some() && !self.floating.contains(piece.id)
    }

    pub fn floating(&self) -> &IdSet {
        &self.floating
    }

    /// Readies pieces for their removal, which must come next, so that none of them needs a search of its own.
    /// Gives back the structures that are left floating.
    pub fn loosen(&mut self, leaving: &IdSet) -> Vec<PieceId> {
        let cut_loose = self.held_only_by(leaving);
        let Self { slab, floating, .. } = self;
        floating.extend(cut_loose.iter().copied().chain(leaving.iter().filter(|&id| slab.contains(id))));
        cut_loose
    }

    /// The grounded structures, ascending, that would float without these.
    pub fn held_only_by(&self, gone: &IdSet) -> Vec<PieceId> {
        let supports: Vec<&Piece> = self.all(gone.iter()).filter(|piece| self.is_grounded(piece)).collect();
        let mut cut = Cut::default();
        for piece in &supports {
            self.visit_linked(piece, |id| !gone.contains(id), |end| cut.start(end));
        }
        // A lone piece that is no floor was grounded through one of its ends, so the last one standing needs no search.
        let mut one_must_hold = matches!(supports[..], [piece] if !piece.is_floor());

        let mut searching: Vec<usize> = (0..cut.fronts.len()).collect();
        while !searching.is_empty() {
            one_must_hold &= !searching.iter().any(|&front| cut.fronts[front].grounded);
            searching.retain(|&front| cut.is_searching(front));
            if let ([last], true) = (&searching[..], one_must_hold) {
                cut.fronts[*last].grounded = true;
            }
            for &front in &searching {
                let next = if cut.is_searching(front) { cut.fronts[front].queue.pop_front() } else { None };
                if let Some(piece) = next.and_then(|id| self.get(id)) {
                    self.visit_linked(piece, |id| !gone.contains(id), |other| cut.reach(front, other));
                }
            }
        }

        let leaders: Vec<usize> = (0..cut.fronts.len()).map(|front| cut.leader(front)).collect();
        let loose = cut.reached_by.iter().filter(|&(_, front)| !cut.fronts[leaders[front as usize]].grounded);
        let mut loose: Vec<PieceId> = loose.map(|(id, _)| id).collect();
        loose.sort_unstable();
        loose
    }

    /// Works out the support of a structure that has just been indexed, and of the floating ones it joins up.
    pub(super) fn settle(&mut self, id: PieceId) {
        let Some(piece) = self.get(id).filter(|piece| piece.construct().is_some()) else { return };
        let mut grounded = piece.is_floor();
        if !grounded {
            self.visit_linked(piece, |other| !self.floating.contains(other), |_| grounded = true);
        }
        if grounded {
            self.spread_support(vec![id]);
        } else {
            self.floating.insert(id);
        }
    }

    /// Whether a grounded structure that is indexed already has one of these corners. It can miss one.
    /// Bases are mostly stored in the order they were built, so this spares loading nearly all of its searching.
    #[inline]
    pub(super) fn is_plainly_held(&self, corners: &[Vec3], slab: &Slab) -> bool {
        corners.iter().any(|&corner| {
            let mut grounded = self.corners.beside(corner).filter(|&id| !self.floating.contains(id));
            grounded.any(|id| slab.get(id).is_some_and(|other| other.corners().has(corner)))
        })
    }

    /// Finds the support of the structures that were not plainly held while loading.
    pub(super) fn settle_all(&mut self) {
        for id in self.floating.sorted() {
            if self.floating.remove(id) {
                self.settle(id);
            }
        }
    }

    fn spread_support(&mut self, mut grounded: Vec<PieceId>) {
        let Self { slab, corners, floating, .. } = self;
        while let Some(piece) = grounded.pop().filter(|_| !floating.is_empty()).and_then(|id| slab.get(id)) {
            for &corner in piece.corners().iter() {
                corners.visit(corner, CORNER_TOLERANCE, |id| {
                    if floating.contains(id) && slab.get(id).is_some_and(|other| other.corners().has(corner)) {
                        floating.remove(id);
                        grounded.push(id);
                    }
                });
            }
        }
    }
}

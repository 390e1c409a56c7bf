//! Which structures have a chain of links to the ground. It is kept up to date on every change, by local searches.

use std::collections::VecDeque;

use super::store::{IdLabels, IdSet, LinkSearch, Store};
use super::{Piece, PieceId, Settings, ground};

/// The structures of a store that have no chain of links to the ground.
#[derive(Clone, Debug, Default)]
pub(crate) struct SupportIndex {
    floating: IdSet,
    /// The structures that are not floors of the housing grid, and stand on the ground all the same.
    on_ground: IdSet,
}

impl SupportIndex {
    pub fn of(store: &Store, settings: &Settings) -> Self {
        // Bases are mostly stored in the order they were built, so nearly every piece rests on one with a lower id.
        let (mut index, mut holder) = (Self::default(), 0u32);
        for piece in store.iter().filter(|piece| piece.is_on_grid()) {
            if index.note_ground(settings, piece) {
                continue;
            }
            let is_grounded = |id| id < piece.id && !index.floating.contains(id);
            // A row of pieces mostly rests on a row that was built in the same order.
            let find = |corner| {
                let has_it = |&id: &PieceId| is_grounded(id) && store.get(id).is_some_and(|it| it.has_corner(corner));
                [holder.wrapping_add(1), holder]
                    .into_iter()
                    .find(has_it)
                    .or_else(|| store.first_with(corner, is_grounded))
            };
            match piece.typed_corners().find_map(find) {
                Some(id) => holder = id,
                None => _ = index.floating.insert(piece.id),
            }
        }
        index.add(store, settings, &index.floating.sorted());
        index
    }

    pub fn floating(&self) -> &IdSet {
        &self.floating
    }

    /// Whether a structure needs no other to hold it.
    #[inline]
    pub fn is_on_ground(&self, piece: &Piece) -> bool {
        if piece.template.has_joins() { self.on_ground.contains(piece.id) } else { piece.is_grounded_floor() }
    }

    fn note_ground(&mut self, settings: &Settings, piece: &Piece) -> bool {
        let is_on_ground = ground::is_on_ground(settings, piece);
        self.on_ground.extend((is_on_ground && piece.template.has_joins()).then_some(piece.id));
        is_on_ground
    }

    pub fn is_grounded(&self, piece: &Piece) -> bool {
        piece.is_on_grid() && !self.floating.contains(piece.id)
    }

    /// Works out the support of pieces that have just entered the store.
    /// Gives back the structures that were floating, and that these now hold.
    pub fn add(&mut self, store: &Store, settings: &Settings, ids: &[PieceId]) -> Vec<PieceId> {
        let added = || store.all(ids.iter().copied()).filter(|piece| piece.is_on_grid());
        if ids.len() > 1 {
            self.floating.extend(added().map(|piece| piece.id));
        }
        let (mut grounded, mut search) = (Vec::new(), LinkSearch::new(store));
        for piece in added() {
            let is_on_ground = self.note_ground(settings, piece);
            let is_grounded = |id| id != piece.id && !self.floating.contains(id);
            if is_on_ground || piece.typed_corners().any(|corner| store.plainly_has(corner, is_grounded)) {
                self.floating.remove(piece.id);
                grounded.push(piece);
            } else {
                search.visit(piece, is_grounded, |other| grounded.push(other));
                self.floating.insert(piece.id);
            }
        }
        let mut held = self.spread(store, grounded);
        if !held.is_empty() {
            let added: IdSet = ids.iter().copied().collect();
            held.retain(|&id| !added.contains(id));
        }
        held
    }

    /// Grounds all that floats and is linked to these grounded structures.
    fn spread<'a>(&mut self, store: &'a Store, mut waiting: Vec<&'a Piece>) -> Vec<PieceId> {
        let (mut search, mut held, mut found) = (LinkSearch::new(store), Vec::new(), Vec::new());
        while let Some(piece) = waiting.pop().filter(|_| !self.floating.is_empty()) {
            search.visit(piece, |id| self.floating.contains(id), |other| found.push(other));
            for other in found.drain(..).filter(|other| self.floating.remove(other.id)) {
                held.push(other.id);
                waiting.push(other);
            }
        }
        held
    }

    /// Forgets pieces that leave the store. `unsupported` is what [`Self::held_only_by`] gave for them.
    pub fn remove(&mut self, leaving: &IdSet, unsupported: &[PieceId]) {
        self.floating.extend(unsupported.iter().copied());
        leaving.iter().for_each(|id| self.forget(id));
    }

    pub fn forget(&mut self, id: PieceId) {
        self.floating.remove(id);
        self.on_ground.remove(id);
    }

    /// The grounded structures, ascending, that would float without these.
    pub fn held_only_by(&self, store: &Store, gone: &IdSet) -> Vec<PieceId> {
        let needs_search = |piece: &&Piece| self.is_grounded(piece) && !has_a_twin(store, piece, gone);
        let supports: Vec<&Piece> = store.all(gone.sorted()).filter(needs_search).collect();
        let (mut search, mut ends) = (LinkSearch::new(store), Vec::new());
        supports.iter().for_each(|piece| search.visit(piece, |id| !gone.contains(id), |end| ends.push(end)));

        // A lone piece that is not on the ground was grounded through one of its ends.
        let one_must_hold = gone.len() == 1 && matches!(supports[..], [piece] if !self.is_on_ground(piece));
        let found = Cut { support: self, fronts: Vec::new(), reached_by: IdLabels::default() }.search(
            store,
            &mut search,
            gone,
            &ends,
            one_must_hold,
        );
        let mut unsupported = found.unwrap_or_else(|| without_ground(self, store, gone, &ends));
        unsupported.sort_unstable();
        unsupported
    }
}

/// Whether a copy of a piece stays in its place, and so holds all that it did.
fn has_a_twin(store: &Store, piece: &Piece, gone: &IdSet) -> bool {
    let stays = |id| !gone.contains(id) && store.get(id).is_some_and(|other| other.takes_same_space(piece));
    piece.typed_corners().take(1).any(|corner| store.plainly_has(corner, stays))
}

/// Walks all that is linked to each end in turn. That is slower than a [`Cut`], but needs only one link into a pile.
fn without_ground<'a>(support: &SupportIndex, store: &'a Store, gone: &IdSet, ends: &[&'a Piece]) -> Vec<PieceId> {
    let (mut search, mut seen, mut unsupported) = (LinkSearch::new(store), gone.clone(), Vec::new());
    for &end in ends {
        let (mut waiting, mut group) = (vec![end], Vec::new());
        while let Some(piece) = waiting.pop() {
            if seen.insert(piece.id) {
                group.push(piece);
                search.visit(piece, |id| !seen.contains(id), |other| waiting.push(other));
            }
        }
        if !group.iter().any(|piece| support.is_on_ground(piece)) {
            unsupported.extend(group.iter().map(|piece| piece.id));
        }
    }
    unsupported
}

/// The search outwards from one end of a cut.
#[derive(Default)]
struct Front {
    queue: VecDeque<PieceId>,
    grounded: bool,
    /// Itself, until it meets another front.
    merged_into: usize,
}

/// Searches from all ends of a cut in turn, so that the work depends on the smaller side.
struct Cut<'a> {
    support: &'a SupportIndex,
    fronts: Vec<Front>,
    reached_by: IdLabels,
}

impl Cut<'_> {
    /// What is linked to the ends but not to the ground, or `None` if a pile is in the way.
    fn search(
        mut self,
        store: &Store,
        links: &mut LinkSearch,
        gone: &IdSet,
        ends: &[&Piece],
        mut one_must_hold: bool,
    ) -> Option<Vec<PieceId>> {
        ends.iter().for_each(|end| self.start(end));
        let mut searching: Vec<usize> = (0..self.fronts.len()).collect();
        while !searching.is_empty() && !links.has_met_a_pile() {
            one_must_hold &= !searching.iter().any(|&front| self.fronts[front].grounded);
            searching.retain(|&front| self.is_searching(front));
            if let ([last], true) = (&searching[..], one_must_hold) {
                self.fronts[*last].grounded = true;
            }
            for &front in &searching {
                let next = if self.is_searching(front) { self.fronts[front].queue.pop_front() } else { None };
                if let Some(piece) = next.and_then(|id| store.get(id)) {
                    links.visit(piece, |id| !gone.contains(id), |other| self.reach(front, other));
                }
            }
        }
        let leaders: Vec<usize> = (0..self.fronts.len()).map(|front| self.leader(front)).collect();
        let loose = self.reached_by.iter().filter(|&(_, front)| !self.fronts[leaders[front as usize]].grounded);
        (!links.has_met_a_pile()).then(|| loose.map(|(id, _)| id).collect())
    }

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
            self.fronts[front].grounded |= self.support.is_on_ground(piece);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::samples::{floor, roof, settings, store_of};

    #[test]
    fn a_bridge_stands_until_both_of_its_floors_are_gone() {
        let store = store_of([floor(0.0), roof(6.0), roof(12.0), floor(18.0), roof(60.0)]);
        let support = SupportIndex::of(&store, &settings());
        assert_eq!(support.floating().sorted(), [5]);
        assert_eq!(support.held_only_by(&store, &IdSet::from_iter([1])), [0; 0]);
        assert_eq!(support.held_only_by(&store, &IdSet::from_iter([1, 4])), [2, 3]);
    }

    #[test]
    fn a_floor_that_arrives_holds_what_floated_beside_it() {
        let mut store = store_of([roof(6.0), roof(12.0)]);
        let mut support = SupportIndex::of(&store, &settings());
        let mut newcomer = floor(0.0);
        newcomer.id = 3;
        store.set(3, Some(newcomer));
        assert_eq!(support.add(&store, &settings(), &[3]), [1, 2]);
        assert!(support.floating().is_empty());
    }

    #[test]
    fn a_pile_passes_support_on_like_one_piece() {
        let pile = (0..500).map(|step| roof(6.0 + step as f32 * 1e-5));
        let store = store_of(pile.chain([roof(12.0), floor(0.0)]));
        let support = SupportIndex::of(&store, &settings());
        assert!(support.floating().is_empty());
        assert_eq!(support.held_only_by(&store, &(1..500).collect()), [0; 0]);
        assert_eq!(support.held_only_by(&store, &(1..=500).collect()), [501]);
        assert_eq!(support.held_only_by(&store, &IdSet::from_iter([502])).len(), 501);
    }
}

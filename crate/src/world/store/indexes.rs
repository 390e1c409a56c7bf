use glam::Vec3;

use super::hosts::HostIndex;
use super::parties::{PartyIndex, PartyRuns};
use super::work::Meter;
use super::{BodyIndex, IdSet, PivotIndex, Slab};
use crate::grid::{Aabb, Corner};
use crate::world::{Piece, PieceId};

/// The pieces, with every index kept in step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    slab: Slab,
    pub pivots: PivotIndex,
    /// It also finds structures by their corners, which are in their boxes.
    pub bodies: BodyIndex,
    pub parties: PartyIndex,
    pub claims: PivotIndex,
    /// No claim here has ever had a larger radius.
    pub widest_claim: f32,
    pub claim_parties: PartyIndex,
    hosts: HostIndex,
    /// Pieces whose item is now of the other kind.
    pub changed_kind: IdSet,
    /// Pieces that have guests.
    pub with_guests: IdSet,
    /// The sum of [`Piece::most_stored_bytes`].
    piece_bytes: u64,
    pub work: Meter,
}

fn is_claim(piece: &Piece) -> bool {
    piece.claim_radius().is_some()
}

/// They are worked out only if they are asked for.
fn corners_of(piece: &Piece) -> Option<impl FnOnce() -> Vec<Vec3>> {
    piece.is_on_grid().then_some(|| piece.corner_points().collect())
}

impl From<Slab> for Store {
    /// Builds every index at once, which is several times faster than adding the pieces one by one.
    fn from(mut slab: Slab) -> Self {
        let mut store = Self { pivots: PivotIndex::for_filling(), bodies: BodyIndex::for_filling(), ..Self::default() };
        // One pass does it all, since a large world's pieces don't fit the processor's caches.
        let mut runs = PartyRuns::default();
        for piece in slab.iter_mut() {
            runs.add(piece);
            store.piece_bytes += piece.most_stored_bytes();
            if piece.host.is_some() {
                store.hosts.insert(piece);
            }
            if !piece.guests().is_empty() {
                store.with_guests.insert(piece.id);
            }
            if is_claim(piece) {
                store.claim_parties.insert(&[piece.id], &piece.party);
            }
            store.add_geometry(piece);
        }
        store.parties = runs.finish();
        store.pivots.end_filling();
        store.bodies.end_filling();
        Self { slab, ..store }
    }
}

impl Store {
    pub fn len(&self) -> usize {
        self.slab.len()
    }

    #[inline(always)]
    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.slab.get(id)
    }

    /// In id order.
    pub fn iter(&self) -> impl Iterator<Item = &Piece> {
        self.all(self.slab.ids())
    }

    /// Ascending. It looks at no piece.
    pub fn ids(&self) -> Vec<PieceId> {
        let mut ids = Vec::with_capacity(self.len());
        ids.extend(self.slab.ids());
        ids
    }

    /// Those of these pieces that exist.
    pub fn all(&self, ids: impl IntoIterator<Item = PieceId>) -> impl Iterator<Item = &Piece> {
        ids.into_iter().filter_map(|id| self.get(id))
    }

    /// The pieces whose boxes meet an area or come close, in id order.
    pub fn near(&self, area: Aabb) -> impl Iterator<Item = &Piece> {
        self.all(self.counted(self.bodies.meeting(area)))
    }

    /// Like [`Self::near`], but of a pile it gives only some.
    pub fn some_near(&self, area: Aabb) -> impl Iterator<Item = &Piece> {
        self.all(self.counted(self.bodies.some_meeting(area)))
    }

    /// The structures that have this corner, in id order.
    pub fn at_corner(&self, corner: Corner) -> impl Iterator<Item = &Piece> {
        let mut ids: Vec<PieceId> = self.bodies.cornered_at(corner.at).collect();
        ids.sort_unstable();
        self.all(self.counted(ids)).filter(move |piece| piece.has_corner(corner))
    }

    /// The structures, in id order, that have a corner within `reach` of one of these points on each axis.
    pub fn near_corners<'a>(&'a self, points: &[Vec3], reach: f32) -> impl Iterator<Item = &'a Piece> {
        let mut ids = Vec::with_capacity(64);
        points.iter().for_each(|&point| self.bodies.add_cornered(Aabb::around(point, reach), &mut ids));
        ids.sort_unstable();
        ids.dedup();
        let is_near = move |corner: Vec3| points.iter().any(|&point| Aabb::around(point, reach).contains(corner));
        self.all(self.counted(ids)).filter(move |piece| piece.corner_points().any(is_near))
    }

    fn counted(&self, ids: Vec<PieceId>) -> Vec<PieceId> {
        self.work.add(1 + ids.len() as u64);
        ids
    }

    /// The barricades that a piece holds, ascending.
    pub fn hosted_by(&self, id: PieceId) -> impl Iterator<Item = PieceId> {
        self.hosts.hosted_by(id)
    }

    /// What these pieces host, and what that hosts in turn, apart from the pieces in `seen`. They are added to it.
    pub fn carried_by(&self, mut hosts: Vec<PieceId>, seen: &mut IdSet) -> Vec<PieceId> {
        let mut found = Vec::new();
        while let Some(host) = hosts.pop() {
            for id in self.hosted_by(host).filter(|&id| seen.insert(id)) {
                found.push(id);
                hosts.push(id);
            }
        }
        found
    }

    /// The barricades whose host doesn't exist, in no set order.
    pub fn with_missing_hosts(&self) -> impl Iterator<Item = PieceId> {
        self.hosts.hosts().filter(|&host| !self.slab.contains(host)).flat_map(|host| self.hosted_by(host))
    }

    /// At least the bytes that the pieces take in a blob.
    pub fn most_stored_bytes(&self) -> u64 {
        self.piece_bytes + self.parties.stored_bytes
    }

    /// Adds, replaces or removes a piece, and gives back the old one.
    pub fn set(&mut self, id: PieceId, mut after: Option<Piece>) -> Option<Piece> {
        let before = self.slab.remove(id);
        self.piece_bytes += after.as_ref().map_or(0, Piece::most_stored_bytes);
        self.piece_bytes -= before.as_ref().map_or(0, Piece::most_stored_bytes);
        self.set_party(before.as_ref(), after.as_mut());
        match [&before, &after].map(|piece| piece.as_ref().is_some_and(|piece| !piece.guests().is_empty())) {
            [false, true] => _ = self.with_guests.insert(id),
            [true, false] => _ = self.with_guests.remove(id),
            _ => {}
        }
        if before.as_ref().and_then(|piece| piece.host) != after.as_ref().and_then(|piece| piece.host) {
            before.iter().for_each(|piece| self.hosts.remove(piece));
            after.iter().for_each(|piece| self.hosts.insert(piece));
        }
        if !before.as_ref().zip(after.as_ref()).is_some_and(|(before, after)| before.takes_same_space(after)) {
            before.iter().for_each(|piece| self.remove_geometry(piece));
            after.iter().for_each(|piece| self.add_geometry(piece));
        }
        after.and_then(|piece| self.slab.insert(piece));
        before
    }

    fn set_party(&mut self, before: Option<&Piece>, mut after: Option<&mut Piece>) {
        if before.map(|piece| &piece.party) != after.as_ref().map(|piece| &piece.party) {
            if let Some(before) = before {
                self.parties.remove(before.id, &before.party);
            }
            if let Some(after) = &mut after {
                after.party = self.parties.shared(&after.party).unwrap_or(&after.party).clone();
                self.parties.insert(&[after.id], &after.party);
            }
        }
        if let Some(claim) = before.filter(|piece| is_claim(piece)) {
            self.claim_parties.remove(claim.id, &claim.party);
        }
        if let Some(claim) = after.filter(|piece| is_claim(piece)) {
            self.claim_parties.insert(&[claim.id], &claim.party);
        }
    }

    fn add_geometry(&mut self, piece: &Piece) {
        self.pivots.insert(piece.id, piece.position);
        self.bodies.insert_with_corners(piece.id, piece.reach(), corners_of(piece));
        if let Some(radius) = piece.claim_radius() {
            self.claims.insert(piece.id, piece.position);
            self.widest_claim = self.widest_claim.max(radius);
        }
        if piece.template.has_changed_kind() {
            self.changed_kind.insert(piece.id);
        }
    }

    fn remove_geometry(&mut self, piece: &Piece) {
        self.pivots.remove(piece.id, piece.position);
        self.bodies.remove_with_corners(piece.id, piece.reach(), corners_of(piece));
        if is_claim(piece) {
            self.claims.remove(piece.id, piece.position);
        }
        self.changed_kind.remove(piece.id);
    }
}

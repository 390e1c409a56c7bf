//! The pieces of a world, and every index derived from them.

mod bodies;
mod cells;
mod ids;
mod parties;
mod pivots;
mod points;
mod slab;
mod support;

pub(crate) use bodies::BodyIndex;
use glam::Vec3;
pub(crate) use ids::IdSet;
use parties::PartyIndex;
pub(crate) use pivots::PivotIndex;
pub(crate) use points::PointIndex;
use rustc_hash::FxHashMap;
pub(super) use slab::Slab;

use super::{Piece, PieceId};
use crate::catalog::Build;
use crate::grid::{Aabb, CORNER_TOLERANCE};

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    slab: Slab,
    pub pivots: PivotIndex,
    pub claims: PivotIndex,
    pub bodies: BodyIndex,
    pub corners: PointIndex,
    pub parties: PartyIndex,
    hosted: FxHashMap<PieceId, Vec<PieceId>>,
    floating: IdSet,
    /// Pieces whose item has changed kind.
    pub misfits: IdSet,
}

impl From<Slab> for Store {
    /// Builds every index at once, which is several times faster than adding the pieces one by one.
    fn from(mut slab: Slab) -> Self {
        let mut store = Self { parties: PartyIndex::of(&mut slab), ..Self::default() };
        for piece in slab.iter() {
            let corners = piece.corners();
            if !corners.is_empty() && !piece.is_floor() && !store.is_plainly_held(&corners, &slab) {
                store.floating.insert(piece.id);
            }
            store.index(piece, &corners);
            store.lodge(piece);
        }
        store.slab = slab;
        store.settle_all();
        store
    }
}

impl Store {
    pub fn len(&self) -> usize {
        self.slab.len()
    }

    #[inline]
    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.slab.get(id)
    }

    /// In id order.
    pub fn iter(&self) -> impl Iterator<Item = &Piece> {
        self.all(self.slab.ids())
    }

    /// Those of these pieces that exist.
    pub fn all(&self, ids: impl IntoIterator<Item = PieceId>) -> impl Iterator<Item = &Piece> {
        ids.into_iter().filter_map(|id| self.get(id))
    }

    /// The pieces whose boxes meet an area or come close, in id order.
    pub fn near(&self, area: Aabb) -> impl Iterator<Item = &Piece> {
        self.all(self.bodies.meeting(area))
    }

    /// The structures that have this corner, in id order.
    pub fn at_corner(&self, corner: Vec3) -> impl Iterator<Item = &Piece> {
        self.all(self.near_corners(&[corner], CORNER_TOLERANCE)).filter(move |piece| piece.corners().has(corner))
    }

    /// The structures, ascending, that have a corner within `reach` of one of these points or come close.
    pub fn near_corners(&self, points: &[Vec3], reach: f32) -> Vec<PieceId> {
        let mut ids = Vec::new();
        points.iter().for_each(|&point| self.corners.visit(point, reach, |id| ids.push(id)));
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Visits the wanted structures that share a corner with this one, once for each such corner.
    pub fn visit_linked<'a>(
        &'a self,
        piece: &Piece,
        wanted: impl Fn(PieceId) -> bool,
        mut visit: impl FnMut(&'a Piece),
    ) {
        for &corner in piece.corners().iter() {
            self.corners.visit(corner, CORNER_TOLERANCE, |id| {
                let other = if id != piece.id && wanted(id) { self.get(id) } else { None };
                if let Some(other) = other.filter(|other| other.corners().has(corner)) {
                    visit(other);
                }
            });
        }
    }

    /// The barricades that a piece holds, ascending.
    pub fn hosted_by(&self, id: PieceId) -> &[PieceId] {
        self.hosted.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The barricades whose host doesn't exist.
    pub fn hosted_by_nothing(&self) -> impl Iterator<Item = PieceId> {
        self.hosted.iter().filter(|(host, _)| !self.slab.contains(**host)).flat_map(|(_, tenants)| tenants).copied()
    }

    /// Adds, replaces or removes a piece. Gives back the old one, and the structures that its going left floating.
    pub fn set(&mut self, id: PieceId, mut after: Option<Piece>) -> (Option<Piece>, Vec<PieceId>) {
        let before = self.get(id);
        let stays = before.zip(after.as_ref()).is_some_and(|(before, after)| before.takes_same_space(after));
        let was_support = !stays && before.is_some_and(|before| self.is_grounded(before));
        let cut_loose = if was_support { self.held_only_by(&IdSet::from_iter([id])) } else { Vec::new() };
        self.floating.extend(cut_loose.iter().copied());

        let before = self.slab.remove(id);
        self.refile(before.as_ref(), after.as_mut());
        if let (Some(before), false) = (&before, stays) {
            self.unindex(before);
        }
        if let Some(after) = after {
            if !stays {
                self.index(&after, &after.corners());
            }
            self.slab.insert(after);
            if !stays {
                self.settle(id);
            }
        }
        (before, cut_loose)
    }

    /// Keeps the indexes of parties and hosts in step.
    fn refile(&mut self, before: Option<&Piece>, mut after: Option<&mut Piece>) {
        if before.map(|piece| &piece.party) != after.as_ref().map(|piece| &piece.party) {
            if let Some(before) = before {
                self.parties.remove(before.id, &before.party);
            }
            if let Some(after) = &mut after {
                after.party = self.parties.shared(&after.party).unwrap_or(&after.party).clone();
                self.parties.insert(&[after.id], &after.party);
            }
        }
        if before.and_then(|piece| piece.host) != after.as_ref().and_then(|piece| piece.host) {
            before.into_iter().for_each(|piece| self.evict(piece));
            after.into_iter().for_each(|piece| self.lodge(piece));
        }
    }

    fn lodge(&mut self, piece: &Piece) {
        let Some(host) = piece.host else { return };
        let tenants = self.hosted.entry(host).or_default();
        tenants.insert(tenants.partition_point(|&tenant| tenant < piece.id), piece.id);
    }

    fn evict(&mut self, piece: &Piece) {
        let Some(host) = piece.host else { return };
        let tenants = self.hosted.entry(host).or_default();
        tenants.retain(|&tenant| tenant != piece.id);
        if tenants.is_empty() {
            self.hosted.remove(&host);
        }
    }

    fn index(&mut self, piece: &Piece, corners: &[Vec3]) {
        self.pivots.insert(piece.id, piece.position);
        self.bodies.insert(piece.id, piece.bounds());
        corners.iter().for_each(|&corner| self.corners.insert(piece.id, corner));
        if piece.build() == Some(Build::Claim) {
            self.claims.insert(piece.id, piece.position);
        }
        if piece.archetype.has_changed_kind() {
            self.misfits.insert(piece.id);
        }
    }

    fn unindex(&mut self, piece: &Piece) {
        self.pivots.remove(piece.id, piece.position);
        self.bodies.remove(piece.id, piece.bounds());
        piece.corners().iter().for_each(|&corner| self.corners.remove(piece.id, corner));
        if piece.build() == Some(Build::Claim) {
            self.claims.remove(piece.id, piece.position);
        }
        self.misfits.remove(piece.id);
        self.floating.remove(piece.id);
    }
}

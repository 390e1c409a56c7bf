//! Which piece holds a barricade, for those that were not placed by the rules.

use glam::Vec3;

use super::links::fills;
use super::placing::Footing;
use super::{Piece, PieceId, State, World};
use crate::catalog::{Kind, Mount};
use crate::grid::{Aabb, SLOT_TOLERANCE};

/// How far from its item's `offset` a barricade may be. The game's models are not quite our stand-ins.
const LEEWAY: f32 = 0.35;
/// The pivot of an unknown barricade is taken to be at most this far from its surface.
const UNKNOWN_OFFSET: f32 = 1.5;
/// Stored hosts can form a ring, so a walk along them is bounded.
const LONGEST_CHAIN: usize = 1024;

impl State {
    /// Gives each of these pieces the host that geometry suggests.
    pub(super) fn find_hosts(&mut self, ids: &[PieceId]) {
        for &id in ids {
            let Some(piece) = self.store.get(id) else { continue };
            let host = self.host_for(piece);
            if host != piece.host {
                let mut piece = piece.clone();
                piece.host = host;
                self.store.set(id, Some(piece));
            }
        }
    }

    /// Structures come before barricades, slots before surfaces, and then the best fit.
    pub(super) fn host_for(&self, piece: &Piece) -> Option<PieceId> {
        if piece.kind() == Kind::Structure {
            return None;
        }
        let grid = self.settings.rules.grid;
        let (footing, leeway) = match Footing::of(&piece.archetype, grid) {
            Some(footing) => (footing, LEEWAY),
            None => (Footing { mount: Mount::Any, offset: 0.0 }, UNKNOWN_OFFSET),
        };
        let build = piece.build();
        let on_surfaces = build.is_none_or(|build| build.mount().is_some());
        let reach = (footing.offset + leeway).max(SLOT_TOLERANCE) + SLOT_TOLERANCE;

        let rank = |host: &Piece| -> Option<(u8, f32)> {
            let class = if host.kind() == Kind::Structure { 0 } else { 3 };
            let filled = host.slots().find(|slot| build.is_some_and(|build| fills(build, piece.position, slot)));
            if let Some(slot) = filled {
                return Some((class, slot.center.distance(piece.position)));
            }
            let solids = host.solids().filter(|_| on_surfaces);
            let misfits = solids.filter_map(|solid| footing.rest(&solid, piece.position, leeway));
            misfits.map(|rest| rest.misfit).min_by(f32::total_cmp).map(|misfit| (class + 1, misfit))
        };
        let candidates = self.store.near(Aabb::around(piece.position, reach));
        let ranked = candidates
            .filter(|host| host.id != piece.id && host.archetype.is_known())
            .filter_map(|host| Some((rank(host)?, host)))
            .filter(|(_, host)| !self.rests_on(host, piece.id))
            .map(|(rank, host)| (rank, Some(host.id)));
        let ground = self.settings.terrain.clearance(piece.position).map(|height| (height - footing.offset).abs());
        let ground = ground.filter(|&misfit| on_surfaces && footing.mount.takes(Vec3::Y) && misfit <= leeway);
        let all = ranked.chain(ground.map(|misfit| ((1, misfit), None)));
        all.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?.1
    }

    fn rests_on(&self, piece: &Piece, id: PieceId) -> bool {
        let hosts = std::iter::successors(piece.host, |&host| self.store.get(host)?.host);
        hosts.take(LONGEST_CHAIN).any(|host| host == id)
    }
}

impl World {
    /// Makes a piece that has just arrived the host of the barricades that were waiting on it without one.
    pub(super) fn adopt_orphans(&mut self, id: PieceId) {
        let Some(host) = self.get(id) else { return };
        let is_orphan = |piece: &&Piece| piece.kind() == Kind::Barricade && piece.host.is_none() && piece.id != id;
        let orphans = self.store().near(host.bounds().grown(SLOT_TOLERANCE)).filter(is_orphan);
        let adopted: Vec<PieceId> =
            orphans.filter(|orphan| self.state.host_for(orphan) == Some(id)).map(|orphan| orphan.id).collect();
        adopted.into_iter().for_each(|orphan| self.edit(orphan, |orphan| orphan.host = Some(id)));
    }

    /// After these pieces came from storage or went, looks for hosts in place of missing ones, as loading does.
    pub(crate) fn replace_missing_hosts(&mut self, ids: &[PieceId]) {
        let named = ids.iter().flat_map(|&id| self.store().hosted_by(id).iter().copied().chain([id]));
        let lacks_host = |&id: &PieceId| self.get(id).and_then(|it| it.host).is_some_and(|it| self.get(it).is_none());
        let orphans: Vec<PieceId> = named.filter(lacks_host).collect();
        orphans.into_iter().for_each(|id| self.rehost(id));
    }

    /// Gives a barricade the host that geometry suggests.
    pub(super) fn rehost(&mut self, id: PieceId) {
        let Some(piece) = self.get(id) else { return };
        let host = self.state.host_for(piece);
        if host != piece.host {
            self.edit(id, |piece| piece.host = host);
        }
    }
}

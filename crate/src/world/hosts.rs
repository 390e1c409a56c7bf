//! Which piece holds a barricade, for those that were not placed by the rules.

use super::mounting::Mounting;
use super::{Piece, PieceId, State, Step};
use crate::catalog::Kind;
use crate::grid::{Aabb, SLOT_TOLERANCE};

/// How far from its item's `offset` a barricade may be. The game's models are not quite our stand-ins.
const LEEWAY: f32 = 0.35;
/// The pivot of an unknown barricade is taken to be at most this far from its surface.
const UNKNOWN_OFFSET: f32 = 1.5;
/// Stored hosts can form a ring, so a walk along them is bounded.
const LONGEST_CHAIN: usize = 1024;

/// The lowest wins: structures before barricades, slots before surfaces, and then the best fit.
type Rank = (u8, f32);
const ON_THE_GROUND: u8 = 1;

/// Looks for the host of one barricade.
pub(super) struct HostSearch<'a> {
    state: &'a State,
    piece: &'a Piece,
    mountings: Vec<Mounting>,
    leeway: f32,
}

impl<'a> HostSearch<'a> {
    pub fn new(state: &'a State, piece: &'a Piece) -> Self {
        let (mountings, leeway) = match Mounting::all(&piece.template, state.rules()) {
            known if !known.is_empty() => (known, LEEWAY),
            _ if piece.template.is_known() || piece.build().is_some_and(|build| build.mount().is_none()) => {
                (Vec::new(), UNKNOWN_OFFSET)
            }
            _ => (vec![Mounting::UNKNOWN], UNKNOWN_OFFSET),
        };
        Self { state, piece, mountings, leeway }
    }

    /// The host that geometry suggests. `newcomer` is considered even if it is lost in a pile.
    pub fn best(&self, newcomer: Option<&'a Piece>) -> Option<PieceId> {
        if self.piece.kind() == Kind::Structure {
            return None;
        }
        let offset = self
            .mountings
            .iter()
            .map(|mounting| mounting.offset.abs())
            .fold(self.piece.template.geometry.anchor.length(), f32::max);
        let reach = (offset + self.leeway).max(SLOT_TOLERANCE) + SLOT_TOLERANCE;
        let near = self.state.store.some_near(Aabb::around(self.piece.position, reach)).chain(newcomer);
        let pieces = near.filter_map(|host| Some((self.rank(host)?, Some(host.id))));
        let contacts =
            self.mountings.iter().filter_map(|it| it.ground_contact(self.state.terrain(), self.piece.position));
        let ground =
            contacts.filter(|contact| contact.error <= self.leeway).map(|it| ((ON_THE_GROUND, it.error), None));
        pieces.chain(ground).min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?.1
    }

    fn rank(&self, host: &Piece) -> Option<Rank> {
        let (pivot, is_structure) = (self.piece.position, host.kind() == Kind::Structure);
        if host.id == self.piece.id || !host.template.is_known() {
            return None;
        }
        let class = if is_structure { 0 } else { 3 };
        let slot = host.openings().find(|slot| self.piece.fills(slot));
        let rank = slot.map(|slot| (class, slot.frame.center.distance(pivot))).or_else(|| {
            let mountings = self.mountings.iter().filter(|mounting| is_structure || mounting.on_barricades);
            let contacts =
                mountings.flat_map(|it| host.shut_solids().filter_map(|solid| it.contact(&solid, pivot, self.leeway)));
            contacts.map(|contact| contact.error).min_by(f32::total_cmp).map(|error| (class + 1, error))
        })?;
        let mut below = std::iter::successors(host.host, |&id| self.state.get(id)?.host).take(LONGEST_CHAIN);
        (!below.any(|id| id == self.piece.id)).then_some(rank)
    }
}

/// Gives a barricade the host that geometry suggests.
pub(crate) fn find_host(step: &mut Step, id: PieceId) {
    let Some(piece) = step.get(id) else { return };
    let host = HostSearch::new(step, piece).best(None);
    if host != piece.host {
        step.edit(id, |piece| piece.host = host);
    }
}

/// Makes a piece that has just arrived the host of the barricades that stood there without one.
///
/// They would go when it goes, so it takes only those that the actor has access to.
pub(super) fn host_what_stands_on(step: &mut Step, id: PieceId) {
    let Some(host) = step.get(id) else { return };
    let is_taken = |piece: &&Piece| {
        piece.kind() == Kind::Barricade && piece.host.is_none() && step.permission().has_access(piece) && {
            let search = HostSearch::new(step, piece);
            search.rank(host).is_some() && search.best(Some(host)) == Some(id)
        }
    };
    let area = host.bounds().grown(SLOT_TOLERANCE);
    let taken: Vec<PieceId> = match host.kind() {
        Kind::Structure => step.store.near(area).filter(is_taken).map(|piece| piece.id).collect(),
        Kind::Barricade => step.store.some_near(area).filter(is_taken).map(|piece| piece.id).collect(),
    };
    taken.into_iter().for_each(|taken| step.edit(taken, |piece| piece.host = Some(id)));
}

/// After these pieces came back or went, looks for hosts in place of missing ones, as loading does.
/// Gives back the barricades that are left with none.
pub(crate) fn replace_missing_hosts(step: &mut Step, ids: &[PieceId]) -> Vec<PieceId> {
    let named = ids.iter().flat_map(|&id| step.store.hosted_by(id).chain([id]));
    let lacks_host = |&id: &PieceId| step.get(id).and_then(|it| it.host).is_some_and(|it| step.get(it).is_none());
    let mut lacking: Vec<PieceId> = named.filter(lacks_host).collect();
    lacking.iter().for_each(|&id| find_host(step, id));
    lacking.retain(|&id| step.get(id).is_some_and(|piece| piece.host.is_none()));
    lacking
}

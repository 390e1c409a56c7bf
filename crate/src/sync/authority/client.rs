//! What the authority knows of one connection, and how it brings that client up to date.

use std::sync::Arc;

use glam::Quat;
use rustc_hash::FxHashMap;

use super::history::History;
use super::interest::{Block, Region};
use super::rate::Allowance;
use super::{ConnectionId, Outgoing};
use crate::catalog::Catalog;
use crate::formats::blob::v1::put_pieces;
use crate::grid::Pose;
use crate::sync::replica::{apply_move, new_piece};
use crate::sync::sight::Sight;
use crate::sync::wire::{Notice, PartyName, Placed, Update, frames};
use crate::world::{Actor, Cause, Change, Party, Piece, Removal, World};

/// Regions are sent together until they hold this many pieces.
const PIECES_IN_A_BATCH: usize = 2048;

#[derive(Debug)]
pub struct Client {
    pub id: ConnectionId,
    /// As the host last gave it.
    pub actor: Actor,
    /// The region that the client stands in or looks at.
    pub center: Region,
    /// `None` until it has been welcomed.
    pub view: Option<View>,
    pub allowance: Allowance,
    pub history: History,
    /// The changes of the commit in hand that it can see, by their place in that commit.
    pub concerns: Vec<usize>,
    parties: FxHashMap<Arc<Party>, u32>,
}

/// What the client's replica holds: the pieces in this block, as this actor may see them.
#[derive(Clone, Debug)]
pub struct View {
    pub actor: Actor,
    pub center: Region,
    pub block: Block,
}

impl View {
    fn of(&self, piece: Option<&Piece>) -> Option<Piece> {
        piece.filter(|piece| self.block.contains(piece.region())).map(|it| Sight::of(&self.actor, it).view(it))
    }
}

/// One notice in the making.
#[derive(Default)]
pub struct News {
    pub updates: Vec<Update>,
    pieces: Vec<Piece>,
}

/// What the telling of a commit needs besides its changes.
pub struct Context<'a> {
    /// The one that the clients have.
    pub catalog: &'a Catalog,
    pub time: f64,
}

impl Client {
    pub fn new(id: ConnectionId, actor: Actor, center: Region) -> Self {
        let (allowance, history, concerns, parties) = Default::default();
        Self { id, actor, center, view: None, allowance, history, concerns, parties }
    }

    pub fn send(&self, notice: &[u8], outbox: &mut Vec<Outgoing>) {
        outbox.extend(frames(notice).map(|message| Outgoing { to: self.id, message }));
    }

    pub fn send_news(&self, News { updates, pieces }: News, outbox: &mut Vec<Outgoing>) {
        if updates.is_empty() && pieces.is_empty() {
            return;
        }
        let mut notice = Notice::Updates(updates, !pieces.is_empty()).encode();
        if !pieces.is_empty() {
            put_pieces(&mut notice, &mut pieces.iter());
        }
        self.send(&notice, outbox);
    }

    /// Sends the difference between what the replica holds and another view, which it then has.
    pub fn show(&mut self, world: &World, view: View, mut news: News, outbox: &mut Vec<Outgoing>) {
        let old = self.view.take();
        let had = |region: Region| old.as_ref().is_some_and(|old| old.block.contains(region));
        let has_moved = old.as_ref().is_none_or(|old| old.block != view.block);
        if let Some(old) = old.as_ref().filter(|_| has_moved) {
            let is_lost = |&region: &Region| !view.block.contains(region) && !world.in_region(region).is_empty();
            news.updates.extend(old.block.regions(world).into_iter().filter(is_lost).map(Update::Dropped));
        }
        if let Some(old) = old.as_ref().filter(|old| old.actor.group != view.actor.group) {
            self.send(&Notice::Regrouped((&view.actor).into()).encode(), outbox);
            for (with, without) in [(&old.actor, &view.actor), (&view.actor, &old.actor)] {
                let differs = |piece: &&Piece| had(piece.region()) && !without.has_access(&piece.party);
                let pieces = world.store().all(world.accessible_to(with)).filter(differs);
                news.pieces.extend(pieces.filter_map(|piece| view.of(Some(piece))));
            }
        }
        let regions = if has_moved { view.block.regions(world) } else { Vec::new() };
        for region in regions.into_iter().filter(|&region| !had(region)) {
            news.pieces.extend(world.in_region(region).into_iter().filter_map(|id| view.of(world.get(id))));
            if news.pieces.len() >= PIECES_IN_A_BATCH {
                self.send_news(std::mem::take(&mut news), outbox);
            }
        }
        self.send_news(news, outbox);
        self.view = Some(view);
    }

    /// Adds what the client may know of a change, in the fewest bytes.
    pub fn tell(&mut self, change: &Change, removal: Option<&Removal>, context: &Context, news: &mut News) {
        let Some(view) = &self.view else { return };
        let (before, after) = (view.of(change.before.as_ref()), view.of(change.after.as_ref()));
        if before == after {
            return;
        }
        let Some(after) = after else {
            let cause = removal.map_or(Cause::Removed, |removal| removal.cause);
            let ragdoll = removal.map(|removal| removal.ragdoll).filter(|&force| force != glam::Vec3::ZERO);
            return news.updates.push(Update::Removed { id: change.id, cause, ragdoll });
        };
        let update = match before {
            Some(before) => hurt(&before, &after, view.actor.editor).or_else(|| moved(before, &after)),
            None => self.placed(&after, context),
        };
        match update {
            Some(update) => news.updates.push(update),
            None => news.pieces.push(after),
        }
    }

    fn placed(&mut self, piece: &Piece, context: &Context) -> Option<Update> {
        let actor = &self.view.as_ref()?.actor;
        let item = context.catalog.index_of(&piece.item().key)?;
        let is_listed = context.catalog.items()[item] == piece.archetype.item && piece.archetype.is_known();
        let turn = [piece.rotation.y, piece.rotation.w];
        let pose = Pose::new(piece.position, Quat::from_xyzw(0.0, turn[0], 0.0, turn[1]));
        let mut plain = new_piece(piece.id, piece.archetype.clone(), pose, piece.party.clone(), actor, context.time);
        plain.host = piece.host;
        // A digest tells −0 from 0, although they compare equal.
        let is_level = piece.rotation.x.to_bits() | piece.rotation.z.to_bits() == 0;
        if !(is_listed && is_level && plain == *piece) {
            return None;
        }
        let party = self.name(&piece.party);
        Some(Update::Placed(Placed {
            id: piece.id,
            item: item as u32,
            party,
            position: piece.position,
            turn,
            host: piece.host,
        }))
    }

    fn name(&mut self, party: &Arc<Party>) -> PartyName {
        if let Some(&number) = self.parties.get(party) {
            return PartyName::Numbered(number);
        }
        self.parties.insert(party.clone(), self.parties.len() as u32);
        PartyName::New(party.owner.clone(), party.group.clone())
    }
}

fn hurt(before: &Piece, after: &Piece, is_exact: bool) -> Option<Update> {
    let mut expected = before.clone();
    expected.health = before.health.and(after.health);
    let health = after.health.filter(|_| expected == *after)?;
    Some(match after.health_percent() {
        Some(percent) if !is_exact => Update::Percent(after.id, percent),
        _ => Update::Health(after.id, health),
    })
}

fn moved(mut expected: Piece, after: &Piece) -> Option<Update> {
    let Pose { position, rotation, scale } = after.pose();
    let scale = (scale != expected.pose().scale).then_some(scale);
    apply_move(&mut expected, position, rotation, scale, after.host);
    (expected == *after).then_some(Update::Moved { id: after.id, position, rotation, scale, host: after.host })
}

//! What the authority knows of one connection, and how it brings that client up to date.

use std::sync::Arc;

use glam::Quat;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::ConnectionId;
use super::history::History;
use super::interest::{Block, Region};
use crate::catalog::Catalog;
use crate::codec::PieceWriter;
use crate::encoding::{encode, put};
use crate::grid::Pose;
use crate::sync::setup::{Setup, fingerprint};
use crate::sync::visibility::view_of;
use crate::sync::wire::{
    Notice, PLEASE_UPDATE, PartyName, Placed, Update, apply_move, aside_frames, frames, new_piece,
};
use crate::world::{Actor, Cause, Change, Party, Piece, PieceId, Removal, Run, World};

/// A message for the host to send.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outgoing {
    /// Who gets it.
    pub to: ConnectionId,
    /// At most [`FRAME_BYTES`](crate::sync::FRAME_BYTES) long.
    pub message: Vec<u8>,
}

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
    pub history: History,
    /// The changes of the commit in hand that it can see, by their place in that commit.
    pub seen_changes: Vec<usize>,
    /// Whether it has been told to update, should it be of the first release.
    needs_extras: bool,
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
        piece.filter(|piece| self.block.contains(piece.region())).map(|it| view_of(it, &self.actor))
    }
}

/// One notice in the making.
#[derive(Default)]
pub struct Updates {
    pub list: Vec<Update>,
    pieces: Vec<Piece>,
    /// Those of the removed pieces that have only moved out of view.
    unloaded: Vec<PieceId>,
}

/// The settings or a patch of the terrain, encoded once for all clients.
pub struct SetupNotice {
    notice: Vec<u8>,
    aside: Vec<Vec<u8>>,
    is_extended: bool,
}

impl SetupNotice {
    pub fn of(setup: &Setup) -> Self {
        let (mut notice, sections, is_extended) = (Notice::Setup.encode(), setup.sections(), setup.is_extended());
        setup.write(&mut notice);
        put(&mut notice, &fingerprint(&setup.settings.catalog));
        if is_extended {
            sections.write(&mut notice);
        }
        let aside = if is_extended || sections.is_empty() { Vec::new() } else { aside_frames(&sections.bytes()) };
        Self { notice, aside, is_extended }
    }

    pub fn of_patch(runs: &[Run]) -> Self {
        Self { notice: Notice::Patch(runs.to_vec()).encode(), aside: Vec::new(), is_extended: true }
    }
}

/// What the telling of a commit needs besides its changes.
pub struct Context<'a> {
    /// The one that the clients have.
    pub catalog: &'a Catalog,
    pub time: f64,
}

impl Client {
    pub fn new(id: ConnectionId, actor: Actor, center: Region, history: History) -> Self {
        let (seen_changes, parties) = Default::default();
        Self { id, actor, center, view: None, needs_extras: false, history, seen_changes, parties }
    }

    pub fn send(&self, notice: &[u8], outbox: &mut Vec<Outgoing>) {
        outbox.extend(frames(notice).map(|message| Outgoing { to: self.id, message }));
    }

    /// For the next notice.
    pub fn send_aside(&self, aside: &impl Serialize, outbox: &mut Vec<Outgoing>) {
        outbox.extend(aside_frames(&encode(aside)).into_iter().map(|message| Outgoing { to: self.id, message }));
    }

    pub fn send_ready(&self, outbox: &mut Vec<Outgoing>) {
        if self.history.abilities() != [false; 2] {
            self.send_aside(&self.history.abilities(), outbox);
        }
        self.send(&Notice::Ready.encode(), outbox);
    }

    pub fn send_setup(&mut self, setup: &SetupNotice, outbox: &mut Vec<Outgoing>) {
        self.require_extras(setup.is_extended, outbox);
        outbox.extend(setup.aside.iter().map(|message| Outgoing { to: self.id, message: message.clone() }));
        self.send(&setup.notice, outbox);
    }

    fn require_extras(&mut self, are_needed: bool, outbox: &mut Vec<Outgoing>) {
        if are_needed && !std::mem::replace(&mut self.needs_extras, true) {
            self.send(&Notice::Closed(PLEASE_UPDATE.to_owned()).encode(), outbox);
        }
    }

    pub fn send_updates(&mut self, Updates { list, pieces, unloaded }: Updates, outbox: &mut Vec<Outgoing>) {
        if list.is_empty() && pieces.is_empty() {
            return;
        }
        let mut notice = Notice::Updates(list, !pieces.is_empty()).encode();
        if !pieces.is_empty() {
            let pieces = PieceWriter::of(&mut pieces.iter());
            self.require_extras(pieces.is_extended(), outbox);
            pieces.write(&mut notice);
        }
        if !unloaded.is_empty() {
            self.send_aside(&unloaded, outbox);
        }
        self.send(&notice, outbox);
    }

    /// Sends the difference between what the replica holds and another view, which it then has.
    pub fn show(&mut self, world: &World, view: View, mut updates: Updates, outbox: &mut Vec<Outgoing>) {
        let old = self.view.take();
        let had = |region: Region| old.as_ref().is_some_and(|old| old.block.contains(region));
        let has_moved = old.as_ref().is_none_or(|old| old.block != view.block);
        if let Some(old) = old.as_ref().filter(|_| has_moved) {
            let is_lost = |&region: &Region| !view.block.contains(region) && !world.in_region(region).is_empty();
            updates.list.extend(old.block.regions(world).into_iter().filter(is_lost).map(Update::Dropped));
        }
        if let Some(old) = old.as_ref().filter(|old| old.actor.group != view.actor.group) {
            self.send(&Notice::Regrouped((&view.actor).into()).encode(), outbox);
            for (with, without) in [(&old.actor, &view.actor), (&view.actor, &old.actor)] {
                let differs = |piece: &&Piece| had(piece.region()) && !without.has_access(&piece.party);
                let pieces = world.state().store.all(world.accessible_to(with)).filter(differs);
                updates.pieces.extend(pieces.filter_map(|piece| view.of(Some(piece))));
            }
            // Where a faction is a guest.
            let is_a_stranger =
                |piece: &Piece| !old.actor.has_access(&piece.party) && !view.actor.has_access(&piece.party);
            let differs = |piece: &&Piece| {
                had(piece.region()) && is_a_stranger(piece) && old.of(Some(piece)) != view.of(Some(piece))
            };
            let store = &world.state().store;
            updates
                .pieces
                .extend(store.all(store.with_guests.sorted()).filter(differs).filter_map(|it| view.of(Some(it))));
        }
        let regions = if has_moved { view.block.regions(world) } else { Vec::new() };
        for region in regions.into_iter().filter(|&region| !had(region)) {
            updates.pieces.extend(world.in_region(region).into_iter().filter_map(|id| view.of(world.get(id))));
            if updates.pieces.len() >= PIECES_IN_A_BATCH {
                self.send_updates(std::mem::take(&mut updates), outbox);
            }
        }
        self.send_updates(updates, outbox);
        self.view = Some(view);
    }

    /// Adds what the client may know of a change, in the fewest bytes.
    pub fn tell(&mut self, change: &Change, removal: Option<&Removal>, context: &Context, updates: &mut Updates) {
        let Some(view) = &self.view else { return };
        let (before, after) = (view.of(change.before.as_ref()), view.of(change.after.as_ref()));
        if before == after {
            return;
        }
        let Some(after) = after else {
            updates.unloaded.extend(change.after.as_ref().map(|_| change.id));
            let cause = removal.map_or(Cause::Removed, |removal| removal.cause);
            let ragdoll = removal.map(|removal| removal.ragdoll).filter(|&force| force != glam::Vec3::ZERO);
            return updates.list.push(Update::Removed { id: change.id, cause, ragdoll });
        };
        let update = match before {
            Some(before) => hurt(&before, &after, view.actor.editor).or_else(|| moved(before, &after)),
            None => self.placed(&after, context),
        };
        match update {
            Some(update) => updates.list.push(update),
            None => updates.pieces.push(after),
        }
    }

    fn placed(&mut self, piece: &Piece, context: &Context) -> Option<Update> {
        let actor = &self.view.as_ref()?.actor;
        let item = context.catalog.index_of(&piece.item().key)?;
        let is_listed = context.catalog.definition_at(item) == piece.template.definition() && piece.template.is_known();
        let turn = [piece.rotation.y, piece.rotation.w];
        let pose = Pose::new(piece.position, Quat::from_xyzw(0.0, turn[0], 0.0, turn[1]));
        let mut plain = new_piece(piece.id, piece.template.clone(), pose, piece.party.clone(), actor, context.time);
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

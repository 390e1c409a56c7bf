//! What the authority knows of one connection, and how it brings that client up to date.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::ConnectionId;
use super::gathered::Gathered;
use super::history::History;
use super::interest::Region;
use super::news::{Context, News, Telling, turn_of};
use super::view::View;
use crate::codec::PieceWriter;
use crate::encoding::{encode, put};
use crate::sync::setup::{Setup, fingerprint};
use crate::sync::wire::{Notice, PLEASE_UPDATE, PartyName, Placed, Update, aside_frames, frames};
use crate::world::{Actor, Party, Piece, PieceId, Run, World};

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
    /// `None` unless it is paced.
    pub gathered: Option<Gathered>,
    /// Whether it has been told to update, should it be of the first release.
    needs_extras: bool,
    parties: FxHashMap<Arc<Party>, u32>,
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

impl Client {
    pub fn new(id: ConnectionId, actor: Actor, center: Region, history: History) -> Self {
        let (seen_changes, parties) = Default::default();
        Self { id, actor, center, view: None, gathered: None, needs_extras: false, history, seen_changes, parties }
    }

    pub fn has_gathered(&self) -> bool {
        self.gathered.as_ref().is_some_and(|gathered| !gathered.is_empty())
    }

    /// Sends what has been gathered. It goes before any other message, so that the order is kept.
    pub fn release(&mut self, outbox: &mut Vec<Outgoing>) {
        if let Some(list) = self.gathered.as_mut().filter(|it| !it.is_empty()).map(Gathered::take) {
            self.send(&Notice::Updates(list, false).encode(), outbox);
        }
    }

    /// Gathers or sends a commit's updates, and leaves none.
    pub fn pass_on(&mut self, updates: &mut Updates, outbox: &mut Vec<Outgoing>) {
        let is_short = updates.pieces.is_empty() && updates.unloaded.is_empty();
        if !(is_short && self.gathered.as_mut().is_some_and(|gathered| gathered.try_add(&mut updates.list))) {
            self.send_updates(std::mem::take(updates), outbox);
        }
    }

    pub fn send(&mut self, notice: &[u8], outbox: &mut Vec<Outgoing>) {
        self.release(outbox);
        outbox.extend(frames(notice).map(|message| Outgoing { to: self.id, message }));
    }

    /// For the next notice.
    pub fn send_aside(&mut self, aside: &impl Serialize, outbox: &mut Vec<Outgoing>) {
        self.release(outbox);
        outbox.extend(aside_frames(&encode(aside)).into_iter().map(|message| Outgoing { to: self.id, message }));
    }

    pub fn send_ready(&mut self, outbox: &mut Vec<Outgoing>) {
        if self.history.abilities() != [false; 2] {
            self.send_aside(&self.history.abilities(), outbox);
        }
        self.send(&Notice::Ready.encode(), outbox);
    }

    pub fn send_setup(&mut self, setup: &SetupNotice, outbox: &mut Vec<Outgoing>) {
        self.release(outbox);
        self.require_extras(setup.is_extended, outbox);
        outbox.extend(setup.aside.iter().map(|message| Outgoing { to: self.id, message: message.clone() }));
        self.send(&setup.notice, outbox);
    }

    fn require_extras(&mut self, are_needed: bool, outbox: &mut Vec<Outgoing>) {
        if are_needed && !std::mem::replace(&mut self.needs_extras, true) {
            self.send(&Notice::Closed(PLEASE_UPDATE.to_owned()).encode(), outbox);
        }
    }

    fn send_updates(&mut self, Updates { list, pieces, unloaded }: Updates, outbox: &mut Vec<Outgoing>) {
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

    /// Adds what the client may know of a change. Most who see one are strangers, so theirs is worked out once.
    pub fn tell(&mut self, telling: &mut Telling, context: &Context, updates: &mut Updates) {
        let Some(view) = &self.view else { return };
        let (Telling { change, removal, for_strangers }, own) = (telling, &mut None);
        let news = if view.is_a_stranger_to(change) { for_strangers } else { own };
        match &**news.get_or_insert_with(|| Box::new(News::of(change, *removal, view, context))) {
            News::Nothing => {}
            News::Short(update) => updates.list.push(update.clone()),
            News::Unloaded(update) => {
                updates.unloaded.push(change.id);
                updates.list.push(update.clone());
            }
            News::Placed { item, piece } => updates.list.push(Update::Placed(Placed {
                id: piece.id,
                item: *item,
                party: self.name(&piece.party),
                position: piece.position,
                turn: turn_of(piece),
                host: piece.host,
            })),
            News::Whole(piece) => updates.pieces.push(piece.clone()),
        }
    }

    fn name(&mut self, party: &Arc<Party>) -> PartyName {
        if let Some(&number) = self.parties.get(party) {
            return PartyName::Numbered(number);
        }
        self.parties.insert(party.clone(), self.parties.len() as u32);
        PartyName::New(party.owner.clone(), party.group.clone())
    }
}

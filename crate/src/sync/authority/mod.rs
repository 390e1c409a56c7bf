//! The side that owns the world: connections, and the messages that keep their replicas up to date.

mod answering;
mod client;
mod history;
mod interest;
mod options;
mod rate;

use std::fmt;

use glam::Vec3;
pub use options::{Allowed, AuthorityOptions, Interest};
use rustc_hash::FxHashMap;

use self::client::{Client, Context, News, View};
use self::interest::{Block, Watchers};
use super::journal::{self, Journal};
use super::setup::{self, Known};
use super::wire::{Notice, Update};
use crate::formats::blob::v1::{StoredProvenance, put};
use crate::world::{Actor, Commit, Event, Feed, Provenance, World, region_of};
use crate::{Error, validate};

/// Names one client's connection. None is given out twice.
pub type ConnectionId = u32;

/// A message for the host to send.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outgoing {
    /// Who gets it.
    pub to: ConnectionId,
    /// At most [`FRAME_BYTES`](super::FRAME_BYTES) long.
    pub message: Vec<u8>,
}

/// Decides what clients ask of a world, and tells each what it may see.
///
/// The host keeps the world, and may give it commands of its own. Every call must be given that same world.
/// After a command or any other call, [`Self::flush`] has the messages to send.
pub struct Authority {
    options: AuthorityOptions,
    feed: Feed,
    journal: Option<Box<dyn Journal>>,
    clients: FxHashMap<ConnectionId, Client>,
    last_connection: ConnectionId,
    watchers: Watchers,
    /// The connections whose view may no longer be the one that they should have.
    unsettled: Vec<ConnectionId>,
    /// The settings and the clock, as clients and the journal last heard of them.
    known: Known,
    time: f64,
    outbox: Vec<Outgoing>,
}

impl fmt::Debug for Authority {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Authority").field("connections", &self.clients.len()).finish_non_exhaustive()
    }
}

impl Authority {
    /// An authority with no connections.
    pub fn new(world: &mut World, options: AuthorityOptions) -> Result<Self, Error> {
        validate::between("requestsPerSecond", options.requests_per_second, 0.001, f64::INFINITY)?;
        world.forbid_in_transaction("new Authority")?;
        Ok(Self {
            options,
            feed: world.feed(),
            journal: None,
            clients: FxHashMap::default(),
            last_connection: 0,
            watchers: Watchers::default(),
            unsettled: Vec::new(),
            known: Known::of(world),
            time: world.time(),
            outbox: Vec::new(),
        })
    }

    /// Gives every change from now on to a journal, before any client hears of it.
    pub fn set_journal(&mut self, journal: impl Journal + 'static) {
        self.journal = Some(Box::new(journal));
    }

    /// Lets a client in as this actor. One with no position sees what is around the origin, and has no limit of reach.
    pub fn connect(&mut self, actor: Actor) -> Result<ConnectionId, Error> {
        actor.validate()?;
        let id = self.last_connection.checked_add(1).ok_or_else(|| Error::invalid("too many connections"))?;
        let center = region_of(actor.position.unwrap_or_default());
        self.clients.insert(id, Client::new(id, actor, center));
        self.unsettled.push(id);
        self.last_connection = id;
        Ok(id)
    }

    /// Who a connection is. `None` once it is closed.
    pub fn actor(&self, id: ConnectionId) -> Option<&Actor> {
        self.clients.get(&id).map(|client| &client.actor)
    }

    /// Whether a point is in a client's view.
    pub fn sees(&self, id: ConnectionId, point: Vec3) -> bool {
        let block = |client: &Client| Block::around(client.center, self.options.interest);
        self.clients.get(&id).is_some_and(|client| block(client).contains(region_of(point)))
    }

    /// Says where a client stands.
    pub fn set_position(&mut self, id: ConnectionId, position: Vec3) -> Result<(), Error> {
        let center = region_of(validate::point("position", position)?);
        if let Some(client) = self.clients.get_mut(&id) {
            client.actor.position = Some(position);
            self.unsettled.extend((std::mem::replace(&mut client.center, center) != center).then_some(id));
        }
        Ok(())
    }

    /// Says which group a client is in. It gains and loses what only those with access see.
    pub fn set_group(&mut self, id: ConnectionId, group: Option<String>) -> Result<(), Error> {
        group.as_deref().map_or(Ok(()), |group| validate::name("group", group))?;
        if let Some(client) = self.clients.get_mut(&id) {
            client.actor.group = group;
            self.unsettled.push(id);
        }
        Ok(())
    }

    /// Forgets a connection. Its last message is the reason, if there is one.
    pub fn close(&mut self, id: ConnectionId, reason: Option<&str>) {
        let Some(client) = self.clients.remove(&id) else { return };
        if let Some(view) = &client.view {
            self.watchers.remove(id, view.center);
        }
        if let Some(reason) = reason {
            client.send(&Notice::Closed(reason.to_owned()).encode(), &mut self.outbox);
        }
    }

    /// The messages to send, in order. Inside a transaction, what it has changed so far stays untold.
    #[must_use]
    pub fn flush(&mut self, world: &World) -> Vec<Outgoing> {
        if world.forbid_in_transaction("flush").is_ok() {
            self.catch_up(world, false);
        }
        std::mem::take(&mut self.outbox)
    }

    /// Tells of the commits first, since a view can only be changed from the world as it is now.
    fn catch_up(&mut self, world: &World, is_first_journaled: bool) {
        for (index, commit) in self.feed.take().iter().enumerate() {
            if let Some(journal) = self.journal.as_mut().filter(|_| index > 0 || !is_first_journaled) {
                let known = commit.reconfigured.then_some(&self.known);
                journal.append(&journal::entry(world, &commit.changes, commit.counters, known));
            }
            self.publish(world, commit);
        }
        for id in std::mem::take(&mut self.unsettled) {
            self.settle(world, id);
        }
    }

    fn publish(&mut self, world: &World, commit: &Commit) {
        if commit.reconfigured {
            let notice = setup_notice(world, Some(&self.known));
            self.known = Known::of(world);
            for id in self.welcomed(&|_| true) {
                self.clients[&id].send(&notice, &mut self.outbox);
            }
        }
        let time = commit.counters.time;
        let has_ticked = std::mem::replace(&mut self.time, time) != time;
        let mut concerned = self.route(commit);
        if has_ticked {
            concerned.extend(self.welcomed(&|client| client.actor.editor && client.concerns.is_empty()));
        }
        if concerned.is_empty() {
            return;
        }
        concerned.sort_unstable();

        let mut removals = vec![None; commit.changes.len()];
        for (event, _) in &commit.events {
            let Event::Removed(removal) = event else { continue };
            if let Ok(index) = commit.changes.binary_search_by_key(&removal.piece.id, |change| change.id) {
                removals[index] = Some(removal).filter(|_| commit.changes[index].after.is_none());
            }
        }
        let context = Context { catalog: &self.known.catalog, time };
        for id in concerned {
            let Some(client) = self.clients.get_mut(&id) else { continue };
            let mut news = News::default();
            news.updates.extend((has_ticked && client.actor.editor).then_some(Update::Clock(time)));
            for index in std::mem::take(&mut client.concerns) {
                client.tell(&commit.changes[index], removals[index], &context, &mut news);
            }
            client.send_news(news, &mut self.outbox);
        }
    }

    /// Notes with each client the changes that it can see, and gives back the clients that have any.
    fn route(&mut self, commit: &Commit) -> Vec<ConnectionId> {
        let (mut concerned, mut region, mut watchers) = (Vec::new(), None, Vec::new());
        for (index, change) in commit.changes.iter().enumerate() {
            for piece in change.before.iter().chain(&change.after) {
                if region.replace(piece.region()) != region {
                    watchers = self.watchers.of(piece.region(), self.options.interest);
                }
                for id in &watchers {
                    let Some(Client { concerns, .. }) = self.clients.get_mut(id) else { continue };
                    concerned.extend(concerns.is_empty().then_some(*id));
                    concerns.extend((concerns.last() != Some(&index)).then_some(index));
                }
            }
        }
        concerned
    }

    /// Those of the clients with a view that are wanted, ascending.
    fn welcomed(&self, wanted: &dyn Fn(&Client) -> bool) -> Vec<ConnectionId> {
        let clients = self.clients.values().filter(|client| client.view.is_some() && wanted(client));
        let mut ids: Vec<ConnectionId> = clients.map(|client| client.id).collect();
        ids.sort_unstable();
        ids
    }

    /// Gives a client the view that it should have.
    fn settle(&mut self, world: &World, id: ConnectionId) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        let (center, outbox, mut news) = (client.center, &mut self.outbox, News::default());
        let is_new = client.view.is_none();
        if let Some(view) = &client.view {
            self.watchers.remove(id, view.center);
        } else {
            let (mut welcome, none) = (Notice::Welcome((&client.actor).into()).encode(), Provenance::default());
            put(&mut welcome, &StoredProvenance::of(if client.actor.editor { world.provenance() } else { &none }));
            client.send(&welcome, outbox);
            client.send(&setup_notice(world, None), outbox);
            news.updates.extend(client.actor.editor.then_some(Update::Clock(world.time())));
        }
        self.watchers.insert(id, center);
        let view = View { actor: client.actor.clone(), center, block: Block::around(center, self.options.interest) };
        client.show(world, view, news, outbox);
        if is_new {
            client.send(&Notice::Ready.encode(), outbox);
        }
    }
}

fn setup_notice(world: &World, known: Option<&Known>) -> Vec<u8> {
    let mut notice = Notice::Setup.encode();
    setup::write(&mut notice, world, known);
    put(&mut notice, &setup::fingerprint(world.catalog()));
    notice
}

//! The authority's connections, and what each is told.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::client::{Client, SetupNotice, Updates};
use super::history::Shelf;
use super::interest::{Block, Watchers};
use super::news::{Context, Telling};
use super::rate::Allowances;
use super::view::View;
use super::{AuthorityOptions, ConnectionId, Outgoing};
use crate::codec::StoredProvenance;
use crate::encoding::put;
use crate::sync::journal::{Journal, JournalWriter};
use crate::sync::setup::{Reconfiguration, Setup};
use crate::sync::wire::{Notice, Update};
use crate::world::{Actor, CommandName, Commit, Counters, Event, EventQueue, Provenance, Settings, World, region_of};
use crate::{Error, validate};

/// Each client keeps room to note so many, so that a small commit allocates nothing for it.
const USUAL_CHANGES: usize = 8;

/// Decides what clients ask of a world, and tells each what it may see.
///
/// The host keeps the world, and may give it commands of its own. Every call must be given that same world.
/// After a command or any other call, [`Self::flush`] has the messages to send.
pub struct Authority {
    pub(super) options: AuthorityOptions,
    /// What clients that are no editors may ask.
    pub(super) permitted: FxHashSet<CommandName>,
    /// What no client may ask.
    pub(super) forbidden: FxHashSet<CommandName>,
    pub(super) allowances: Allowances,
    pub(super) journal: Option<JournalWriter>,
    pub(super) clients: FxHashMap<ConnectionId, Client>,
    /// The connections whose view may no longer be the one that they should have.
    pub(super) outdated: Vec<ConnectionId>,
    pub(super) outbox: Vec<Outgoing>,
    /// The paced connections that have begun to gather.
    waiting: Vec<ConnectionId>,
    commits: EventQueue,
    shelf: Shelf,
    last_connection: ConnectionId,
    watchers: Watchers,
    /// The settings and the counters, as clients and the journal last heard of them.
    settings: Arc<Settings>,
    counters: Counters,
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
        world.writer.forbid_in_transaction("new Authority")?;
        Ok(Self {
            permitted: options.permitted(),
            forbidden: [CommandName::SetSecret].into_iter().collect(),
            shelf: Shelf::default(),
            allowances: Allowances::new(options.requests_per_second),
            options,
            commits: world.event_queue(),
            journal: None,
            clients: FxHashMap::default(),
            last_connection: 0,
            watchers: Watchers::default(),
            outdated: Vec::new(),
            settings: world.state().settings.clone(),
            counters: world.counters(),
            outbox: Vec::new(),
            waiting: Vec::new(),
        })
    }

    /// Gives every change from now on to a journal, before any client hears of it.
    pub fn set_journal(&mut self, journal: impl Journal + 'static) {
        self.journal = Some(JournalWriter::new(Box::new(journal), self.counters));
    }

    /// Lets every client give a command, under its usual rules. A [trusted](CommandName::is_trusted) one has none, and
    /// stays with editors.
    pub fn allow(&mut self, command: CommandName) -> Result<(), Error> {
        if command.is_trusted() {
            return Err(Error::invalid(
                "a command that ignores its actor cannot be allowed; make the client an editor",
            ));
        }
        if command == CommandName::SetSecret {
            return Err(Error::invalid("no client may set a secret"));
        }
        self.permitted.insert(command);
        Ok(())
    }

    /// Keeps a command from the clients that are no editors. Denying `Place` denies `PlaceAll` too.
    pub fn deny(&mut self, command: CommandName) {
        self.permitted.retain(|&it| it != command && (it, command) != (CommandName::PlaceAll, CommandName::Place));
    }

    /// Keeps a command from every client, editors too.
    pub fn forbid(&mut self, command: CommandName) {
        self.forbidden.insert(command);
        self.forbidden.extend((command == CommandName::Place).then_some(CommandName::PlaceAll));
    }

    /// Lets a client in as this actor. One with no position sees what is around the origin, and has no limit of reach.
    /// An editor gets back the undo history that it left with.
    pub fn connect(&mut self, actor: Actor) -> Result<ConnectionId, Error> {
        actor.validate()?;
        let id = self.last_connection.checked_add(1).ok_or_else(|| Error::invalid("too many connections"))?;
        let center = region_of(actor.position.unwrap_or_default());
        let history = actor.editor.then(|| self.shelf.take(&actor.owner())).flatten().unwrap_or_default();
        self.clients.insert(id, Client::new(id, actor, center, history));
        self.outdated.push(id);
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
            self.outdated.extend((std::mem::replace(&mut client.center, center) != center).then_some(id));
        }
        Ok(())
    }

    /// Says which group a client is in. It gains and loses what only those with access see.
    pub fn set_group(&mut self, id: ConnectionId, group: Option<String>) -> Result<(), Error> {
        group.as_deref().map_or(Ok(()), |group| validate::name("group", group))?;
        if let Some(client) = self.clients.get_mut(&id) {
            client.actor.group = group;
            self.outdated.push(id);
        }
        Ok(())
    }

    /// Lets a connection's small changes gather, to go as one message. That is far less work where many see each other.
    /// They are sent on [`Self::release`], and before any other message, such as an answer.
    pub fn pace(&mut self, id: ConnectionId) {
        if let Some(client) = self.clients.get_mut(&id) {
            client.gathered.get_or_insert_default();
        }
    }

    /// The paced connections that have begun to gather since the last call. Ask after each [`Self::flush`].
    #[must_use]
    pub fn take_waiting(&mut self) -> Vec<ConnectionId> {
        self.waiting.retain(|id| self.clients.get(id).is_some_and(Client::has_gathered));
        std::mem::take(&mut self.waiting)
    }

    /// Gives what a paced connection has gathered to the next [`Self::flush`].
    pub fn release(&mut self, id: ConnectionId) {
        if let Some(client) = self.clients.get_mut(&id) {
            client.release(&mut self.outbox);
        }
    }

    /// Forgets a connection. Its last message is the reason, if there is one.
    pub fn close(&mut self, id: ConnectionId, reason: Option<&str>) {
        let Some(mut client) = self.clients.remove(&id) else { return };
        if let Some(view) = &client.view {
            self.watchers.remove(id, view.center);
        }
        if let Some(reason) = reason {
            client.send(&Notice::Closed(reason.to_owned()).encode(), &mut self.outbox);
        }
        // After a drop, the new connection can be there before the old one is known to be dead.
        let (owner, has_history) = (client.actor.owner(), client.history.abilities() != [false; 2]);
        let is_heir = |other: &&mut Client| {
            other.id > id
                && other.actor.editor
                && other.actor.owner() == owner
                && other.history.abilities() == [false; 2]
        };
        match self.clients.values_mut().take_while(|_| has_history).filter(is_heir).max_by_key(|heir| heir.id) {
            Some(heir) => {
                heir.history = client.history;
                if heir.view.is_some() {
                    heir.send_ready(&mut self.outbox);
                }
            }
            None => self.shelf.put(owner, client.history),
        }
    }

    /// The messages to send, in order. Inside a transaction, what it has changed so far stays untold.
    #[must_use]
    pub fn flush(&mut self, world: &World) -> Vec<Outgoing> {
        if world.writer.forbid_in_transaction("flush").is_ok() {
            self.catch_up(world, false);
        }
        std::mem::take(&mut self.outbox)
    }

    /// Tells of the commits first, since a view can only be changed from the world as it is now.
    pub(super) fn catch_up(&mut self, world: &World, is_first_journaled: bool) {
        let commits = self.commits.poll();
        self.journal.iter_mut().for_each(|journal| journal.start(world.state(), &commits));
        for (index, commit) in commits.iter().enumerate() {
            let known = std::mem::replace(&mut self.settings, commit.settings.clone());
            let settings =
                if commit.reconfigured { Reconfiguration::new(&commit.settings, &known) } else { Default::default() };
            if let Some(journal) = self.journal.as_mut().filter(|_| index > 0 || !is_first_journaled) {
                journal.append(commit, &settings);
            }
            self.publish(commit, &settings);
        }
        for id in std::mem::take(&mut self.outdated) {
            self.update_view(world, id);
        }
    }

    fn publish(&mut self, commit: &Commit, Reconfiguration { setup, runs }: &Reconfiguration) {
        for notice in setup.iter().map(SetupNotice::of).chain((!runs.is_empty()).then(|| SetupNotice::of_patch(runs))) {
            for id in self.welcomed(&|_| true) {
                self.clients.entry(id).and_modify(|client| client.send_setup(&notice, &mut self.outbox));
            }
        }
        let time = commit.counters.time;
        let has_ticked = std::mem::replace(&mut self.counters, commit.counters).time != time;
        let mut concerned = self.route(commit);
        if has_ticked {
            concerned.extend(self.welcomed(&|client| client.actor.editor && client.seen_changes.is_empty()));
        }
        if concerned.is_empty() {
            return;
        }
        concerned.sort_unstable();

        let mut tellings: Vec<Telling> =
            commit.changes.iter().map(|change| Telling { change, removal: None, for_strangers: None }).collect();
        for (event, _) in &commit.events {
            let Event::Removed(removal) = event else { continue };
            if let Ok(index) = commit.changes.binary_search_by_key(&removal.piece.id, |change| change.id) {
                tellings[index].removal = Some(removal).filter(|_| commit.changes[index].after.is_none());
            }
        }
        let context = Context { catalog: &self.settings.catalog, time };
        let mut updates = Updates::default();
        for id in concerned {
            let Some(client) = self.clients.get_mut(&id) else { continue };
            updates.list.extend((has_ticked && client.actor.editor).then_some(Update::Clock(time)));
            let mut seen = std::mem::take(&mut client.seen_changes);
            for index in seen.drain(..) {
                client.tell(&mut tellings[index], &context, &mut updates);
            }
            seen.shrink_to(USUAL_CHANGES);
            client.seen_changes = seen;
            let was_waiting = client.has_gathered();
            client.pass_on(&mut updates, &mut self.outbox);
            self.waiting.extend((!was_waiting && client.has_gathered()).then_some(id));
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
                    let Some(Client { seen_changes, .. }) = self.clients.get_mut(id) else { continue };
                    concerned.extend(seen_changes.is_empty().then_some(*id));
                    seen_changes.extend((seen_changes.last() != Some(&index)).then_some(index));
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
    fn update_view(&mut self, world: &World, id: ConnectionId) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        let (center, outbox, mut updates) = (client.center, &mut self.outbox, Updates::default());
        let is_new = client.view.is_none();
        if let Some(view) = &client.view {
            self.watchers.remove(id, view.center);
        } else {
            let (mut welcome, none) = (Notice::Welcome((&client.actor).into()).encode(), Provenance::default());
            put(&mut welcome, &StoredProvenance::of(if client.actor.editor { world.provenance() } else { &none }));
            client.send(&welcome, outbox);
            client.send_setup(&SetupNotice::of(&Setup::new(&self.settings, None)), outbox);
            updates.list.extend(client.actor.editor.then_some(Update::Clock(world.time())));
        }
        self.watchers.insert(id, center);
        let view = View { actor: client.actor.clone(), center, block: Block::around(center, self.options.interest) };
        client.show(world, view, updates, outbox);
        if is_new {
            client.send_ready(outbox);
        }
    }
}

//! What a world tells of its changes, once they are complete.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use glam::Vec3;
use serde::Serialize;

use super::hooks::Registry;
use super::{Actor, Change, Counters, Link, Party, Piece, PieceId, Subscription, ThreadSafe, World};
use crate::catalog::named_enum;
use crate::grid::Pose;

named_enum! {
    /// Why a piece went.
    Cause {
        Damage = "damage",
        Decay = "decay",
        Collapse = "collapse",
        HostRemoved = "hostRemoved",
        Salvage = "salvage",
        Removed = "removed",
    }
}

/// A number of one item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Stack {
    /// Its key.
    pub item: String,
    /// How many.
    pub count: u32,
}

/// Something for the game to play.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Effect {
    /// The item's `effect`.
    pub id: String,
    /// Where to play it.
    pub position: Vec3,
}

/// How a piece went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Removal {
    /// The piece as it last was.
    pub piece: Piece,
    /// Why it went.
    pub cause: Cause,
    /// The force on its debris.
    pub ragdoll: Vec3,
    /// What it leaves.
    pub drops: Vec<Stack>,
    /// What to play.
    pub effect: Option<Effect>,
}

impl Removal {
    /// One with no force, drops or effect.
    pub(crate) fn quiet(piece: Piece, cause: Cause) -> Self {
        Self { piece, cause, ragdoll: Vec3::ZERO, drops: Vec::new(), effect: None }
    }

    /// Whether somebody took it away whole.
    pub fn picked_up(&self) -> bool {
        self.cause == Cause::Salvage
    }
}

/// Something that happened to a piece.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Event {
    /// It was placed, spawned, or brought back by undo.
    Spawned(Piece),
    /// It lost `amount` health.
    Damaged { id: PieceId, amount: u16, origin: Arc<str> },
    /// It gained `amount` health.
    Repaired { id: PieceId, amount: u16 },
    /// It is gone.
    Removed(Removal),
    /// It has a new pose, and these links there.
    Moved { id: PieceId, pose: Pose, links: Vec<Link> },
    /// It has a new owner or group.
    OwnerChanged { id: PieceId, party: Arc<Party> },
    /// Its tags, attributes or extension changed.
    DataChanged { id: PieceId },
}

/// All that one command or transaction did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Commit {
    /// The net change to each piece, in id order.
    pub changes: Arc<Vec<Change>>,
    /// What happened, in order, and who did it.
    pub events: Vec<(Event, Option<Arc<Actor>>)>,
    /// Who gave the command. A transaction has nobody.
    pub by: Option<Arc<Actor>>,
    /// Whether the rules, catalog, terrain, obstacles or zones changed.
    pub reconfigured: bool,
    /// The world's counters afterwards.
    pub counters: Counters,
}

/// Hears of changes once they are complete. It may give commands: their events follow those that are waiting.
pub trait Listener: ThreadSafe {
    /// Called for each event, in order.
    fn event(&mut self, _world: &mut World, _event: &Event, _by: Option<&Actor>) {}

    /// Called once for each command or transaction, after its events.
    fn committed(&mut self, _world: &mut World, _commit: &Commit) {}
}

type Queue = Mutex<Vec<Arc<Commit>>>;

/// Collects a world's commits, for as long as it lives, for code that cannot be called while the world is borrowed.
#[derive(Debug)]
pub(crate) struct Feed(Arc<Queue>);

impl Feed {
    /// The commits since the last call, oldest first.
    pub fn take(&self) -> Vec<Arc<Commit>> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[derive(Default)]
pub(super) struct Audience {
    listeners: Registry<dyn Listener>,
    feeds: Vec<Weak<Queue>>,
    waiting: VecDeque<Arc<Commit>>,
    is_delivering: bool,
}

impl Audience {
    pub fn is_present(&self) -> bool {
        !self.feeds.is_empty() || !self.listeners.is_empty()
    }
}

impl World {
    /// Adds a listener, after those that are there.
    pub fn add_listener(&mut self, listener: impl Listener + 'static) -> Subscription {
        self.audience.listeners.add(Box::new(listener))
    }

    /// Removes a listener.
    pub fn remove_listener(&mut self, subscription: Subscription) {
        self.audience.listeners.remove(subscription);
    }

    pub(crate) fn feed(&mut self) -> Feed {
        let queue = Arc::default();
        self.audience.feeds.retain(|feed| feed.strong_count() > 0);
        self.audience.feeds.push(Arc::downgrade(&queue));
        Feed(queue)
    }

    pub(crate) fn emit_moved(&mut self, id: PieceId, pose: Pose) {
        self.emit(|world| Event::Moved { id, pose, links: world.links(id) });
    }

    pub(super) fn publish(&mut self, commit: Commit) {
        let commit = Arc::new(commit);
        self.audience.feeds.retain(|feed| {
            let queue = feed.upgrade();
            queue.map(|queue| queue.lock().unwrap_or_else(PoisonError::into_inner).push(commit.clone())).is_some()
        });
        if self.audience.listeners.is_empty() {
            return;
        }
        self.audience.waiting.push_back(commit);
        if std::mem::replace(&mut self.audience.is_delivering, true) {
            return;
        }
        while let Some(commit) = self.audience.waiting.pop_front() {
            for (event, by) in &commit.events {
                self.tell(&|listener, world| listener.event(world, event, by.as_deref()));
            }
            self.tell(&|listener, world| listener.committed(world, &commit));
        }
        self.audience.is_delivering = false;
    }

    fn tell(&mut self, call: &dyn Fn(&mut dyn Listener, &mut Self)) {
        for subscription in self.audience.listeners.subscriptions() {
            if let Some(mut listener) = self.audience.listeners.lend(subscription) {
                call(&mut *listener, self);
                self.audience.listeners.give_back(subscription, listener);
            }
        }
    }
}

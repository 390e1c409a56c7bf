use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use crate::Error;
use crate::world::queue::Queues;
use crate::world::refusal::FromFailure;
use crate::world::registry::Registry;
use crate::world::{Actor, Commit, Event, EventQueue, Loader, PieceExtras, PieceRecord, State, Step, Subscription};
use crate::world::{ThreadSafe, WorldOptions, Writer};

/// A set of pieces, and the rules that they live by.
///
/// Every command happens whole or changes nothing. A world reads no clock and no random source, so the same commands
/// give the same world on every machine.
///
/// ```
/// use basewright::glam::Vec3;
/// use basewright::grid::Ray;
/// use basewright::world::{Actor, Placement, Reason, SnapOptions, World};
///
/// let (mut world, ada) = (World::default(), Actor::player("ada"));
/// let floor = world.place(&Placement::new("floor_maple", Vec3::ZERO, 0.0), Some(&ada))?;
///
/// let at_a_corner = Ray { origin: Vec3::new(3.0, 9.0, 3.0), direction: Vec3::NEG_Y };
/// let snap = world.snap("pillar_maple", &at_a_corner, SnapOptions::default())?.expect("a corner is in sight");
/// world.place(&snap.placement, Some(&ada))?;
///
/// let theft = world.salvage(floor, Some(&Actor::player("bob"))).unwrap_err();
/// assert_eq!((theft.reason(), world.len()), (Some(Reason::NotOwner), 2));
/// # Ok::<(), basewright::world::Failure>(())
/// ```
pub struct World {
    pub(crate) writer: Writer,
    listeners: Registry<dyn Listener>,
    queues: Queues,
    /// The commits that the listeners have yet to hear of. The first is being told.
    untold: VecDeque<Arc<Commit>>,
}

/// Hears of changes once they are complete. It may give commands: their events follow those that are waiting.
pub trait Listener: ThreadSafe {
    /// Called for each event, in order.
    fn event(&mut self, _world: &mut World, _event: &Event, _by: Option<&Actor>) {}

    /// Called once for each command or transaction, after its events.
    fn committed(&mut self, _world: &mut World, _commit: &Commit) {}
}

impl From<Writer> for World {
    fn from(writer: Writer) -> Self {
        Self { writer, listeners: Registry::default(), queues: Queues::default(), untold: VecDeque::new() }
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new(WorldOptions::default()).expect("the default options are valid")
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let State { store, counters, .. } = self.state();
        formatter.debug_struct("World").field("len", &store.len()).field("time", &counters.time).finish_non_exhaustive()
    }
}

impl World {
    /// An empty world.
    pub fn new(options: WorldOptions) -> Result<Self, Error> {
        Loader::new(options)?.finish().map(Self::from)
    }

    /// Rebuilds a world from records. Ids and unknown items are kept; regions, links and support are worked out anew.
    pub fn from_records(records: impl IntoIterator<Item = PieceRecord>, options: WorldOptions) -> Result<Self, Error> {
        Self::from_records_with_extras(records.into_iter().map(|record| (record, PieceExtras::default())), options)
    }

    /// Like [`Self::from_records`], with each piece's [`extras`](crate::world::Piece::extras).
    pub fn from_records_with_extras(
        records: impl IntoIterator<Item = (PieceRecord, PieceExtras)>,
        options: WorldOptions,
    ) -> Result<Self, Error> {
        let mut loader = Loader::new(options)?;
        for (index, (record, extras)) in records.into_iter().enumerate() {
            loader.add_record(record, extras).map_err(|error| error.within(&format!("records[{index}]")))?;
        }
        loader.finish().map(Self::from)
    }

    /// A copy with no hooks, conditions, listeners or history. It costs nothing until one of the two changes.
    #[must_use]
    pub fn fork(&self) -> Self {
        self.writer.fork().into()
    }

    /// Adds a listener, after those that are there.
    pub fn add_listener(&mut self, listener: impl Listener + 'static) -> Subscription {
        self.writer.is_watched = true;
        self.listeners.add(Box::new(listener))
    }

    /// Removes a listener.
    pub fn remove_listener(&mut self, subscription: Subscription) {
        self.listeners.remove(subscription);
    }

    /// Starts collecting commits, to be polled.
    pub fn event_queue(&mut self) -> EventQueue {
        self.writer.is_watched = true;
        self.queues.add()
    }

    #[inline]
    pub(crate) fn state(&self) -> &State {
        &self.writer
    }

    /// Runs a command as a step of its own, or as part of the open transaction.
    pub(crate) fn step<T, E: FromFailure>(
        &mut self,
        by: Option<&Actor>,
        command: impl FnOnce(&mut Step) -> Result<T, E>,
    ) -> Result<T, E> {
        let reviewed =
            |step: &mut Step| command(step).and_then(|it| step.review().map(|()| it).map_err(E::from_failure));
        let result = Step::run(&mut self.writer, by, reviewed);
        self.publish();
        result
    }

    /// Makes a change that another world has made already, and that cannot be refused.
    pub(crate) fn mirror(&mut self, change: impl FnOnce(&mut Step)) {
        Step::force(&mut self.writer, change);
        self.publish();
    }

    /// Tells the queues and the listeners of the step that has just ended, if it was the outermost.
    pub(crate) fn publish(&mut self) {
        let Some(commit) = self.writer.take_commit().map(Arc::new) else { return };
        self.queues.push(&commit);
        self.writer.is_watched = !self.queues.is_empty() || !self.listeners.is_empty();
        self.untold.extend((!self.listeners.is_empty()).then_some(commit));
        if self.untold.len() != 1 {
            return;
        }
        let Telling(world) = &mut Telling(self);
        while let Some(commit) = world.untold.front().cloned() {
            for (event, by) in &commit.events {
                world.tell(&|listener, world| listener.event(world, event, by.as_deref()));
            }
            world.tell(&|listener, world| listener.committed(world, &commit));
            world.untold.pop_front();
        }
    }

    fn tell(&mut self, call: &dyn Fn(&mut dyn Listener, &mut Self)) {
        for subscription in self.listeners.subscriptions() {
            if let Some(mut listener) = self.listeners.lend(subscription) {
                call(&mut *listener, self);
                self.listeners.give_back(subscription, listener);
            }
        }
    }
}

/// Lets the other listeners hear of later commits, if one of them panics.
struct Telling<'a>(&'a mut World);

impl Drop for Telling<'_> {
    fn drop(&mut self) {
        self.0.untold.clear();
    }
}

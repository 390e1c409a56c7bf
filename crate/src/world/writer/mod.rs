//! The one place that every change passes through. It feeds the indexes, rollback, undo, events and replication.

mod steps;
mod writes;

use std::ops::Deref;
use std::sync::Arc;

use super::costs::{Ledger, Mark};
use super::history::History;
use super::registry::Registry;
use super::{
    Actor, Commit, Counters, Event, Outcome, Piece, PieceId, Placement, Provenance, Request, Settings, State,
    ThreadSafe,
};

/// A game's hooks.
pub(crate) trait Ask: ThreadSafe {
    /// `view` has the world as it is in the middle of the command.
    fn ask(&mut self, view: Writer, request: &mut Request, by: Option<&Actor>) -> Outcome;
}

/// A game's own rule of placing. It is given a view of the world.
pub(crate) trait Condition: Fn(Writer, &Placement, Option<&Actor>) -> Outcome + ThreadSafe {}
impl<F: Fn(Writer, &Placement, Option<&Actor>) -> Outcome + ThreadSafe> Condition for F {}

/// Owns a world's state, and remembers enough of each change to take it back or to tell of it.
pub(crate) struct Writer {
    /// Shared with forks until either side changes it.
    state: Arc<State>,
    pub history: Arc<History>,
    pub hooks: Registry<dyn Ask>,
    pub conditions: Registry<dyn Condition>,
    /// Whether anybody wants events and commits. They are only made then.
    pub is_watched: bool,
    /// Whether it is a hook's view of another writer.
    is_view: bool,
    /// One for each open step, outermost first.
    savepoints: Vec<Savepoint>,
    /// Each piece as it was before each change.
    replaced: Vec<(PieceId, Option<Piece>)>,
    events: Vec<(Event, Option<Arc<Actor>>)>,
    ledger: Ledger,
    finished: Option<Commit>,
}

struct Savepoint {
    replaced: usize,
    events: usize,
    ledger: Mark,
    counters: Counters,
    settings: Arc<Settings>,
    provenance: Arc<Provenance>,
    stored_bytes: u64,
    by: Option<Arc<Actor>>,
    terms: Terms,
}

/// What a step passes on to those inside it.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// It will be taken back in any case, so it asks no hooks and makes no events.
    pub is_preview: bool,
    pub is_undoable: bool,
    /// The reading of the work meter past which it fails.
    pub most_work: u64,
    pub review: Review,
    /// It is, or is part of, a command that an actor gave.
    has_actor: bool,
}

/// What say the `commit` hooks have over an outermost step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Review {
    Binding,
    /// They run, but cannot veto.
    Advisory,
    /// They don't run, or have already.
    None,
}

/// The other structures that a write left failing, and those that it saved.
#[derive(Default)]
pub(crate) struct SupportChange {
    pub lost: Vec<PieceId>,
    pub gained: Vec<PieceId>,
}

impl Deref for Writer {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        &self.state
    }
}

impl Writer {
    pub fn new(state: Arc<State>, history: Arc<History>) -> Self {
        let (hooks, conditions, is_watched, is_view, savepoints, replaced, events, ledger, finished) =
            Default::default();
        Self { state, history, hooks, conditions, is_watched, is_view, savepoints, replaced, events, ledger, finished }
    }

    /// One with the same state, and no hooks or history.
    pub fn fork(&self) -> Self {
        Self::new(self.state.clone(), Arc::default())
    }

    /// Reports an event once the outermost step is complete.
    pub fn emit(&mut self, event: impl FnOnce(&State) -> Event) {
        if self.is_watched && !self.is_preview() {
            let entry = (event(self), self.savepoints.last().and_then(|step| step.by.clone()));
            self.events.push(entry);
        }
    }

    /// The events of the innermost open step.
    pub fn pending_events(&mut self) -> impl Iterator<Item = &mut Event> {
        let start = self.savepoints.last().map_or(0, |step| step.events);
        self.events[start..].iter_mut().map(|(event, _)| event)
    }

    pub fn has_hooks(&self) -> bool {
        !self.hooks.is_empty() && !self.is_preview()
    }

    /// Asks each hook in turn, until one vetoes.
    pub fn ask_hooks(&mut self, mut request: Request, by: Option<&Actor>) -> Outcome {
        if !self.has_hooks() {
            return Ok(());
        }
        self.hooks.iter_mut().try_for_each(|hook| hook.ask(Self::view_of(&self.state, &self.history), &mut request, by))
    }

    /// The world as it is in the middle of a command, for a game's callback to read.
    pub fn view(&self) -> Self {
        Self::view_of(&self.state, &self.history)
    }

    fn view_of(state: &Arc<State>, history: &Arc<History>) -> Self {
        Self { is_view: true, ..Self::new(state.clone(), history.clone()) }
    }

    fn state_mut(&mut self) -> &mut State {
        Arc::make_mut(&mut self.state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::samples::{floor, roof, state_of};

    fn writer() -> Writer {
        let mut writer = Writer::new(Arc::new(state_of([floor(0.0), roof(6.0)])), Arc::default());
        writer.is_watched = true;
        writer
    }

    #[test]
    fn ending_a_step_takes_back_those_left_open_inside_it() {
        let mut writer = writer();
        writer.begin(None);
        writer.edit(2, |roof| roof.health = Some(1));
        writer.begin(None);
        assert_eq!(writer.put(1, None).lost, [2]);
        writer.end(0, true);
        let changed: Vec<_> = writer.take_commit().unwrap().changes.iter().map(|change| change.id).collect();
        assert_eq!((changed, writer.depth(), writer.support.floating().len()), (vec![2], 0, 0));
    }

    #[test]
    fn a_change_that_is_reverted_within_the_step_is_no_change() {
        let mut writer = writer();
        writer.begin(None);
        writer.put(1, None);
        assert_eq!(writer.put(1, Some(floor(0.0))).gained, [2]);
        writer.end(0, true);
        assert!(writer.take_commit().is_none());
    }
}

//! The one place that every change passes through. It feeds the indexes, rollback, undo, events and replication.

use std::sync::Arc;

use super::store::IdSet;
use super::{Actor, Commit, Counters, Event, Piece, PieceId, Settings, World};
use crate::{Error, ErrorCode};

/// What became of one piece in a command or a transaction.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Which piece.
    pub id: PieceId,
    /// `None` if it was added.
    pub before: Option<Piece>,
    /// `None` if it was removed.
    pub after: Option<Piece>,
}

/// What has happened since the outermost open step began.
#[derive(Default)]
pub(super) struct Log {
    steps: Vec<Savepoint>,
    /// Each piece as it was before each change.
    replaced: Vec<(PieceId, Option<Piece>)>,
    events: Vec<(Event, Option<Arc<Actor>>)>,
}

struct Savepoint {
    replaced: usize,
    events: usize,
    counters: Counters,
    settings: Arc<Settings>,
    by: Option<Arc<Actor>>,
}

impl World {
    /// Makes several commands one step: one commit, one undo, and a full rollback if `commands` gives an `Err`.
    pub fn transaction<T, E>(&mut self, commands: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        self.begin(None);
        let result = commands(self);
        self.end(result.is_ok());
        result
    }

    /// Runs a command as a step of its own, or as part of the open one.
    pub(crate) fn step<T, E: From<Error>>(
        &mut self,
        by: Option<&Actor>,
        command: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        by.map_or(Ok(()), Actor::validate)?;
        self.begin(by);
        let result = command(self);
        self.end(result.is_ok());
        result
    }

    /// Opens a step. Each must be closed by [`Self::end`].
    pub(crate) fn begin(&mut self, by: Option<&Actor>) {
        let savepoint = Savepoint {
            replaced: self.log.replaced.len(),
            events: self.log.events.len(),
            counters: self.state.counters,
            settings: self.state.settings.clone(),
            by: by.filter(|_| self.audience.is_present()).cloned().map(Arc::new),
        };
        self.log.steps.push(savepoint);
    }

    /// Closes the innermost step, and keeps or takes back its changes.
    pub(crate) fn end(&mut self, keep: bool) {
        if keep { self.commit(true) } else { self.roll_back() }
    }

    /// Refuses what no rollback could take back.
    pub(crate) fn forbid_in_transaction(&self, call: &str) -> Result<(), Error> {
        if self.log.steps.is_empty() {
            return Ok(());
        }
        Err(Error::new(ErrorCode::Busy, format!("{call} cannot be called inside a transaction")))
    }

    /// The net changes of the innermost open step, in id order.
    pub(crate) fn pending_changes(&self) -> Vec<Change> {
        let start = self.log.steps.last().map_or(0, |step| step.replaced);
        self.net(self.log.replaced[start..].to_vec())
    }

    /// Adds, replaces or removes a piece, inside a step. Gives back the structures that its going left floating.
    pub(crate) fn put(&mut self, id: PieceId, after: Option<Piece>) -> Vec<PieceId> {
        let (before, cut_loose) = self.set(id, after);
        self.log.replaced.push((id, before));
        cut_loose
    }

    /// Changes a piece that exists, inside a step.
    pub(crate) fn edit(&mut self, id: PieceId, edit: impl FnOnce(&mut Piece)) {
        if let Some(mut piece) = self.get(id).cloned() {
            edit(&mut piece);
            self.put(id, Some(piece));
        }
    }

    /// Like [`Self::put`] for many distinct pieces, with one search for lost support in all.
    pub(crate) fn put_all(&mut self, pieces: Vec<(PieceId, Option<Piece>)>) {
        let befores: Vec<_> = pieces.iter().map(|&(id, _)| (id, self.get(id).cloned())).collect();
        self.log.replaced.extend(befores);
        self.set_all(pieces);
    }

    /// Reports an event once the outermost step is complete.
    pub(crate) fn emit(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.audience.is_present() {
            let entry = (event(self), self.log.steps.last().and_then(|step| step.by.clone()));
            self.log.events.push(entry);
        }
    }

    /// Sets the counters, inside a step.
    pub(crate) fn set_counters(&mut self, counters: Counters) {
        let state = self.state_mut();
        if counters.time < state.counters.time {
            state.schedule.forget();
        }
        state.counters = counters;
    }

    pub(crate) fn set_settings(&mut self, settings: Arc<Settings>) {
        let state = self.state_mut();
        state.settings = settings;
        state.schedule.forget();
    }

    /// For a change that went past [`Self::put`].
    pub(super) fn note_replaced(&mut self, before: Piece) {
        self.log.replaced.push((before.id, Some(before)));
    }

    fn set(&mut self, id: PieceId, after: Option<Piece>) -> (Option<Piece>, Vec<PieceId>) {
        let state = self.state_mut();
        state.schedule.follow(state.store.get(id), after.as_ref(), &state.settings.rules, state.counters.time);
        state.store.set(id, after)
    }

    fn set_all(&mut self, pieces: Vec<(PieceId, Option<Piece>)>) {
        let leaves = |(id, after): &&(PieceId, Option<Piece>)| {
            self.get(*id).is_some_and(|before| !after.as_ref().is_some_and(|after| before.takes_same_space(after)))
        };
        let leaving: Vec<PieceId> = pieces.iter().filter(leaves).map(|(id, _)| *id).collect();
        self.state_mut().store.loosen(&leaving.iter().copied().collect::<IdSet>());
        leaving.into_iter().for_each(|id| drop(self.set(id, None)));
        pieces.into_iter().for_each(|(id, after)| drop(self.set(id, after)));
    }

    fn net(&self, replaced: Vec<(PieceId, Option<Piece>)>) -> Vec<Change> {
        let change = |(id, before): (PieceId, Option<Piece>)| {
            let after = self.get(id);
            (before.as_ref() != after).then(|| Change { id, before, after: after.cloned() })
        };
        earliest(replaced).filter_map(change).collect()
    }

    pub(super) fn commit(&mut self, is_undoable: bool) {
        let Some(step) = self.log.steps.pop().filter(|_| self.log.steps.is_empty()) else { return };
        let (replaced, events) = (std::mem::take(&mut self.log.replaced), std::mem::take(&mut self.log.events));
        if !self.history.is_kept() && !self.audience.is_present() {
            return;
        }
        let changes = Arc::new(self.net(replaced));
        let (counters, reconfigured) = (self.state.counters, !Arc::ptr_eq(&step.settings, &self.state.settings));
        if is_undoable && !changes.is_empty() {
            self.history.record(changes.clone(), step.counters, counters);
        }
        if !changes.is_empty() || !events.is_empty() || reconfigured || counters != step.counters {
            self.publish(Commit { changes, events, by: step.by, reconfigured, counters });
        }
    }

    fn roll_back(&mut self) {
        let Some(step) = self.log.steps.pop() else { return };
        self.log.events.truncate(step.events);
        let replaced = self.log.replaced.split_off(step.replaced);
        if step.counters != self.state.counters {
            self.set_counters(step.counters);
        }
        if !Arc::ptr_eq(&step.settings, &self.state.settings) {
            self.set_settings(step.settings);
        }
        if !replaced.is_empty() {
            self.set_all(earliest(replaced).collect());
        }
    }
}

/// Each piece's first entry, in id order.
fn earliest(mut replaced: Vec<(PieceId, Option<Piece>)>) -> impl Iterator<Item = (PieceId, Option<Piece>)> {
    // Pieces are large, so their places are sorted instead.
    let mut order: Vec<u64> = (0..).zip(&replaced).map(|(place, (id, _))| u64::from(*id) << 32 | place).collect();
    order.sort_unstable();
    order.dedup_by_key(|key| *key >> 32);
    order.into_iter().map(move |key| std::mem::take(&mut replaced[key as u32 as usize]))
}

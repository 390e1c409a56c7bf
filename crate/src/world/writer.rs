//! The one place that every change passes through. It feeds the indexes, rollback, undo, events and replication.

use std::ops::Deref;
use std::sync::Arc;

use super::costs::{Charge, Ledger, Mark};
use super::decay::Schedule;
use super::history::History;
use super::registry::Registry;
use super::standing::Loss;
use super::store::{IdSet, Slab, Store, work};
use super::terrain::{LandChange, Run};
use super::{
    Actor, Change, Commit, Counters, Event, Failure, Outcome, Piece, PieceId, Placement, Price, Provenance, Request,
    Settings, State, ThreadSafe, ground,
};
use crate::{Error, ErrorCode, limits};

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

    // Steps

    /// How many steps are open.
    pub fn depth(&self) -> usize {
        self.savepoints.len()
    }

    /// Opens a step. Each must be closed by [`Self::end`].
    pub fn begin(&mut self, by: Option<&Actor>) {
        let terms = self.savepoints.last().map(|outer| outer.terms).unwrap_or_else(|| {
            // A fault that a query left behind is not this step's.
            _ = self.terrain().check_answers();
            Terms {
                is_preview: false,
                is_undoable: true,
                most_work: u64::MAX,
                review: Review::Binding,
                has_actor: false,
            }
        });
        self.store.work.add(work::COMMAND);
        self.savepoints.push(Savepoint {
            replaced: self.replaced.len(),
            events: self.events.len(),
            ledger: self.ledger.mark(),
            counters: self.counters,
            settings: self.settings.clone(),
            stored_bytes: self.most_stored_bytes(),
            by: by.filter(|_| self.is_watched || !self.hooks.is_empty()).cloned().map(Arc::new),
            terms: Terms { has_actor: terms.has_actor || by.is_some(), ..terms },
        });
    }

    /// Closes the step that was opened at this depth, and keeps or takes back its changes.
    /// Steps that were left open inside it are taken back.
    pub fn end(&mut self, depth: usize, keep: bool) {
        while self.depth() > depth + usize::from(keep) {
            self.roll_back();
        }
        if self.depth() > depth {
            self.commit();
        }
    }

    /// The commit of the outermost step that has just ended, if anybody wants it.
    pub fn take_commit(&mut self) -> Option<Commit> {
        self.finished.take()
    }

    pub fn set_terms(&mut self, change: impl FnOnce(&mut Terms)) {
        self.savepoints.last_mut().map(|step| &mut step.terms).map(change);
    }

    fn is_preview(&self) -> bool {
        self.savepoints.last().is_some_and(|step| step.terms.is_preview)
    }

    /// Refuses what no rollback could take back.
    pub fn forbid_in_transaction(&self, call: &str) -> Result<(), Error> {
        if self.savepoints.is_empty() && !self.is_view {
            return Ok(());
        }
        Err(Error::new(ErrorCode::Busy, format!("{call} cannot be called inside a transaction")))
    }

    /// Whether the open step can do this much more work. If not it is bound to fail, so the work can be left undone.
    pub fn affords(&mut self, units: u64) -> bool {
        let wanted = self.store.work.read() + units;
        let is_too_much = self.savepoints.last().is_some_and(|step| wanted > step.terms.most_work);
        if is_too_much {
            self.set_terms(|terms| terms.most_work = 0);
        }
        !is_too_much
    }

    /// Refuses a step that has done too much, has made the world too large to load again, or got no height from the game.
    pub fn check_limits(&self) -> Result<(), Error> {
        let Some(step) = self.savepoints.last() else { return Ok(()) };
        self.terrain().check_answers()?;
        if self.store.work.read() > step.terms.most_work {
            return Err(Error::new(
                ErrorCode::TooLarge,
                "the request is more work than one may be; ask for less at a time",
            ));
        }
        let bytes = self.most_stored_bytes();
        if bytes > step.stored_bytes { limits::check_stored_bytes(bytes) } else { Ok(()) }
    }

    /// The net changes of the innermost open step, in id order.
    pub fn pending_changes(&self) -> Vec<Change> {
        let start = self.savepoints.last().map_or(0, |step| step.replaced);
        self.net(self.replaced[start..].to_vec())
    }

    /// The price of the innermost open step.
    pub fn pending_price(&self) -> Price {
        self.ledger.price_since(self.savepoints.last().map_or(Mark::default(), |step| step.ledger))
    }

    pub fn charge(&mut self, charge: Charge) {
        self.ledger.charge(charge);
    }

    /// Makes all that has been done so far free.
    pub fn waive_charges(&mut self) {
        self.ledger.go_back_to(Mark::default());
    }

    /// Asks the `commit` hooks, once, if the open step is the outermost and all else has agreed to it.
    pub fn review(&mut self) -> Outcome {
        let [step] = &mut self.savepoints[..] else { return Ok(()) };
        let (review, by) = (std::mem::replace(&mut step.terms.review, Review::None), step.by.clone());
        if review == Review::None || !self.has_hooks() {
            return Ok(());
        }
        self.check_limits()?;
        for receipt in self.ledger.receipts(by.as_ref(), &self.pending_changes()) {
            match self.ask_hooks(Request::Commit(&receipt), receipt.by.as_deref()) {
                Err(Failure::Refused(_)) if review == Review::Advisory => {}
                verdict => verdict?,
            }
        }
        Ok(())
    }

    fn net(&self, replaced: Vec<(PieceId, Option<Piece>)>) -> Vec<Change> {
        let change = |(id, before): (PieceId, Option<Piece>)| {
            let after = self.get(id);
            (before.as_ref() != after).then(|| Change { id, before, after: after.cloned() })
        };
        earliest(replaced).filter_map(change).collect()
    }

    fn commit(&mut self) {
        let Some(step) = self.savepoints.pop() else { return };
        let Some(outer) = self.savepoints.last() else { return self.finish(step) };
        if let Some(by) = step.by.filter(|_| !outer.terms.has_actor) {
            self.ledger.add_turn(by, step.ledger, self.replaced[step.replaced..].iter().map(|&(id, _)| id).collect());
        }
    }

    /// Tells the history and the watchers of an outermost step.
    fn finish(&mut self, step: Savepoint) {
        let (replaced, events) = (std::mem::take(&mut self.replaced), std::mem::take(&mut self.events));
        let ledger = std::mem::take(&mut self.ledger);
        if !self.history.is_kept() && !self.is_watched {
            return;
        }
        let (changes, counters, settings) = (Arc::new(self.net(replaced)), self.counters, self.settings.clone());
        let patch = match settings.terrain.change_since(&step.settings.terrain) {
            LandChange::Patched { old, new } => Some([old.clone(), new.clone()]),
            _ => None,
        };
        if step.terms.is_undoable && (!changes.is_empty() || patch.is_some()) && self.history.is_kept() {
            Arc::make_mut(&mut self.history).record(changes.clone(), [step.counters, counters], patch);
        }
        let reconfigured = !Arc::ptr_eq(&step.settings, &settings);
        if self.is_watched && (!changes.is_empty() || !events.is_empty() || reconfigured || counters != step.counters) {
            let receipts = ledger.receipts(step.by.as_ref(), &changes);
            self.finished = Some(Commit { changes, events, by: step.by, receipts, reconfigured, counters, settings });
        }
    }

    fn roll_back(&mut self) {
        let Some(step) = self.savepoints.pop() else { return };
        self.events.truncate(step.events);
        self.ledger.go_back_to(step.ledger);
        let replaced = self.replaced.split_off(step.replaced);
        if step.counters != self.counters {
            self.set_counters(step.counters);
        }
        if !Arc::ptr_eq(&step.settings, &self.settings) {
            self.set_settings(step.settings);
        }
        if !replaced.is_empty() {
            self.write_all(earliest(replaced).collect());
        }
    }

    // Writes, each inside a step

    /// Adds, replaces or removes a piece.
    pub fn put(&mut self, id: PieceId, after: Option<Piece>) -> SupportChange {
        let stays = self.get(id).zip(after.as_ref()).is_some_and(|(before, after)| before.takes_same_space(after));
        let lost =
            if stays || self.get(id).is_none() { Vec::new() } else { self.withdraw_support(IdSet::from_iter([id])) };
        let arrives = !stays && after.is_some();
        self.put_without_support(id, after);
        let gained = if arrives { self.state_mut().add_support(&[id]) } else { Vec::new() };
        SupportChange { lost, gained }
    }

    /// Like [`Self::put`] for many distinct pieces, with one search for support in all.
    pub fn put_all(&mut self, pieces: Vec<(PieceId, Option<Piece>)>) -> SupportChange {
        let before: Vec<_> = pieces.iter().map(|&(id, _)| (id, self.get(id).cloned())).collect();
        self.replaced.extend(before);
        self.write_all(pieces)
    }

    /// Changes a piece that exists, and leaves it where it is.
    pub fn edit(&mut self, id: PieceId, edit: impl FnOnce(&mut Piece)) {
        if let Some(mut piece) = self.get(id).cloned() {
            edit(&mut piece);
            self.put(id, Some(piece));
        }
    }

    /// For pieces that go at once. Each must then be [`Self::take_out`].
    pub fn start_removal(&mut self, loss: Loss) {
        self.state_mut().withdraw_support(loss);
    }

    /// Removes a piece that holds nothing up any more.
    pub fn take_out(&mut self, id: PieceId) {
        self.state_mut().support.forget(id);
        self.put_without_support(id, None);
    }

    /// Swaps every piece for a copy with a new template. `changed` has the old ones whose definition differs.
    pub fn put_redefined(&mut self, pieces: Slab, changed: Vec<Piece>) {
        self.replaced.extend(changed.into_iter().map(|old| (old.id, Some(old))));
        let (mut store, state) = (Store::from(pieces), self.state_mut());
        store.work = state.store.work.clone();
        (state.store, state.checksum) = (store, None);
        state.find_support();
    }

    pub fn set_counters(&mut self, counters: Counters) {
        let state = self.state_mut();
        if counters.time < state.counters.time {
            state.schedule.forget();
        }
        state.counters = counters;
    }

    /// Draws a number from `low` to `high`, both included.
    pub fn draw(&mut self, low: u32, high: u32) -> u32 {
        self.state_mut().counters.draw(low, high)
    }

    pub fn set_settings(&mut self, settings: Arc<Settings>) {
        let state = self.state_mut();
        let old = std::mem::replace(&mut state.settings, settings.clone());
        let bears_alike = Arc::ptr_eq(&old.obstacles, &settings.obstacles)
            && old.rule_extras.stability == settings.rule_extras.stability;
        if !old.is_like_but_for_terrain(&settings) {
            state.schedule.forget();
        }
        match settings.terrain.change_since(&old.terrain) {
            LandChange::None if bears_alike => {}
            LandChange::Patched { old, new } if bears_alike => {
                let differs = |it: &&Piece| state.support.is_on_ground(it) != ground::is_on_ground(&settings, it);
                let ids: Vec<_> = ground::above_patch(&state.store, old, new).filter(differs).map(|it| it.id).collect();
                self.withdraw_support(ids.iter().copied().collect());
                self.state_mut().add_support(&ids);
            }
            _ => state.find_support(),
        }
    }

    /// Changes the heights alone, and not which floors of the housing grid are grounded.
    pub fn patch_heights(&mut self, runs: &[Run]) -> Result<(), Error> {
        let settings = self.settings.with_terrain(self.terrain().patched(runs)?);
        self.set_settings(Arc::new(settings));
        Ok(())
    }

    /// No rollback takes this back.
    pub fn set_provenance(&mut self, provenance: Provenance) {
        self.state_mut().provenance = Arc::new(provenance);
    }

    pub fn keep_checksum(&mut self, checksum: Option<u64>) {
        self.state_mut().checksum = checksum;
    }

    /// The decay schedule is derived from the pieces, so changing it needs no entry in the log.
    pub fn schedule_mut(&mut self) -> &mut Schedule {
        &mut self.state_mut().schedule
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

    fn put_without_support(&mut self, id: PieceId, after: Option<Piece>) {
        let before = self.write(id, after);
        self.replaced.push((id, before));
    }

    /// Gives back the structures that this leaves failing.
    fn withdraw_support(&mut self, leaving: IdSet) -> Vec<PieceId> {
        let loss = self.loss_of(leaving, false);
        let failing = loss.failing();
        self.start_removal(loss);
        failing
    }

    fn write(&mut self, id: PieceId, after: Option<Piece>) -> Option<Piece> {
        let State { store, schedule, settings, counters, checksum, .. } = self.state_mut();
        *checksum = None;
        // Data is copied to be changed, and the log keeps each copy.
        let data = after.as_ref().filter(|piece| !piece.is_plain()).map_or(0, Piece::most_stored_bytes);
        store.work.add(work::WRITE + data / 16);
        schedule.follow(store.get(id), after.as_ref(), &settings.rules, counters.time);
        store.set(id, after)
    }

    fn write_all(&mut self, pieces: Vec<(PieceId, Option<Piece>)>) -> SupportChange {
        let (mut leaving, mut arriving) = (IdSet::default(), Vec::new());
        for (id, after) in &pieces {
            let before = self.get(*id);
            if !before.zip(after.as_ref()).is_some_and(|(before, after)| before.takes_same_space(after)) {
                leaving.extend(before.map(|_| *id));
                arriving.extend(after.as_ref().map(|_| *id));
            }
        }
        let lost = self.withdraw_support(leaving);
        pieces.into_iter().for_each(|(id, after)| drop(self.write(id, after)));
        SupportChange { lost, gained: self.state_mut().add_support(&arriving) }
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

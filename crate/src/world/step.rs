//! One command while it runs.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::history::Direction;
use super::links::Links;
use super::permission::Permission;
use super::refusal::FromFailure;
use super::store::IdSet;
use super::writer::{Review, SupportChange, Writer};
use super::{Actor, Cause, Event, Outcome, Piece, PieceId, Removal, Request};
use crate::Error;

/// An open step, and who it is for. Unless it succeeds, all that it did is taken back, also after a panic.
pub(crate) struct Step<'a> {
    writer: &'a mut Writer,
    pub by: Option<&'a Actor>,
    depth: usize,
    has_succeeded: bool,
    /// What this step has itself left failing, if it has an actor.
    unsupported: IdSet,
}

impl Deref for Step<'_> {
    type Target = Writer;

    #[inline]
    fn deref(&self) -> &Writer {
        self.writer
    }
}

impl DerefMut for Step<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Writer {
        self.writer
    }
}

impl Drop for Step<'_> {
    fn drop(&mut self) {
        self.writer.end(self.depth, self.has_succeeded);
    }
}

impl<'a> Step<'a> {
    /// Runs a command as a step of its own, or as part of the open one.
    pub fn run<T, E: From<Error>>(
        writer: &'a mut Writer,
        by: Option<&'a Actor>,
        command: impl FnOnce(&mut Step) -> Result<T, E>,
    ) -> Result<T, E> {
        by.map_or(Ok(()), Actor::validate)?;
        let mut step = Self::open(writer, by);
        let result = command(&mut step);
        // Whatever else went wrong may have come of work that was left undone.
        step.check_limits()?;
        step.has_succeeded = result.is_ok();
        result
    }

    /// Runs a command with no hooks or events, and takes it back.
    pub fn preview<T>(
        writer: &'a mut Writer,
        by: Option<&'a Actor>,
        command: impl FnOnce(&mut Step) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut outer = Self::open(writer, None);
        outer.set_terms(|terms| terms.is_preview = true);
        Step::run(&mut outer, by, command)
    }

    /// Makes a change that no limit can refuse.
    pub fn force(writer: &'a mut Writer, change: impl FnOnce(&mut Step)) {
        let mut step = Self::open(writer, None);
        change(&mut step);
        step.has_succeeded = true;
    }

    fn open(writer: &'a mut Writer, by: Option<&'a Actor>) -> Self {
        let depth = writer.depth();
        writer.begin(by);
        Self { writer, by, depth, has_succeeded: false, unsupported: IdSet::default() }
    }

    /// Runs a part that may fail by itself, for the same actor.
    pub fn part<T>(&mut self, command: impl FnOnce(&mut Step) -> Outcome<T>) -> Outcome<T> {
        Step::run(self.writer, self.by, command)
    }

    /// Makes the step fail once it has done this much more work.
    pub fn limit_work(&mut self, units: u64) {
        let most = self.store.work.read().saturating_add(units);
        self.set_terms(|terms| terms.most_work = terms.most_work.min(most));
    }

    /// Says what say the `commit` hooks have, should this be the outermost step.
    pub fn set_review(&mut self, review: Review) {
        self.set_terms(|terms| terms.review = review);
    }

    pub fn permission(&self) -> Permission<'_> {
        Permission::new(self, self.by)
    }

    pub fn ask(&mut self, request: Request) -> Outcome {
        self.writer.ask_hooks(request, self.by)
    }

    /// Adds, moves or removes a piece as the actor's work. Gives back the structures that this left failing.
    pub fn build(&mut self, id: PieceId, piece: Option<Piece>) -> Vec<PieceId> {
        let change = self.writer.put(id, piece);
        self.protect_strangers(change)
    }

    /// Like [`Self::build`], for many distinct pieces.
    pub fn build_all(&mut self, pieces: Vec<(PieceId, Option<Piece>)>) {
        let change = self.writer.put_all(pieces);
        self.protect_strangers(change);
    }

    /// Otherwise an actor could fell somebody else's floating structures, by building up to them and taking that away.
    fn protect_strangers(&mut self, SupportChange { lost, gained }: SupportChange) -> Vec<PieceId> {
        let Some(actor) = self.by.filter(|_| self.rules().collapse) else { return lost };
        self.unsupported.extend(lost.iter().copied());
        for id in gained.into_iter().filter(|&id| !self.unsupported.contains(id)) {
            if self.writer.get(id).is_some_and(|piece| !actor.has_access(&piece.party)) {
                self.writer.edit(id, |piece| piece.edit_extras(|extras| extras.stands_alone = true));
            }
        }
        lost
    }

    /// Undoes or redoes a step of the history, and says whether there was one.
    pub fn reverse(&mut self, direction: Direction) -> Result<bool, Error> {
        let Some(reversal) = self.history.reversal(direction, self.counters, &self.terrain().stored) else {
            return Ok(false);
        };
        self.set_terms(|terms| terms.is_undoable = false);
        self.set_counters(reversal.counters);
        if !reversal.runs.is_empty() {
            self.patch_heights(&reversal.runs)?;
        }
        if let Some(provenance) = reversal.provenance {
            self.set_provenance(provenance);
        }
        self.restore(reversal.pieces);
        self.check_limits()?;
        self.review().map_err(Error::from_failure)?;
        Arc::make_mut(&mut self.history).step(direction);
        Ok(true)
    }

    /// Puts distinct pieces into given states, with the events that keep a listener's tallies right.
    /// Gives back the structures that failed on the way.
    pub fn restore(&mut self, pieces: Vec<(PieceId, Option<Piece>)>) -> Vec<PieceId> {
        let watched = pieces.iter().filter(|_| self.is_watched);
        let before: Vec<_> = watched.map(|&(id, _)| (id, self.get(id).cloned())).collect();
        let lost = self.put_all(pieces).lost;
        for (id, before) in before {
            match (before, self.get(id).cloned()) {
                (None, Some(piece)) => self.emit(|_| Event::Spawned(piece)),
                (Some(piece), None) => self.emit(|_| Event::Removed(Removal::quiet(piece, Cause::Removed))),
                (Some(before), Some(after)) => self.emit_differences(&before, &after),
                (None, None) => {}
            }
        }
        lost
    }

    fn emit_differences(&mut self, before: &Piece, after: &Piece) {
        let id = after.id;
        if before.pose() != after.pose() {
            self.emit_moved(id);
        }
        if before.party != after.party {
            self.emit(|_| Event::OwnerChanged { id, party: after.party.clone() });
        }
        if (&before.details().data, before.secret()) != (&after.details().data, after.secret()) {
            self.emit(|_| Event::DataChanged { id });
        }
        let [from, item] = [before, after].map(|piece| &piece.item().key);
        if from != item && before.template.is_known() && after.template.is_known() {
            self.emit(|_| Event::Upgraded { id, item: item.clone(), from: from.clone() });
        }
        if before.is_open() != after.is_open() {
            self.emit(|_| Event::Used { id, open: after.is_open() });
        }
    }

    pub fn emit_moved(&mut self, id: PieceId) {
        let Some(piece) = self.get(id).filter(|_| self.is_watched).cloned() else { return };
        self.emit(|state| Event::Moved { id, pose: piece.pose(), links: Links::brief(&state.store).of(&piece) });
    }
}

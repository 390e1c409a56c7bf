//! Opening and closing steps: savepoints, limits, the last word of the hooks, and the commit.

use std::sync::Arc;

use super::{Review, Savepoint, Terms, Writer};
use crate::world::costs::{Charge, Mark};
use crate::world::history::Entry;
use crate::world::store::work;
use crate::world::terrain::LandChange;
use crate::world::{Actor, Change, Commit, Failure, Outcome, Piece, PieceId, Price, Request};
use crate::{Error, ErrorCode, limits};

impl Writer {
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
            provenance: self.provenance.clone(),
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

    pub(super) fn is_preview(&self) -> bool {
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
        let provenance =
            (!Arc::ptr_eq(&step.provenance, &self.provenance)).then(|| [step.provenance, self.provenance.clone()]);
        let has_changes = !changes.is_empty() || provenance.is_some();
        if step.terms.is_undoable && (has_changes || patch.is_some()) && self.history.is_kept() {
            let entry = Entry { changes: changes.clone(), before: step.counters, after: counters, patch, provenance };
            Arc::make_mut(&mut self.history).record(entry);
        }
        let reconfigured = !Arc::ptr_eq(&step.settings, &settings);
        if self.is_watched && (has_changes || !events.is_empty() || reconfigured || counters != step.counters) {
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
        if !Arc::ptr_eq(&step.provenance, &self.provenance) {
            self.set_provenance(step.provenance);
        }
        if !replaced.is_empty() {
            self.write_all(earliest(replaced).collect());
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

//! One editor's own steps, in a world that others change too.

use std::collections::VecDeque;

use crate::world::hosts::replace_missing_hosts;
use crate::world::store::IdSet;
use crate::world::{Change, Failure, Outcome, Piece, PieceId, Placement, Reason, Refusal, State, Step, Validator};

const MOST_STEPS: usize = 200;
/// Older steps are forgotten once the pieces in all of them take this much: about 100,000 plain ones.
const MOST_BYTES: u64 = 8 << 20;

#[derive(Debug)]
pub struct Entry {
    bytes: u64,
    changes: Vec<Change>,
    /// How many more structures floated after it than before.
    set_floating: isize,
    /// The pieces that stood in the way of its reversal from the start, as in a save that breaks the rules.
    tolerated: IdSet,
}

impl Entry {
    /// For changes that have just been made. `floated` is what [`floating`] gave before them.
    pub fn new(state: &State, changes: Vec<Change>, floated: isize) -> Self {
        let tolerated = in_the_way(state, &changes).into_iter().collect();
        let bytes =
            changes.iter().filter_map(|it| it.before.iter().chain(&it.after).map(Piece::most_stored_bytes).max()).sum();
        Self { bytes, changes, set_floating: floating(state) - floated, tolerated }
    }

    /// Puts the pieces back as they were, inside a step, unless that would spoil what others have done since.
    pub fn revert(&self, step: &mut Step) -> Outcome {
        let is_touched = |change: &&Change| !is_same(step.get(change.id), change.after.as_ref());
        let touched = self.changes.iter().filter(is_touched).map(|change| change.id).collect();
        refuse_for(touched, Reason::NotAllowed, "Those pieces have been changed since.")?;

        let mut blockers = in_the_way(step, &self.changes);
        blockers.retain(|&id| !self.tolerated.contains(id));
        refuse_for(blockers, Reason::Occupied, "Something else has been built there since.")?;

        let floated = floating(step);
        let earlier = |change: &Change| {
            let mut piece = change.before.clone();
            if let Some((piece, current)) = piece.as_mut().zip(step.get(change.id)) {
                piece.active_at = current.active_at;
            }
            (change.id, piece)
        };
        let pieces = self.changes.iter().map(earlier).collect();
        let failed = step.restore(pieces);
        let weakens = step.store.all(failed).any(|piece| step.is_unstable(piece));
        let without_host =
            replace_missing_hosts(step, &self.changes.iter().map(|change| change.id).collect::<Vec<_>>());
        let leaves_floating =
            step.rules().collapse && (weakens || floating(step) - floated > (-self.set_floating).max(0));
        if leaves_floating || (step.rules().drop_hosted && !without_host.is_empty()) {
            return Err(Refusal::new(Reason::NoSupport, "That would leave pieces with no support.").into());
        }
        Ok(())
    }
}

pub fn floating(state: &State) -> isize {
    state.support.floating().len() as isize
}

/// A visit by its owner is no change to a piece.
fn is_same(current: Option<&Piece>, expected: Option<&Piece>) -> bool {
    let mut current = current.cloned();
    if let Some((current, expected)) = current.as_mut().zip(expected) {
        current.active_at = expected.active_at;
    }
    current.as_ref() == expected
}

/// The other pieces that stand where these were, or that rest on them where they are.
fn in_the_way(state: &State, changes: &[Change]) -> Vec<PieceId> {
    let mut found = Vec::new();
    let mut checked: Option<&Piece> = None;
    for Change { id, before, after } in changes {
        if before.as_ref().map(Piece::pose) == after.as_ref().map(Piece::pose) {
            continue;
        }
        found.extend(state.store.hosted_by(*id));
        // The pieces of a pile all have the same ones in their way.
        let unchecked =
            before.as_ref().filter(|&was| checked.replace(was).is_none_or(|last| !last.takes_same_space(was)));
        let verdict =
            unchecked.map(|was| Validator::new(state, None).check(&Placement::at(&was.item().key, &was.pose())));
        if let Some(Err(Failure::Refused(refusal))) = verdict {
            found.extend(refusal.blockers);
        }
    }
    found.retain(|id| changes.binary_search_by_key(id, |change| change.id).is_err());
    found
}

fn refuse_for(blockers: Vec<PieceId>, reason: Reason, message: &str) -> Result<(), Refusal> {
    if blockers.is_empty() { Ok(()) } else { Err(Refusal { blockers, ..Refusal::new(reason, message) }) }
}

/// Reverting a step is a step too, so undo and redo each move one to the other's stack.
#[derive(Debug, Default)]
pub struct History {
    pub done: VecDeque<Entry>,
    pub undone: VecDeque<Entry>,
}

impl History {
    pub fn record(&mut self, entry: Entry) {
        self.undone.clear();
        self.done.push_back(entry);
        let bytes = |entries: &VecDeque<Entry>| entries.iter().map(|entry| entry.bytes).sum::<u64>();
        while self.done.len() > MOST_STEPS || (self.done.len() > 1 && bytes(&self.done) > MOST_BYTES) {
            self.done.pop_front();
        }
    }
}

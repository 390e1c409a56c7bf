//! One editor's own steps, in a world that others change too.

use std::collections::VecDeque;

use crate::world::hosts::replace_missing_hosts;
use crate::world::store::IdSet;
use crate::world::{
    Change, Failure, Outcome, Owner, Piece, PieceId, Placement, Reason, Refusal, State, Step, Validator,
};

const MOST_STEPS: usize = 200;
const MOST_SHELVED: usize = 32;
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
    /// The structures that its pieces were attached to from the start.
    neighbours: IdSet,
    /// Whether its editor has been told that it cannot be reversed.
    was_refused: bool,
}

impl Entry {
    /// For changes that have just been made. `floated` is what [`floating`] gave before them.
    pub fn new(state: &State, changes: Vec<Change>, floated: isize) -> Self {
        let tolerated = in_the_way(state, &changes).into_iter().collect();
        let bytes =
            changes.iter().filter_map(|it| it.before.iter().chain(&it.after).map(Piece::most_stored_bytes).max()).sum();
        let (set_floating, neighbours) = (floating(state) - floated, attached_to(state, &changes));
        Self { bytes, changes, set_floating, tolerated, neighbours, was_refused: false }
    }

    /// Puts the pieces back as they were, inside a step, unless that would spoil what others have done since.
    pub fn revert(&self, step: &mut Step) -> Outcome {
        let is_touched = |change: &&Change| !is_same(step.get(change.id), change.after.as_ref());
        let touched = self.changes.iter().filter(is_touched).map(|change| change.id).collect();
        refuse_for(touched, Reason::NotAllowed, "Those pieces have been changed since.")?;

        let mut blockers = in_the_way(step, &self.changes);
        blockers.retain(|&id| !self.tolerated.contains(id));
        refuse_for(blockers, Reason::Occupied, "Something else has been built there since.")?;

        let mut built_on = attached_to(step, &self.changes).sorted();
        built_on.retain(|&id| !self.neighbours.contains(id));
        refuse_for(built_on, Reason::NoSupport, "Somebody has built on that since.")?;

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

/// The other structures that are not on the ground, and share a corner with these pieces now but did not before.
fn attached_to(state: &State, changes: &[Change]) -> IdSet {
    let moved =
        || changes.iter().filter(|it| it.before.as_ref().map(Piece::pose) != it.after.as_ref().map(Piece::pose));
    let beside = |piece: &Piece| state.store.with_any_corner(piece.typed_corners());
    let is_other = |piece: &&Piece| changes.binary_search_by_key(&piece.id, |change| change.id).is_err();
    let now = moved().flat_map(|it| &it.after).flat_map(beside).filter(is_other);
    let mut found: IdSet = now.filter(|piece| !state.support.is_on_ground(piece)).map(|piece| piece.id).collect();
    if !found.is_empty() {
        moved().flat_map(|it| &it.before).flat_map(beside).for_each(|piece| _ = found.remove(piece.id));
    }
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

/// Reverses the latest of these steps that can be, and takes it off. A step that is blocked is refused once. After that
/// it is passed over, so that it doesn't block the earlier ones too.
pub fn revert_latest<T>(
    entries: &mut VecDeque<Entry>,
    mut revert: impl FnMut(&Entry) -> Outcome<T>,
) -> Option<Outcome<T>> {
    let mut latest_refusal = None;
    for index in (0..entries.len()).rev() {
        match revert(&entries[index]) {
            // With nothing in its way it is the hooks or the disk that say no, and they would to the next too.
            Err(Failure::Refused(refusal)) if !refusal.blockers.is_empty() || refusal.reason == Reason::NoSupport => {
                if !std::mem::replace(&mut entries[index].was_refused, true) {
                    return Some(Err(refusal.into()));
                }
                latest_refusal.get_or_insert(refusal);
            }
            outcome => return Some(outcome.inspect(|_| drop(entries.remove(index)))),
        }
    }
    latest_refusal.map(|refusal| Err(refusal.into()))
}

/// The histories of the editors who have left last, for when they come back.
#[derive(Default)]
pub struct Shelf(VecDeque<(Owner, History)>);

impl Shelf {
    pub fn put(&mut self, owner: Owner, history: History) {
        if history.abilities() != [false; 2] {
            self.take(&owner);
            self.0.push_front((owner, history));
            self.0.truncate(MOST_SHELVED);
        }
    }

    pub fn take(&mut self, owner: &Owner) -> Option<History> {
        self.0.remove(self.0.iter().position(|(own, _)| own == owner)?).map(|(_, history)| history)
    }
}

impl History {
    /// Whether it has a step to undo, and one to redo.
    pub fn abilities(&self) -> [bool; 2] {
        [!self.done.is_empty(), !self.undone.is_empty()]
    }

    pub fn record(&mut self, entry: Entry) {
        self.undone.clear();
        self.done.push_back(entry);
        let bytes = |entries: &VecDeque<Entry>| entries.iter().map(|entry| entry.bytes).sum::<u64>();
        while self.done.len() > MOST_STEPS || (self.done.len() > 1 && bytes(&self.done) > MOST_BYTES) {
            self.done.pop_front();
        }
    }
}

//! One editor's own steps, in a world that others change too.

use std::collections::VecDeque;

use crate::world::store::IdSet;
use crate::world::{Batch, Change, Failure, Outcome, Piece, PieceId, Placement, Reason, Refusal, World};

const MOST_STEPS: usize = 200;
/// Older steps are forgotten once all of them together change more pieces than this.
const MOST_CHANGES: usize = 100_000;

#[derive(Debug)]
pub struct Step {
    changes: Vec<Change>,
    /// How many more structures floated after it than before.
    set_floating: isize,
    /// The pieces that stood in the way of its reversal from the start, as in a save that breaks the rules.
    tolerated: IdSet,
}

impl Step {
    /// For changes that have just been made. `floated` is what [`floating`] gave before them.
    pub fn new(world: &World, changes: Vec<Change>, floated: isize) -> Self {
        let tolerated = in_the_way(world, &changes).into_iter().collect();
        Self { changes, set_floating: floating(world) - floated, tolerated }
    }

    /// Puts the pieces back as they were, inside a step, unless that would spoil what others have done since.
    pub fn revert(&self, world: &mut World) -> Outcome<Batch> {
        let is_touched = |change: &&Change| !is_same(world.get(change.id), change.after.as_ref());
        let touched = self.changes.iter().filter(is_touched).map(|change| change.id).collect();
        refuse_for(touched, Reason::NotAllowed, "Those pieces have been changed since.")?;

        let mut blockers = in_the_way(world, &self.changes);
        blockers.retain(|&id| !self.tolerated.contains(id));
        refuse_for(blockers, Reason::Occupied, "Something else has been built there since.")?;

        let floated = floating(world);
        let earlier = |change: &Change| {
            let mut piece = change.before.clone();
            if let Some((piece, current)) = piece.as_mut().zip(world.get(change.id)) {
                piece.active_at = current.active_at;
            }
            (change.id, piece)
        };
        world.restore(self.changes.iter().map(earlier).collect());
        if world.rules().collapse && floating(world) - floated > (-self.set_floating).max(0) {
            return Err(Refusal::new(Reason::NoSupport, "That would leave pieces with no support.").into());
        }
        let ids = |wanted: fn(&&Change) -> bool| self.changes.iter().filter(wanted).map(|it| it.id).collect();
        Ok(Batch { added: ids(|it| it.after.is_none()), removed: ids(|it| it.before.is_none()), skipped: Vec::new() })
    }
}

pub fn floating(world: &World) -> isize {
    world.store().floating().len() as isize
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
fn in_the_way(world: &World, changes: &[Change]) -> Vec<PieceId> {
    let mut found = Vec::new();
    for Change { id, before, after } in changes {
        if before.as_ref().map(Piece::pose) == after.as_ref().map(Piece::pose) {
            continue;
        }
        found.extend(world.store().hosted_by(*id));
        let verdict = before.as_ref().map(|was| world.check(&Placement::at(&was.item().key, &was.pose()), None));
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
    pub done: VecDeque<Step>,
    pub undone: VecDeque<Step>,
}

impl History {
    pub fn record(&mut self, step: Step) {
        self.undone.clear();
        self.done.push_back(step);
        let changes = |steps: &VecDeque<Step>| steps.iter().map(|step| step.changes.len()).sum::<usize>();
        while self.done.len() > MOST_STEPS || (self.done.len() > 1 && changes(&self.done) > MOST_CHANGES) {
            self.done.pop_front();
        }
    }
}

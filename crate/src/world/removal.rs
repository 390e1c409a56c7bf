//! Taking pieces away, and what falls with them.

use std::collections::VecDeque;

use glam::Vec3;
use serde::Serialize;

use super::costs::Charge;
use super::store::{IdSet, work};
use super::{Cause, Event, Outcome, Piece, PieceId, Reason, Refusal, Removal, Request, Stack, State, Step};

const SALVAGE_REACH: f64 = 20.0;

/// What came of picking a piece up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Salvaged {
    /// What the actor gets.
    pub returns: Vec<Stack>,
    /// The piece, and all that fell with it.
    pub removed: Vec<PieceId>,
}

/// Picks a piece up.
pub(super) fn salvage(step: &mut Step, id: PieceId) -> Outcome<Salvaged> {
    let piece = step.find(id)?.clone();
    step.permission().check_access(&piece)?;
    step.permission().check_distance(piece.position, SALVAGE_REACH)?;
    Refusal::unless(!piece.item().has_flag("unpickupable"), Reason::Unpickupable, "This can't be picked up.")?;
    step.ask(Request::Salvage(id))?;
    let returns = salvage_of(step, &piece).map(|item| Stack { item, count: 1 }).into_iter().collect();
    Ok(Salvaged { returns, removed: remove_all(step, &[id], Cause::Salvage, Vec3::ZERO) })
}

fn salvage_of(step: &mut Step, piece: &Piece) -> Option<String> {
    let item = piece.item();
    if piece.health >= piece.archetype.max_health() {
        step.charge(Charge::Refund(piece.archetype.item.clone()));
        return Some(item.key.clone());
    }
    if item.has_flag("unsalvageable") {
        return None;
    }
    let scrap = item.salvage_item.clone().or_else(|| {
        let inputs = &item.recipe.as_ref()?.inputs;
        let choice = step.draw(0, inputs.len().checked_sub(1)? as u32);
        inputs.keys().nth(choice as usize).cloned()
    });
    scrap.inspect(|key| step.charge(Charge::Scrap(key.clone())))
}

/// Deletes a piece with no hooks, drops or returns.
pub(super) fn remove(step: &mut Step, id: PieceId) -> Outcome<Vec<PieceId>> {
    step.find(id)?;
    Ok(remove_all(step, &[id], Cause::Removed, Vec3::ZERO))
}

/// Removes pieces, and then whatever the rules bring down with them. Gives back all their ids, in that order.
pub(super) fn remove_all(step: &mut Step, ids: &[PieceId], cause: Cause, ragdoll: Vec3) -> Vec<PieceId> {
    let loss = step.loss_of(ids.iter().copied().collect(), true);
    let mut waiting: VecDeque<(PieceId, Cause)> = ids.iter().map(|&id| (id, cause)).collect();
    waiting.extend(step.falling(&loss.failing()).into_iter().map(|id| (id, Cause::Collapse)));
    if !step.affords(waiting.len() as u64 * work::WRITE) {
        return Vec::new();
    }
    step.start_removal(loss, waiting.len());

    let mut removed = Vec::with_capacity(waiting.len());
    while let Some((id, own_cause)) = waiting.pop_front() {
        let Some(piece) = step.get(id).cloned() else { continue };
        step.take_out(id);
        removed.push(id);
        for hosted in step.store.hosted_by(id).collect::<Vec<_>>() {
            if step.rules().drop_hosted {
                waiting.push_back((hosted, Cause::HostRemoved));
            } else {
                step.edit(hosted, |piece| piece.host = None);
            }
        }
        let drops = if own_cause.destroys() && cause != Cause::Removed { draw_drops(step, &piece) } else { Vec::new() };
        let ragdoll = if own_cause == cause { ragdoll } else { Vec3::ZERO };
        step.emit(|_| {
            let mut removal = Removal::new(piece, own_cause, ragdoll);
            removal.drops = drops;
            Event::Removed(removal)
        });
    }
    removed
}

/// What else would go if these pieces were removed. Ascending.
pub(super) fn would_fall(state: &State, ids: &[PieceId]) -> Vec<PieceId> {
    let mut gone: IdSet = ids.iter().copied().collect();
    let failing = if state.rules().collapse { state.loss_of(gone.clone(), true).failing() } else { Vec::new() };
    let mut fallen = state.falling(&failing);
    gone.extend(fallen.iter().copied());
    if state.rules().drop_hosted {
        fallen.extend(state.store.carried_by(gone.iter().collect(), &mut gone));
    }
    fallen.sort_unstable();
    fallen
}

fn draw_drops(step: &mut Step, piece: &Piece) -> Vec<Stack> {
    let Some(drops) = &piece.item().drops else { return Vec::new() };
    let count = step.draw(drops.min, drops.max);
    if count == 0 { Vec::new() } else { vec![Stack { item: drops.item.clone(), count }] }
}

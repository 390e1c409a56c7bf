//! Taking pieces away, and what falls with them.

use std::collections::VecDeque;

use glam::Vec3;
use serde::Serialize;

use super::{Actor, Cause, Effect, Event, Outcome, Piece, PieceId, Reason, Refusal, Removal, Stack, World};
use crate::grid::HEIGHT;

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

impl World {
    /// Deletes a piece with no hooks, drops or returns. Gives back its id, and those of all that fell with it.
    pub fn remove(&mut self, id: PieceId) -> Outcome<Vec<PieceId>> {
        self.step(None, |world| {
            world.find(id)?;
            Ok(world.take_away(&[id], Cause::Removed, Vec3::ZERO))
        })
    }

    /// Picks a piece up.
    pub fn salvage(&mut self, id: PieceId, by: Option<&Actor>) -> Outcome<Salvaged> {
        self.step(by, |world| {
            let piece = world.find(id)?.clone();
            Self::check_access(&piece, by)?;
            Self::check_distance(piece.position, SALVAGE_REACH, by)?;
            let can_be_lifted = !piece.item().has_flag("unpickupable");
            Refusal::unless(can_be_lifted, Reason::Unpickupable, "This can't be picked up.")?;
            world.ask(&mut |hooks, world| hooks.salvage(world, id, by))?;
            let returns = world.salvage_of(&piece).map(|item| Stack { item, count: 1 }).into_iter().collect();
            Ok(Salvaged { returns, removed: world.take_away(&[id], Cause::Salvage, Vec3::ZERO) })
        })
    }

    fn salvage_of(&mut self, piece: &Piece) -> Option<String> {
        let item = piece.item();
        if piece.health >= piece.archetype.max_health() {
            return Some(item.key.clone());
        }
        if item.has_flag("unsalvageable") {
            return None;
        }
        item.salvage_item.clone().or_else(|| {
            let inputs = &item.recipe.as_ref()?.inputs;
            let choice = self.state_mut().counters.draw(0, inputs.len().checked_sub(1)? as u32);
            inputs.keys().nth(choice as usize).cloned()
        })
    }

    /// Removes pieces, and then whatever the rules bring down with them. Gives back all their ids, in that order.
    pub(super) fn take_away(&mut self, ids: &[PieceId], cause: Cause, ragdoll: Vec3) -> Vec<PieceId> {
        let (collapse, drop_hosted) = (self.rules().collapse, self.rules().drop_hosted);
        let mut waiting: VecDeque<(PieceId, Cause)> = ids.iter().map(|&id| (id, cause)).collect();
        let cut_loose = self.state_mut().store.loosen(&ids.iter().copied().collect());
        waiting.extend(cut_loose.into_iter().filter(|_| collapse).map(|id| (id, Cause::Collapse)));

        let mut removed = Vec::with_capacity(waiting.len());
        while let Some((id, own_cause)) = waiting.pop_front() {
            let Some(piece) = self.get(id).cloned() else { continue };
            self.put(id, None);
            removed.push(id);
            for tenant in self.store().hosted_by(id).to_vec() {
                if drop_hosted {
                    waiting.push_back((tenant, Cause::HostRemoved));
                } else {
                    self.edit(tenant, |tenant| tenant.host = None);
                }
            }
            let is_destroyed = !matches!(own_cause, Cause::Removed | Cause::Salvage);
            let drops = if is_destroyed && cause != Cause::Removed { self.draw_drops(&piece) } else { Vec::new() };
            let ragdoll = if own_cause == cause { ragdoll } else { Vec3::ZERO };
            self.emit(|_| {
                let effect = effect_of(&piece).filter(|_| is_destroyed);
                Event::Removed(Removal { piece, cause: own_cause, ragdoll, drops, effect })
            });
        }
        removed
    }

    fn draw_drops(&mut self, piece: &Piece) -> Vec<Stack> {
        let Some(drops) = &piece.item().drops else { return Vec::new() };
        let count = self.state_mut().counters.draw(drops.min, drops.max);
        if count == 0 { Vec::new() } else { vec![Stack { item: drops.item.clone(), count }] }
    }
}

pub(crate) fn effect_of(piece: &Piece) -> Option<Effect> {
    let drop = if piece.item().has_flag("copy_model_position") { 0.0 } else { HEIGHT };
    Some(Effect { id: piece.item().effect.clone()?, position: piece.position - Vec3::Y * drop })
}

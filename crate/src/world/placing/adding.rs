//! New pieces: placed by the rules, or spawned as they are.

use std::sync::Arc;

use super::order::try_all;
use super::{Placement, Skipped, Spawn, Validator};
use crate::grid::Pose;
use crate::world::costs::Charge;
use crate::world::hosts::{HostSearch, host_what_stands_on};
use crate::world::{Actor, Archetype, Counters, Event, Outcome, Party, Piece, PieceId, PlaceRequest, Request, Step};
use crate::{Error, limits, validate};

pub(in crate::world) fn place(step: &mut Step, placement: &Placement) -> Outcome<PieceId> {
    let (template, pose) = (step.settings.template(&placement.item)?.clone(), placement.pose()?);
    let (pose, party) = ask_to_place(step, &template, pose, step.by.map(Actor::party).unwrap_or_default())?;
    let spot = step.spot_for(&template, &pose, step.by)?;
    step.charge(Charge::Cost(template.item.clone(), 1.0));
    let mut piece = Piece::new(0, template, spot.pose, Arc::new(party));
    spot.give_to(&mut piece);
    add(step, piece)
}

/// Gives back the placements that were left out.
pub(in crate::world) fn place_all(step: &mut Step, placements: &[Placement], partial: bool) -> Outcome<Vec<Skipped>> {
    let task = |placement: &Placement| Ok((step.settings.template(&placement.item)?.clone(), placement.pose()?));
    let tasks = placements.iter().map(task).collect::<Result<Vec<_>, Error>>()?;
    let refused = try_all(step, &tasks, &mut |step, task| step.part(|step| place(step, &placements[task]).map(drop)))?;
    let mut skipped =
        refused.into_iter().map(|(task, refusal)| Skipped { placement: placements[task].clone(), refusal });
    if partial { Ok(skipped.collect()) } else { skipped.next().map_or(Ok(Vec::new()), |it| Err(it.refusal.into())) }
}

pub(in crate::world) fn spawn(step: &mut Step, spawn: &Spawn) -> Outcome<PieceId> {
    let (template, pose) = (step.settings.template(&spawn.item)?.clone(), spawn.pose()?);
    let party = Party { owner: spawn.owner.clone(), group: spawn.group.clone() };
    party.validate()?;
    if spawn.health == Some(0) {
        return Err(Error::invalid("health must be at least 1").into());
    }
    step.permission().check_bounds(pose.position)?;
    Validator::new(step, None).check_pivot(&template, pose.position, None)?;
    let is_unjoined = Validator::new(step, None).is_unjoined(&template, &pose);
    let mut piece = Piece::new(0, template, pose, Arc::new(party));
    piece.set_unjoined(is_unjoined);
    piece.health = spawn.health.or(piece.health);
    piece.host = HostSearch::new(step, &piece).best(None);
    add(step, piece)
}

/// Gives a new piece its id, and puts it into the world.
pub(super) fn add(step: &mut Step, mut piece: Piece) -> Outcome<PieceId> {
    step.permission().check_quota(&piece.template, piece.party.owner.as_ref())?;
    limits::check_piece_count(step.store.len() + 1)?;
    let (counters, id) = (step.counters, step.counters.next_id()?);
    step.set_counters(Counters { last_id: id, ..counters });
    (piece.id, piece.active_at) = (id, counters.time);
    step.emit(|_| Event::Spawned(piece.clone()));
    step.build(id, Some(piece));
    host_what_stands_on(step, id);
    Ok(id)
}

/// Gives back the pose and the party that the hooks leave.
pub(super) fn ask_to_place(step: &mut Step, archetype: &Archetype, pose: Pose, party: Party) -> Outcome<(Pose, Party)> {
    if !step.has_hooks() {
        return Ok((pose, party));
    }
    let (Pose { position, rotation, .. }, Party { owner, group }) = (pose, party);
    let mut request = PlaceRequest { item: archetype.item.key.clone(), position, rotation, owner, group };
    step.ask(Request::Place(&mut request))?;
    let party = Party { owner: request.owner, group: request.group };
    let checked = party.validate().and_then(|()| {
        let position = validate::point("position", request.position)?;
        Ok(Pose { position, rotation: validate::rotation("rotation", request.rotation)?, ..pose })
    });
    Ok((checked.map_err(|error| error.within("after the place hooks"))?, party))
}

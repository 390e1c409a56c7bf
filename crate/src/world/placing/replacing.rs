//! Swapping a piece for a new one of another item.

use std::sync::Arc;

use glam::Vec3;

use super::adding::{add, ask_to_place};
use crate::grid::Pose;
use crate::world::costs::Charge;
use crate::world::hosts::find_host;
use crate::world::removal::remove_all;
use crate::world::{Cause, Event, FineReason, Outcome, Piece, PieceId, Refusal, Removal, Step, Template};

pub(in crate::world) fn replace(step: &mut Step, id: PieceId, item: &str) -> Outcome {
    let template = step.settings.template(item)?.clone();
    let old = step.find(id)?.clone();
    step.permission().check_access(&old)?;
    let was_unstable = step.is_unstable(&old);
    let mut failing = step.build(id, None);
    step.emit(|_| Event::Removed(Removal::quiet(old.clone(), Cause::Removed)));

    let (pose, party) = ask_to_place(step, &template, in_place_of(&old, &template), (*old.party).clone())?;
    // Another material fits wherever the old piece was, also in an imported base that breaks the rules.
    let is_alike = template.has_shape_of(&old.template) && pose == old.pose();
    let mut piece = Piece::new(0, template.clone(), pose, Arc::new(party));
    piece.edit_details(|details| details.data = old.details().data.clone());
    piece.take_over_extras(&old);
    if is_alike {
        step.check_conditions_near(&template, &pose, step.by)?;
        step.permission().check_place(&template, &pose)?;
        piece.host = old.host;
    } else {
        step.spot_for(&template, &pose, step.by)?.give_to(&mut piece);
    }
    step.charge(Charge::Cost(template.item.clone(), 1.0));
    let new_id = add(step, piece)?;
    if !was_unstable && step.is_unstable(step.find(new_id)?) {
        return Err(Refusal::from(FineReason::Unstable).into());
    }

    let mut without_host: Vec<PieceId> = step.store.hosted_by(id).collect();
    for &hosted in &without_host {
        step.edit(hosted, |piece| piece.host = is_alike.then_some(new_id));
        if !is_alike {
            find_host(step, hosted);
        }
    }
    without_host.retain(|&id| step.rules().drop_hosted && step.get(id).is_some_and(|piece| piece.host.is_none()));
    failing.retain(|&id| step.is_failing(id));
    let fallen = step.falling(&failing);
    remove_all(step, &without_host, Cause::HostRemoved, Vec3::ZERO);
    remove_all(step, &fallen, Cause::Collapse, Vec3::ZERO);
    Ok(())
}

/// Two barricades for one slot may have their pivots in different places.
pub(in crate::world) fn in_place_of(old: &Piece, new: &Template) -> Pose {
    let (pose, shift) = (old.pose(), old.template.geometry.anchor - new.geometry.anchor);
    if old.fits().is_some() && shift != Vec3::ZERO { Pose { position: pose.point(shift), ..pose } } else { pose }
}

//! Swapping a piece's item in place.

use std::sync::Arc;

use super::costs::Charge;
use super::links::Links;
use super::placing::in_place_of;
use super::{Event, FineReason, Outcome, Piece, PieceId, Reason, Refusal, Request, Step, Template, UpgradeRequest};
use crate::grid::Corner;

pub(super) fn upgrade(step: &mut Step, id: PieceId, item: &str) -> Outcome {
    let template = step.settings.template(item)?.clone();
    let old = step.find(id)?.clone();
    step.permission().check_work_on(&old)?;
    let is_the_item = |key: &String| step.settings.catalog.get(key).is_some_and(|it| it.key == template.item.key);
    let is_listed = step.by.is_none_or(|actor| actor.editor) || old.item_extras().upgrades_to.iter().any(is_the_item);
    Refusal::unless(is_listed, Reason::NotAllowed, "This can't be upgraded to that.")?;
    if template == old.template {
        return Ok(());
    }
    let new = upgraded(&old, template);
    check_compatible(step, &old, &new)?;
    if new.claim_radius() > old.claim_radius() {
        step.permission().check_place(&new.template, &new.pose())?;
    }
    if old.claim_radius().is_none() && new.claim_radius().is_some() {
        step.permission().check_claim_quota(new.party.owner.as_ref())?;
    }
    let (item, from) = (new.item().key.clone(), old.item().key.clone());
    step.ask(Request::Upgrade(&UpgradeRequest { id, item: item.clone() }))?;

    let (was_failing, was_unstable) = (step.is_failing(id), step.is_unstable(&old));
    step.charge(Charge::Cost(new.archetype.item.clone(), 1.0));
    let mut failing = step.build(id, Some(new));
    failing.extend((!was_failing).then_some(id));
    failing.retain(|&id| step.is_failing(id));
    let blockers = step.falling(&failing);
    if !blockers.is_empty() || (!was_unstable && step.is_unstable(step.find(id)?)) {
        return Err(Refusal { blockers, ..FineReason::Unstable.into() }.into());
    }
    step.emit(|_| Event::Upgraded { id, item, from });
    Ok(())
}

fn upgraded(old: &Piece, template: Arc<Template>) -> Piece {
    let mut new = old.clone();
    new.set_pose(in_place_of(old, &template));
    new.health = old.health.map(|health| same_share(health, old.archetype.max_health(), template.item.health));
    if template.build() != old.build() {
        // The game reads state bytes and angles by the build.
        new.stored_angles = None;
        new.edit_details(|details| (details.state, details.build) = (None, None));
    }
    new.set_template(template);
    new.take_over_extras(old);
    new
}

/// Rounding neither destroys a piece nor makes a damaged one whole.
fn same_share(health: u16, old_max: Option<u16>, new_max: u16) -> u16 {
    match old_max.filter(|&max| health < max) {
        Some(max) => ((f64::from(health) * f64::from(new_max) / f64::from(max)).round() as u16).min(new_max - 1).max(1),
        None => new_max,
    }
}

fn check_compatible(step: &Step, old: &Piece, new: &Piece) -> Result<(), Refusal> {
    let [before, after] = [old, new].map(|piece| &piece.template.geometry.corners);
    let has_all = |these: &[Corner], those: &[Corner]| these.iter().all(|a| those.iter().any(|&b| a.meets(b)));
    // A roof has a floor's corners, but must not become ground.
    let has_other_rules = old.model().construct.zip(new.model().construct).is_some_and(|(a, b)| a != b);
    let is_alike =
        (old.kind(), old.fits()) == (new.kind(), new.fits()) && has_all(before, after) && has_all(after, before);

    let fillings = old.openings().flat_map(|slot| Links::complete(&step.store).in_slot(&slot));
    let homeless = fillings.filter(|filling| !new.openings().any(|slot| filling.fills(&slot)));
    let blockers: Vec<PieceId> = homeless.map(|filling| filling.id).collect();
    if is_alike && !has_other_rules && blockers.is_empty() {
        return Ok(());
    }
    Err(Refusal { blockers, ..FineReason::Incompatible.into() })
}

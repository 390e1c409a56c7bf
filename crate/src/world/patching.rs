//! Changing the ground under what stands on it.

use std::sync::Arc;

use super::terrain::{Land, LandChange};
use super::{Piece, PieceId, Settings, Step, TerrainPatch, ground};
use crate::Error;

/// Nothing falls: a floor that is left without ground floats, with all that only it held.
pub(super) fn patch_terrain(step: &mut Step, patch: &TerrainPatch) -> Result<(), Error> {
    let old = step.settings.clone();
    step.patch_heights(&patch.runs()?)?;
    let new = step.settings.clone();
    let LandChange::Patched { old: before, new: after } = new.terrain.change_since(&old.terrain) else { return Ok(()) };
    let reaches = |settings: &Settings, floor: &Piece| ground::floor_reaches(settings, &floor.template, &floor.pose());
    let has_changed = |floor: &&Piece| {
        if floor.extras().ungrounded { reaches(&new, floor) } else { !reaches(&new, floor) && reaches(&old, floor) }
    };
    let floors = ground::above_patch(&step.store, before, after).filter(|piece| piece.is_floor());
    let changed = floors.filter(has_changed).map(flipped).collect();
    step.put_all(changed);
    Ok(())
}

/// Floors are as grounded on a new terrain as they were, unless a patch had undermined them and it brings the ground back.
pub(crate) fn set_terrain(step: &mut Step, terrain: Land) {
    let settings = Arc::new(step.settings.with_terrain(terrain));
    step.set_terms(|terms| terms.is_undoable = false);
    step.set_settings(settings.clone());
    let is_back =
        |floor: &&Piece| floor.extras().ungrounded && ground::floor_reaches(&settings, &floor.template, &floor.pose());
    let changed = step.store.iter().filter(is_back).map(flipped).collect();
    step.put_all(changed);
}

fn flipped(floor: &Piece) -> (PieceId, Option<Piece>) {
    let mut floor = floor.clone();
    floor.edit_extras(|extras| extras.ungrounded = !extras.ungrounded);
    (floor.id, Some(floor))
}

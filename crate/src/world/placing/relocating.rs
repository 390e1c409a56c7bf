//! Moving pieces together, each by the rules of placing.

use super::order::try_all;
use super::{Placement, Validator};
use crate::Error;
use crate::catalog::Kind;
use crate::grid::Pose;
use crate::world::moving::ask_to_move;
use crate::world::store::IdSet;
use crate::world::{Outcome, Piece, PieceId, Refusal, Step};

pub(in crate::world) fn relocate(step: &mut Step, ids: &[PieceId], placements: &[Placement]) -> Outcome {
    let mut lifted: IdSet = ids.iter().copied().collect();
    if ids.len() != placements.len() || ids.len() != lifted.len() {
        return Err(Error::invalid("relocate needs distinct ids, and one placement for each").into());
    }
    let (mut pieces, mut tasks) = (Vec::new(), Vec::new());
    for (&id, placement) in ids.iter().zip(placements) {
        let piece = step.find(id)?.clone();
        let pose = ask_to_move(step, &piece, Pose { scale: piece.details().scale, ..placement.pose()? })?;
        tasks.push((piece.template.clone(), pose));
        let hosted: Vec<Piece> = step.store.all(step.store.carried_by(vec![id], &mut lifted)).cloned().collect();
        pieces.push((piece, hosted));
    }
    let moved = lifted.sorted();
    step.build_all(moved.iter().map(|&id| (id, None)).collect());

    let refused = try_all(step, &tasks, &mut |step, task| {
        step.check_limits()?;
        let (piece, hosted) = &pieces[task];
        let moved = moved_to(step, piece, &tasks[task].1, &lifted)?;
        let mut carried = hosted.clone();
        carried.iter_mut().for_each(|it| it.set_pose(it.pose().carried(&piece.pose(), &moved.pose())));
        for piece in [moved].into_iter().chain(carried) {
            step.permission().check_bounds(piece.position)?;
            step.build(piece.id, Some(piece));
        }
        Ok(())
    })?;
    if let Some((_, refusal)) = refused.into_iter().next() {
        return Err(refusal.into());
    }
    moved.into_iter().for_each(|id| step.emit_moved(id));
    Ok(())
}

/// What is off the grid, or goes along with its host, has no spot to look for.
fn moved_to(step: &Step, piece: &Piece, pose: &Pose, lifted: &IdSet) -> Result<Piece, Refusal> {
    let (validator, mut moved) = (Validator::new(step, step.by), piece.clone());
    moved.host = piece.host.filter(|&host| lifted.contains(host));
    let has_rules = if piece.kind() == Kind::Structure { piece.is_on_grid() } else { piece.template.is_known() };
    if has_rules && moved.host.is_none() {
        validator.spot_for(&piece.template, pose)?.give_to(&mut moved);
    } else {
        step.permission().check_place(&piece.template, pose)?;
        validator.check_pivot(&piece.template, pose.position, None)?;
        moved.set_pose(*pose);
    }
    Ok(moved)
}

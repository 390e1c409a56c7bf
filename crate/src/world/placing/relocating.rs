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
        let (to, host) = destination(step, piece, &tasks[task].1, &lifted)?;
        let carried = hosted.iter().map(|it| (it, it.pose().carried(&piece.pose(), &to), it.host));
        for (piece, pose, host) in [(piece, to, host)].into_iter().chain(carried) {
            step.permission().check_bounds(pose.position)?;
            let mut piece = piece.clone();
            piece.set_pose(pose);
            piece.host = host;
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

/// A piece's new pose and host. What is off the grid, or goes along with its host, has no spot to look for.
fn destination(step: &Step, piece: &Piece, pose: &Pose, lifted: &IdSet) -> Result<(Pose, Option<PieceId>), Refusal> {
    let (validator, host) = (Validator::new(step, step.by), piece.host.filter(|&host| lifted.contains(host)));
    let has_rules = if piece.kind() == Kind::Structure { piece.is_on_grid() } else { piece.archetype.is_known() };
    if has_rules && host.is_none() {
        return validator.spot_for(&piece.template, pose).map(|spot| (spot.pose, spot.host));
    }
    step.permission().check_place(&piece.archetype, pose)?;
    validator.check_pivot(&piece.template, pose.position, None).map(|()| (*pose, host))
}

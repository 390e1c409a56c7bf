//! Changing where a piece is. A move needs no grid spot and starts no collapse, so a base can go piece by piece.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::hosts::{find_host, host_what_stands_on};
use super::placing::{Validator, rotation_from};
use super::store::IdSet;
use super::{MoveRequest, Outcome, Piece, PieceId, Request, Step};
use crate::grid::Pose;
use crate::{Error, validate};

/// New values for some of a piece's position, rotation and scale. The others stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Transform {
    /// Its pivot.
    pub position: Option<Vec3>,
    /// Upright, facing this way.
    pub yaw: Option<f64>,
    /// Instead of `yaw`.
    pub rotation: Option<Quat>,
    /// Only for `setTransform`: a move cannot scale.
    pub scale: Option<Vec3>,
}

impl Transform {
    /// Only a new position.
    pub fn to(position: Vec3) -> Self {
        Self { position: Some(position), ..Self::default() }
    }

    fn applied_to(&self, pose: Pose) -> Result<Pose, Error> {
        Ok(Pose {
            position: validate::point("position", self.position.unwrap_or(pose.position))?,
            rotation: rotation_from(self.yaw, self.rotation)?.unwrap_or(pose.rotation),
            scale: validate::scale("scale", self.scale.unwrap_or(pose.scale))?,
        })
    }

    fn validate(&self) -> Result<(), Error> {
        self.applied_to(Pose::new(Vec3::ZERO, Quat::IDENTITY)).map(drop)
    }
}

/// Asks to move a piece, with what it hosts.
pub(super) fn move_piece(step: &mut Step, id: PieceId, to: &Transform) -> Outcome {
    to.validate()?;
    if to.scale.is_some() {
        return Err(Error::invalid("a move cannot change scale; use setTransform").into());
    }
    let piece = step.find(id)?.clone();
    let pose = ask_to_move(step, &piece, to.applied_to(piece.pose())?)?;
    step.permission().check_place(&piece.template, &pose)?;
    Validator::new(step, step.by).check_pivot(&piece.template, pose.position, Some(id))?;
    carry(step, &piece, pose)
}

/// Moves, turns or scales a piece directly. An actor is still held to where it may build.
pub(super) fn set_transform(step: &mut Step, id: PieceId, to: &Transform) -> Outcome {
    to.validate()?;
    let piece = step.find(id)?.clone();
    let pose = to.applied_to(piece.pose())?;
    step.permission().check_place(&piece.template, &pose)?;
    carry(step, &piece, pose)
}

/// Checks the actor's right to move a piece, and gives back the pose that the hooks leave.
pub(super) fn ask_to_move(step: &mut Step, piece: &Piece, pose: Pose) -> Outcome<Pose> {
    step.permission().check_work_on(piece)?;
    let mut request = MoveRequest { id: piece.id, position: pose.position, rotation: pose.rotation };
    step.ask(Request::Move(&mut request))?;
    let asked = Transform { rotation: Some(request.rotation), ..Transform::to(request.position) };
    Ok(asked.applied_to(pose).map_err(|error| error.within("after the move hooks"))?)
}

fn carry(step: &mut Step, piece: &Piece, to: Pose) -> Outcome {
    if to == piece.pose() {
        return Ok(());
    }
    let hosted = step.store.all(step.store.carried_by(vec![piece.id], &mut IdSet::from_iter([piece.id])));
    let carried = hosted.map(|it| (it.clone(), it.pose().carried(&piece.pose(), &to)));
    let moves: Vec<(Piece, Pose)> = [(piece.clone(), to)].into_iter().chain(carried).collect();
    let ids: Vec<PieceId> = moves.iter().map(|(piece, _)| piece.id).collect();
    for (mut piece, pose) in moves {
        step.permission().check_bounds(pose.position)?;
        piece.set_pose(pose);
        step.build(piece.id, Some(piece));
    }
    find_host(step, piece.id);
    host_what_stands_on(step, piece.id);
    ids.into_iter().for_each(|id| step.emit_moved(id));
    Ok(())
}

//! Changing where a piece is. A move needs no grid spot and starts no collapse, so a base can go piece by piece.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::placing::rotation_from;
use super::store::IdSet;
use super::{Actor, MoveRequest, Outcome, Piece, PieceId, World};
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

impl World {
    /// Asks to move a piece, with what it hosts. It needs access, and keeps to hooks, bounds, claims and zones.
    pub fn move_piece(&mut self, id: PieceId, to: &Transform, by: Option<&Actor>) -> Outcome {
        to.validate()?;
        if to.scale.is_some() {
            return Err(Error::invalid("a move cannot change scale; use setTransform").into());
        }
        self.step(by, |world| {
            let piece = world.find(id)?.clone();
            let pose = world.ask_to_move(&piece, to.applied_to(piece.pose())?, by)?;
            world.check_permission(&piece.archetype, &pose, by)?;
            world.check_pivot(&piece.archetype, pose.position, Some(id))?;
            world.shift(&piece, pose)
        })
    }

    /// Moves, turns or scales a piece directly, with what it hosts. It checks only the bounds.
    pub fn set_transform(&mut self, id: PieceId, to: &Transform) -> Outcome {
        to.validate()?;
        self.step(None, |world| {
            let piece = world.find(id)?.clone();
            world.shift(&piece, to.applied_to(piece.pose())?)
        })
    }

    /// Checks the actor's right to move a piece, and gives back the pose that the hooks leave.
    pub(super) fn ask_to_move(&mut self, piece: &Piece, pose: Pose, by: Option<&Actor>) -> Outcome<Pose> {
        Self::check_access(piece, by)?;
        self.check_reach(piece.position, by)?;
        let mut request = MoveRequest { id: piece.id, position: pose.position, rotation: pose.rotation };
        self.ask(&mut |hooks, world| hooks.move_piece(world, &mut request, by))?;
        let asked = Transform { rotation: Some(request.rotation), ..Transform::to(request.position) };
        Ok(asked.applied_to(pose).map_err(|error| error.within("after the move hooks"))?)
    }

    fn shift(&mut self, piece: &Piece, pose: Pose) -> Outcome {
        let tenants = self.tenants_of(piece.id, &mut IdSet::from_iter([piece.id]));
        let carried = tenants.iter().map(|tenant| (tenant.id, tenant.pose().carried(&piece.pose(), &pose)));
        let moves: Vec<(PieceId, Pose)> = [(piece.id, pose)].into_iter().chain(carried).collect();
        self.check_bounds(pose.position)?;
        if pose == piece.pose() {
            return Ok(());
        }
        for &(id, pose) in &moves {
            self.check_bounds(pose.position)?;
            self.edit(id, |piece| piece.set_pose(pose));
        }
        self.rehost(piece.id);
        self.adopt_orphans(piece.id);
        moves.into_iter().for_each(|(id, pose)| self.emit_moved(id, pose));
        Ok(())
    }

    /// What a piece hosts, and what those host in turn, apart from the pieces in `seen`. They are added to it.
    pub(super) fn tenants_of(&self, id: PieceId, seen: &mut IdSet) -> Vec<Piece> {
        let (mut found, mut hosts) = (Vec::new(), vec![id]);
        while let Some(host) = hosts.pop() {
            for &tenant in self.store().hosted_by(host).iter().filter(|&&tenant| seen.insert(tenant)) {
                found.extend(self.get(tenant).cloned());
                hosts.push(tenant);
            }
        }
        found
    }
}

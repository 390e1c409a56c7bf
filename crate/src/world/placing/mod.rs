//! Putting pieces into the world. `check`, `snap` and `place` share one validator.

mod barricade;
mod footing;
mod many;
mod permission;
mod request;
mod snap;
mod structure;

use std::sync::Arc;

pub(super) use footing::Footing;
use glam::Vec3;
pub(super) use request::rotation_from;
pub use request::{Placement, Spawn};
pub use snap::{Snap, SnapOptions};

use super::{Actor, Archetype, Event, Outcome, Party, Piece, PieceId, PlaceRequest, Reason, Refusal, World};
use crate::catalog::Kind;
use crate::grid::{Aabb, Pose, Solid};
use crate::{Error, validate};

/// A request this near to a spot is moved onto it.
const SNAP_DISTANCE: f32 = 0.0505;
/// 1°, and likewise.
const SNAP_ANGLE: f32 = 0.0176;
/// No two structures may have their pivots this close.
const PIVOT_GAP: f32 = 0.1;
/// Bodies that reach into each other by no more than this only touch.
const TOUCH: f32 = 0.03;

/// Where a piece would end up.
#[derive(Clone, Copy, Debug)]
struct Site {
    pose: Pose,
    host: Option<PieceId>,
}

impl World {
    /// Whether a piece could be placed. It runs no hooks.
    pub fn check(&self, placement: &Placement, by: Option<&Actor>) -> Outcome {
        by.map_or(Ok(()), Actor::validate)?;
        self.judge(self.settings().archetype(&placement.item)?, &placement.pose()?, by)?;
        Ok(self.counters().next_id().map(drop)?)
    }

    /// Places a piece by the rules. One within 5 cm and 1° of a spot is moved onto it.
    pub fn place(&mut self, placement: &Placement, by: Option<&Actor>) -> Outcome<PieceId> {
        let (archetype, pose) = (self.settings().archetype(&placement.item)?.clone(), placement.pose()?);
        self.step(by, |world| {
            let (pose, party) = world.ask_to_place(&archetype, pose, by.map(Actor::party).unwrap_or_default(), by)?;
            let site = world.judge(&archetype, &pose, by)?;
            let mut piece = Piece::new(0, archetype, site.pose, Arc::new(party));
            piece.host = site.host;
            world.admit(piece)
        })
    }

    /// The trusted way in. It checks only the bounds, and that a structure's pivot is free, and runs no hooks.
    pub fn spawn(&mut self, spawn: &Spawn) -> Outcome<PieceId> {
        let (archetype, pose) = (self.settings().archetype(&spawn.item)?.clone(), spawn.pose()?);
        let party = Party { owner: spawn.owner.clone(), group: spawn.group.clone() };
        party.validate()?;
        if spawn.health == Some(0) {
            return Err(Error::invalid("health must be at least 1").into());
        }
        self.step(None, |world| {
            world.check_bounds(pose.position)?;
            world.check_pivot(&archetype, pose.position, None)?;
            let mut piece = Piece::new(0, archetype, pose, Arc::new(party));
            piece.health = spawn.health.or(piece.health);
            piece.host = world.state.host_for(&piece);
            world.admit(piece)
        })
    }

    /// Gives a new piece its id, and lets it in.
    fn admit(&mut self, mut piece: Piece) -> Outcome<PieceId> {
        self.check_room()?;
        let id = self.counters().next_id()?;
        self.state_mut().counters.last_id = id;
        (piece.id, piece.active_at) = (id, self.time());
        self.emit(|_| Event::Spawned(piece.clone()));
        self.put(id, Some(piece));
        self.adopt_orphans(id);
        Ok(id)
    }

    /// Gives back the pose and the party that the hooks leave.
    fn ask_to_place(
        &mut self,
        archetype: &Archetype,
        pose: Pose,
        party: Party,
        by: Option<&Actor>,
    ) -> Outcome<(Pose, Party)> {
        if self.hooks.is_empty() {
            return Ok((pose, party));
        }
        let (Pose { position, rotation, .. }, Party { owner, group }) = (pose, party);
        let mut request = PlaceRequest { item: archetype.item.key.clone(), position, rotation, owner, group };
        self.ask(&mut |hooks, world| hooks.place(world, &mut request, by))?;
        let party = Party { owner: request.owner, group: request.group };
        let checked = party.validate().and_then(|()| {
            let position = validate::point("position", request.position)?;
            Ok(Pose { position, rotation: validate::rotation("rotation", request.rotation)?, ..pose })
        });
        Ok((checked.map_err(|error| error.within("after the place hooks"))?, party))
    }

    /// The validator. It names the first refusal that applies.
    fn judge(&self, archetype: &Archetype, request: &Pose, by: Option<&Actor>) -> Result<Site, Refusal> {
        if !self.bounds().grown(1.0).contains(request.position) {
            self.check_bounds(request.position)?;
        }
        if let Some(construct) = archetype.model.construct {
            let spot = self.spot_near(archetype, construct, request);
            let pose = spot.unwrap_or(*request);
            self.check_permission(archetype, &pose, by)?;
            self.check_cell(archetype, &pose)?;
            self.check_attachment(archetype, construct, &pose, spot.is_some())?;
            self.check_pillars(archetype, &pose)?;
            self.check_space(archetype, construct, &pose)?;
            return Ok(Site { pose, host: None });
        }
        let seat = self.seat_near(archetype, request);
        self.check_permission(archetype, seat.as_ref().map_or(request, |seat| &seat.site.pose), by)?;
        let seat = seat.ok_or_else(|| barricade::no_seat(archetype))?;
        self.check_seat(archetype, &seat)?;
        Ok(seat.site)
    }

    /// Refuses a structure whose pivot is at another's.
    pub(super) fn check_pivot(
        &self,
        archetype: &Archetype,
        pivot: Vec3,
        own_id: Option<PieceId>,
    ) -> Result<(), Refusal> {
        let blockers = if archetype.kind == Kind::Structure { self.at_pivot(pivot, own_id) } else { Vec::new() };
        Refusal::if_any(blockers, Reason::Occupied, "Another structure is already here.")
    }

    fn at_pivot(&self, pivot: Vec3, own_id: Option<PieceId>) -> Vec<PieceId> {
        let is_there = |piece: &&Piece| piece.kind() == Kind::Structure && piece.position.distance(pivot) <= PIVOT_GAP;
        let near = self.store().near(Aabb::around(pivot, PIVOT_GAP));
        near.filter(is_there).map(|piece| piece.id).filter(|&id| Some(id) != own_id).collect()
    }

    fn check_above_ground(&self, body: &Solid) -> Result<(), Refusal> {
        let middle_of_top = body.bounds().center().with_y(body.bounds().max.y);
        let shows = |point: Vec3| self.terrain().clearance(point).is_none_or(|height| height > 0.001);
        let is_visible = body.vertices().chain([middle_of_top]).any(shows);
        Refusal::unless(is_visible, Reason::Underground, "This would be completely underground.")
    }

    fn check_obstacles(&self, area: Aabb, is_hit: &dyn Fn(&Solid) -> bool) -> Result<(), Refusal> {
        let is_free = !self.settings().obstacles.near(area).any(is_hit);
        Refusal::unless(is_free, Reason::Obstructed, "The scenery is in the way.")
    }

    /// Refuses if anything is in the way, and names the first such piece.
    fn obstructed_by<'a>(blockers: impl Iterator<Item = &'a Piece>) -> Result<(), Refusal> {
        let blockers: Vec<&Piece> = blockers.collect();
        let Some(first) = blockers.first() else { return Ok(()) };
        let message = format!("{} is in the way.", first.item().label());
        Refusal::if_any(blockers.iter().map(|piece| piece.id).collect(), Reason::Obstructed, &message)
    }
}

//! Who may work where: bounds, reach, zones, claims and access.

use glam::Vec3;

use crate::catalog::Build;
use crate::grid::Pose;
use crate::world::{Actor, Archetype, Piece, Reason, Refusal, World};

const CLAIM_RADIUS: f32 = 32.0;

impl World {
    pub(in crate::world) fn check_permission(
        &self,
        archetype: &Archetype,
        pose: &Pose,
        by: Option<&Actor>,
    ) -> Result<(), Refusal> {
        self.check_bounds(pose.position)?;
        let Some(actor) = by else { return Ok(()) };
        self.check_reach(pose.position, by)?;

        let body = archetype.model.body.placed(pose);
        let is_forbidden = self.zones().iter().any(|zone| zone.no_build && zone.volume.overlaps(&body));
        Refusal::unless(!is_forbidden, Reason::NoBuildZone, "Building is not allowed here.")?;

        let build = archetype.build();
        if build == Some(Build::Charge) || archetype.item.has_flag("bypass_claim") {
            return Ok(());
        }
        let is_claim = build == Some(Build::Claim);
        let reach = 2.0 * CLAIM_RADIUS + body.bounds().size().length();
        let objects = |claim: &&Piece| {
            !actor.has_access(&claim.party)
                && (body.distance(claim.position) < CLAIM_RADIUS
                    || (is_claim && claim.position.distance(pose.position) < 2.0 * CLAIM_RADIUS))
        };
        let claims = self.store().all(self.store().claims.within(pose.position, reach));
        let mut blockers: Vec<_> = claims.filter(objects).map(|claim| claim.id).collect();
        blockers.sort_unstable();
        let message =
            if is_claim { "Somebody else's claim is too near." } else { "Somebody else has claimed this area." };
        Refusal::if_any(blockers, Reason::Claimed, message)
    }

    pub(in crate::world) fn check_bounds(&self, pivot: Vec3) -> Result<(), Refusal> {
        let is_clipped = || self.zones().iter().any(|zone| zone.clip && zone.volume.contains(pivot));
        Refusal::unless(self.bounds().contains(pivot) && !is_clipped(), Reason::OutOfBounds, "This is out of bounds.")
    }

    pub(in crate::world) fn check_reach(&self, point: Vec3, by: Option<&Actor>) -> Result<(), Refusal> {
        Self::check_distance(point, self.rules().reach, by)
    }

    pub(in crate::world) fn check_distance(point: Vec3, reach: f64, by: Option<&Actor>) -> Result<(), Refusal> {
        let position = by.filter(|actor| !actor.editor).and_then(|actor| actor.position);
        let is_near = position.is_none_or(|position| f64::from(position.distance(point)) <= reach);
        Refusal::unless(is_near, Reason::OutOfReach, "This is too far away.")
    }

    pub(in crate::world) fn check_access(piece: &Piece, by: Option<&Actor>) -> Result<(), Refusal> {
        Refusal::unless(by.is_none_or(|actor| actor.has_access(&piece.party)), Reason::NotOwner, "This is not yours.")
    }
}

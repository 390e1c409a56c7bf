//! Who may work where: bounds, reach, zones, claims, access, and how much one owner may have.

use glam::Vec3;

use super::{Actor, Archetype, FineReason, Owner, Piece, Reason, Refusal, State};
use crate::catalog::Build;
use crate::grid::Pose;

const CLAIM_RADIUS: f32 = 32.0;

/// What one actor may do. Without an actor the caller is trusted, and only the bounds apply.
#[derive(Clone, Copy)]
pub(crate) struct Permission<'a> {
    state: &'a State,
    by: Option<&'a Actor>,
}

fn bypasses_claims(archetype: &Archetype) -> bool {
    archetype.build() == Some(Build::Charge) || archetype.item.has_flag("bypass_claim")
}

impl<'a> Permission<'a> {
    pub fn new(state: &'a State, by: Option<&'a Actor>) -> Self {
        Self { state, by }
    }

    /// Whether a piece may be put here.
    pub fn check_place(self, archetype: &Archetype, pose: &Pose) -> Result<(), Refusal> {
        self.check_bounds(pose.position)?;
        let Some(actor) = self.by else { return Ok(()) };
        self.check_reach(pose.position)?;

        let body = archetype.model.body.placed(pose);
        Refusal::unless(
            !self.state.settings.zones.forbid(&body),
            Reason::NoBuildZone,
            "Building is not allowed here.",
        )?;
        if bypasses_claims(archetype) {
            return Ok(());
        }
        let is_claim = archetype.build() == Some(Build::Claim);
        let objects = |claim: &&Piece| {
            let between_pivots = claim.position.distance(pose.position);
            let distance = if self.state.rules().is_vanilla() { between_pivots } else { body.distance(claim.position) };
            !actor.has_access(&claim.party)
                && (distance < CLAIM_RADIUS || (is_claim && between_pivots < 2.0 * CLAIM_RADIUS))
        };
        let claims = self.claims_within(pose.position, 2.0 * CLAIM_RADIUS + body.bounds().size().length());
        let mut blockers: Vec<_> = claims.filter(objects).map(|claim| claim.id).collect();
        blockers.sort_unstable();
        let message =
            if is_claim { "Somebody else's claim is too near." } else { "Somebody else has claimed this area." };
        Refusal::if_any(blockers, Reason::Claimed, message)
    }

    /// Whether a stranger has left this barricade inside the actor's claim. If so, it is not in the actor's way.
    pub fn is_intruder(self, piece: &Piece) -> bool {
        let is_a_stranger = |actor: &&Actor| piece.build().is_some() && !actor.has_access(&piece.party);
        self.by.filter(is_a_stranger).is_some_and(|actor| {
            // A piece may reach out of its claim, so what lies just outside can be in its way too.
            let reach = CLAIM_RADIUS + self.state.rules().grid.edge as f32;
            bypasses_claims(&piece.archetype)
                && self.claims_within(piece.position, reach).any(|it| actor.has_access(&it.party))
        })
    }

    fn claims_within(self, point: Vec3, radius: f32) -> impl Iterator<Item = &'a Piece> {
        let (store, ids) = (&self.state.store, self.state.store.claims.within(point, radius));
        store.work.add(ids.len() as u64);
        store.all(ids)
    }

    /// Whether an owner may have one more piece of this item.
    pub fn check_quota(self, archetype: &Archetype, owner: Option<&Owner>) -> Result<(), Refusal> {
        let Some(owner) = owner.filter(|_| self.by.is_some_and(|actor| !actor.editor)) else { return Ok(()) };
        let (store, rules) = (&self.state.store, &self.state.settings.rule_extras);
        let is_claim = archetype.build() == Some(Build::Claim);
        if rules.max_claims.is_some_and(|most| is_claim && store.claim_parties.count(owner) >= most as usize) {
            return Err(FineReason::TooManyClaims.into());
        }
        if rules.max_pieces.is_some_and(|most| store.parties.count(owner) >= most as usize) {
            return Err(FineReason::TooManyPieces.into());
        }
        Ok(())
    }

    pub fn check_bounds(self, pivot: Vec3) -> Result<(), Refusal> {
        let is_inside = self.state.settings.bounds.contains(pivot) && !self.state.settings.zones.clip(pivot);
        Refusal::unless(is_inside, Reason::OutOfBounds, "This is out of bounds.")
    }

    pub fn check_reach(self, point: Vec3) -> Result<(), Refusal> {
        self.check_distance(point, self.state.rules().reach)
    }

    pub fn check_distance(self, point: Vec3, reach: f64) -> Result<(), Refusal> {
        let position = self.by.filter(|actor| !actor.editor).and_then(|actor| actor.position);
        let is_near = position.is_none_or(|position| f64::from(position.distance(point)) <= reach);
        Refusal::unless(is_near, Reason::OutOfReach, "This is too far away.")
    }

    pub fn has_access(self, piece: &Piece) -> bool {
        self.by.is_none_or(|actor| actor.has_access(&piece.party))
    }

    pub fn check_access(self, piece: &Piece) -> Result<(), Refusal> {
        Refusal::unless(self.has_access(piece), Reason::NotOwner, "This is not yours.")
    }

    /// Access and reach, which most work on a piece needs.
    pub fn check_work_on(self, piece: &Piece) -> Result<(), Refusal> {
        self.check_access(piece)?;
        self.check_reach(piece.position)
    }
}

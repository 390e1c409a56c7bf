//! Who may work where: bounds, reach, zones, claims, access, and how much one owner may have.

use glam::Vec3;

use super::store::PartyIndex;
use super::{Actor, FineReason, Owner, Piece, Reason, Refusal, State, Template};
use crate::catalog::{Build, Kind};
use crate::grid::Pose;

/// What one actor may do. Without an actor the caller is trusted, and only the bounds apply.
#[derive(Clone, Copy)]
pub(crate) struct Permission<'a> {
    state: &'a State,
    by: Option<&'a Actor>,
}

fn bypasses_claims(template: &Template) -> bool {
    template.build() == Some(Build::Charge) || template.item.has_flag("bypass_claim")
}

impl<'a> Permission<'a> {
    pub fn new(state: &'a State, by: Option<&'a Actor>) -> Self {
        Self { state, by }
    }

    /// Whether a piece may be put here.
    pub fn check_place(self, template: &Template, pose: &Pose) -> Result<(), Refusal> {
        self.check_bounds(pose.position)?;
        let Some(actor) = self.by else { return Ok(()) };
        self.check_reach(pose.position)?;

        let body = template.model.body.placed(pose);
        Refusal::unless(
            !self.state.settings.zones.forbid(&body),
            Reason::NoBuildZone,
            "Building is not allowed here.",
        )?;
        if bypasses_claims(template) {
            return Ok(());
        }
        let (own_radius, is_vanilla) = (template.claim_radius(), self.state.rules().is_vanilla());
        let objects = |claim: &&Piece| {
            let (radius, between_pivots) =
                (claim.claim_radius().unwrap_or(0.0), claim.position.distance(pose.position));
            let distance = if is_vanilla { between_pivots } else { body.distance(claim.position) };
            // A guest's own claim would shut its host out.
            !(actor.has_access(&claim.party) || (own_radius.is_none() && self.is_guest_of(claim)))
                && (distance < radius || own_radius.is_some_and(|own| between_pivots < own + radius))
        };
        let body_reach = body.vertices().map(|vertex| vertex.distance(pose.position)).fold(0.0, f32::max);
        let claims = self.claims_around(pose.position, body_reach.max(own_radius.unwrap_or(0.0)));
        let mut blockers: Vec<_> = claims.filter(objects).map(|claim| claim.id).collect();
        blockers.sort_unstable();
        let message = if own_radius.is_some() {
            "Somebody else's claim is too near."
        } else {
            "Somebody else has claimed this area."
        };
        Refusal::if_any(blockers, Reason::Claimed, message)
    }

    /// Whether a stranger has left this barricade inside the actor's claim. If so, it is not in the actor's way.
    pub fn is_intruder(self, piece: &Piece) -> bool {
        let is_a_stranger = |actor: &&Actor| piece.kind() == Kind::Barricade && !actor.has_access(&piece.party);
        self.by.filter(is_a_stranger).is_some_and(|actor| {
            // A piece may reach out of its claim, so what lies just outside can be in its way too.
            let reach = self.state.rules().grid.edge as f32;
            let is_theirs = |claim: &Piece| {
                let radius = claim.claim_radius().unwrap_or(0.0);
                actor.has_access(&claim.party) && claim.position.distance(piece.position) < radius + reach
            };
            bypasses_claims(&piece.template) && self.claims_around(piece.position, reach).any(is_theirs)
        })
    }

    /// At least the claims that come within `reach` of a point.
    fn claims_around(self, point: Vec3, reach: f32) -> impl Iterator<Item = &'a Piece> {
        let (store, ids) =
            (&self.state.store, self.state.store.claims.within(point, self.state.store.widest_claim + reach));
        store.work.add(ids.len() as u64);
        store.all(ids)
    }

    /// Whether an owner may have one more piece of this item.
    pub fn check_quota(self, template: &Template, owner: Option<&Owner>) -> Result<(), Refusal> {
        self.check_claim_quota(owner.filter(|_| template.claim_radius().is_some()))?;
        let most = self.state.settings.rule_extras.max_pieces;
        self.check_count(&self.state.store.parties, owner, most, FineReason::TooManyPieces)
    }

    /// Whether an owner may have one more claim.
    pub fn check_claim_quota(self, owner: Option<&Owner>) -> Result<(), Refusal> {
        let most = self.state.settings.rule_extras.max_claims;
        self.check_count(&self.state.store.claim_parties, owner, most, FineReason::TooManyClaims)
    }

    fn check_count(
        self,
        of: &PartyIndex,
        owner: Option<&Owner>,
        most: Option<u32>,
        why: FineReason,
    ) -> Result<(), Refusal> {
        let limited = owner.zip(most).filter(|_| self.by.is_some_and(|actor| !actor.editor));
        if limited.is_some_and(|(owner, most)| of.count(owner) >= most as usize) { Err(why.into()) } else { Ok(()) }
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

    pub fn is_guest_of(self, piece: &Piece) -> bool {
        self.by.is_some_and(|actor| piece.extras().has_guest(actor))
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

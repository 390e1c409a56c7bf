use glam::Vec3;

use super::Placement;
use super::barricade::{Barricades, no_spot};
use super::kit::KitStructure;
use super::spot::{Spot, SpotKind, Surroundings};
use super::structure::Structures;
use crate::catalog::Kind;
use crate::grid::Pose;
use crate::world::permission::Permission;
use crate::world::stability::Trial;
use crate::world::{Actor, FineReason, Outcome, PieceId, Reason, Refusal, State, Template, ground};

/// Says where a piece would end up, or names the first refusal that applies. It changes nothing.
#[derive(Clone, Copy)]
pub(crate) struct Validator<'a> {
    state: &'a State,
    by: Option<&'a Actor>,
    permission: Permission<'a>,
    pub(super) structures: Structures<'a>,
    pub(super) barricades: Barricades<'a>,
}

impl<'a> Validator<'a> {
    pub fn new(state: &'a State, by: Option<&'a Actor>) -> Self {
        let permission = Permission::new(state, by);
        let around = Surroundings { state, builder: permission };
        Self { state, by, permission, structures: Structures(around), barricades: Barricades(around) }
    }

    /// One that doesn't ask whether the actor may build there, only whether the piece fits.
    pub(super) fn without_permission(self) -> Self {
        Self { permission: Permission::new(self.state, None), ..self }
    }

    /// What placing would say, hooks aside.
    pub fn check(self, placement: &Placement) -> Outcome {
        let template = self.state.settings.template(&placement.item)?;
        self.spot_for(template, &placement.pose()?)?;
        self.permission.check_quota(template, self.by.map(Actor::owner).as_ref())?;
        Ok(self.state.counters.next_id().map(drop)?)
    }

    /// The spot that a request is moved onto, if all the rules allow it.
    pub(in crate::world) fn spot_for(self, template: &Template, request: &Pose) -> Result<Spot, Refusal> {
        let spot = self.fitting_spot(template, request)?;
        let stability = self.stability_of(template, &spot.pose, matches!(spot.kind, SpotKind::Unjoined));
        if stability.is_none_or(|(_, is_enough)| is_enough) { Ok(spot) } else { Err(FineReason::Unstable.into()) }
    }

    /// Where a request would end up, whatever the rules say of that.
    pub fn pose_for(self, template: &Template, request: &Pose) -> Pose {
        let spot = match (template.model.construct, self.kit(template)) {
            _ if !self.state.settings.bounds.grown(1.0).contains(request.position) => None,
            (Some(construct), _) => self.structures.spot_near(template, construct, request),
            (_, Some(kit)) => Some(kit.spot_near(request, &kit.targets_near(&request.levelled())).pose),
            _ => self.barricades.spot_near(template, request).map(|spot| spot.pose),
        };
        spot.unwrap_or(*request)
    }

    /// The stability that a placement would have, if the rules have that and it is a structure.
    pub fn stability_at(self, template: &Template, request: &Pose) -> Option<f64> {
        self.state.settings.rule_extras.stability.as_ref()?;
        let pose = self.pose_for(template, request);
        self.stability_of(template, &pose, self.is_unjoined(template, &pose)).map(|(stability, _)| stability)
    }

    fn stability_of(self, template: &Template, pose: &Pose, is_unjoined: bool) -> Option<(f64, bool)> {
        let trial = Trial::of(self.state).filter(|_| !template.geometry.corners.is_empty())?;
        Some(trial.ghost(template, pose, ground::would_be_on_ground(&self.state.settings, template, pose, is_unjoined)))
    }

    /// Every rule but stability.
    pub(super) fn fitting_spot(self, template: &Template, request: &Pose) -> Result<Spot, Refusal> {
        if !self.state.settings.bounds.grown(1.0).contains(request.position) {
            self.permission.check_bounds(request.position)?;
        }
        if let Some(construct) = template.model.construct {
            let spot = self.structures.spot_near(template, construct, request);
            let pose = spot.unwrap_or(*request);
            self.permission.check_place(template, &pose)?;
            self.structures.check_cell(template, &pose)?;
            self.structures.check_attachment(template, construct, &pose, spot.is_some())?;
            self.structures.check_pillars(template, &pose)?;
            self.structures.check_space(template, construct, &pose)?;
            return Ok(Spot::on_grid(pose));
        }
        if let Some(kit) = self.kit(template) {
            let targets = kit.targets_near(&request.levelled());
            let spot = kit.spot_near(request, &targets);
            self.permission.check_place(template, &spot.pose)?;
            return kit.check_spot(&spot, &targets).map(|()| spot);
        }
        let spot = self.barricades.spot_near(template, request);
        self.permission.check_place(template, spot.as_ref().map_or(request, |spot| &spot.pose))?;
        let spot = spot.ok_or_else(|| no_spot(template))?;
        self.barricades.check_spot(template, &spot).map(|()| spot)
    }

    pub(super) fn kit<'b>(self, template: &'b Template) -> Option<KitStructure<'b>>
    where
        'a: 'b,
    {
        KitStructure::new(self.structures.0, template)
    }

    /// Whether a structure that can stand on the ground meets none of its joins here.
    pub(super) fn is_unjoined(self, template: &Template, pose: &Pose) -> bool {
        let kit = self.kit(template).filter(|kit| kit.joins.ground.is_some());
        kit.is_some_and(|kit| !kit.is_joined(pose, &kit.targets_near(pose)))
    }

    /// The rules for a spot that is known to exist, but for those about pillars and actors.
    pub(super) fn check_is_free(self, template: &Template, spot: &Spot) -> Result<(), Refusal> {
        self.permission.check_bounds(spot.pose.position)?;
        let Some(construct) = template.model.construct else { return self.barricades.check_spot(template, spot) };
        self.structures.check_cell(template, &spot.pose)?;
        self.structures.check_attachment(template, construct, &spot.pose, true)?;
        self.structures.check_space(template, construct, &spot.pose)
    }

    /// Refuses a structure of the housing grid whose pivot is at another's.
    pub fn check_pivot(self, template: &Template, pivot: Vec3, own_id: Option<PieceId>) -> Result<(), Refusal> {
        let has_rule = template.kind == Kind::Structure && !template.has_joins();
        let mut blockers = if has_rule { self.structures.at_pivot(pivot) } else { Vec::new() };
        blockers.retain(|&id| Some(id) != own_id);
        Refusal::if_any(blockers, Reason::Occupied, "Another structure is already here.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::samples::{floor, piece, state_of};

    fn reason(state: &State, item: &str, position: [f32; 3]) -> Option<Reason> {
        Validator::new(state, None).check(&Placement::new(item, position.into(), 0.0)).err()?.reason()
    }

    #[test]
    fn each_fault_has_its_own_reason() {
        let state = state_of([floor(0.0), piece("pillar_maple", Vec3::new(3.0, 2.125, 3.0))]);
        assert_eq!(reason(&state, "floor_maple", [6.0, 0.0, 0.0]), None);
        assert_eq!(reason(&state, "floor_maple", [0.0, 0.0, 0.0]), Some(Reason::Occupied));
        assert_eq!(reason(&state, "floor_maple", [2.0, 0.0, 0.0]), Some(Reason::Obstructed));
        assert_eq!(reason(&state, "floor_maple", [60.0, 30.0, 0.0]), Some(Reason::NoGround));
        assert_eq!(reason(&state, "wall_maple", [0.0, 2.125, 3.0]), Some(Reason::MissingPillar));
        assert_eq!(reason(&state, "wall_maple", [0.0, 20.0, 3.0]), Some(Reason::NoSupport));
    }

    #[test]
    fn a_request_is_moved_onto_the_spot_that_it_nearly_has() {
        let state = state_of([floor(0.0)]);
        let request = Pose::new(Vec3::new(6.03, 0.02, 0.0), Default::default());
        let spot = Validator::new(&state, None).spot_for(&floor(0.0).template, &request).unwrap();
        assert_eq!(spot.pose.position, Vec3::X * 6.0);
    }
}

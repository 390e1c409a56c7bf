//! What the rules for structures and for barricades have in common.

use glam::Vec3;

use crate::catalog::Kind;
use crate::grid::{Aabb, Plane, Pose, SlotFrame, Solid};
use crate::world::ground::TOUCH;
use crate::world::permission::Permission;
use crate::world::{Overlap, Piece, PieceId, Reason, Refusal, State, Template};

/// A request this near to a spot is moved onto it.
pub const SNAP_DISTANCE: f32 = 0.0505;
/// 1°, and likewise.
pub const SNAP_ANGLE: f32 = 0.0176;
/// A stock barricade's true shape is not known, so its stand-in gets the benefit of the doubt.
const STAND_IN_SLACK: f32 = 0.1;

/// A place where a piece can go, which may be taken.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub pose: Pose,
    /// The piece whose slot or surface it is.
    pub host: Option<PieceId>,
    pub kind: SpotKind,
}

#[derive(Clone, Copy, Debug)]
pub enum SpotKind {
    Grid,
    /// On the ground, with no join met.
    Unjoined,
    Slot(SlotFrame),
    Surface(Plane),
}

impl Spot {
    pub fn on_grid(pose: Pose) -> Self {
        Self { pose, host: None, kind: SpotKind::Grid }
    }

    /// Puts a piece here.
    pub fn give_to(&self, piece: &mut Piece) {
        piece.set_pose(self.pose);
        piece.forget_undermining();
        piece.set_unjoined(matches!(self.kind, SpotKind::Unjoined));
        piece.host = self.host;
    }
}

/// What can be in the way of one builder.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub state: &'a State,
    pub builder: Permission<'a>,
}

impl<'a> Surroundings<'a> {
    pub fn check_above_ground(self, body: &Solid) -> Result<(), Refusal> {
        let middle_of_top = body.bounds().center().with_y(body.bounds().max.y);
        let shows = |point: Vec3| self.state.terrain().clearance(point).is_none_or(|height| height > 0.001);
        let is_visible = body.vertices().chain([middle_of_top]).any(shows);
        Refusal::unless(is_visible, Reason::Underground, "This would be completely underground.")
    }

    pub fn check_obstacles(self, area: Aabb, is_hit: &dyn Fn(&Solid) -> bool) -> Result<(), Refusal> {
        let is_free = !self.state.settings.obstacles.near(area).any(is_hit);
        Refusal::unless(is_free, Reason::Obstructed, "The scenery is in the way.")
    }

    /// Refuses a structure that is in other pieces or, unless it stands on the ground, in an obstacle.
    pub fn check_space(self, template: &Template, pose: &Pose, may_sink: bool) -> Result<(), Refusal> {
        let (model, is_free) = (&template.model, self.state.settings.rule_extras.overlap == Some(Overlap::Free));
        let (body, core, corners) = (model.body.placed(pose), model.core.placed(pose), model.corners.placed(pose));
        self.check_above_ground(&body)?;
        let is_hit =
            |theirs: &Solid, depth: f32| model.solids.iter().any(|ours| ours.placed(pose).overlaps(theirs, depth));
        let is_in_the_way = |other: &Piece| match other.kind() {
            Kind::Barricade => other.shut_solids().any(|theirs| is_hit(&theirs, STAND_IN_SLACK)),
            Kind::Structure if template.geometry.has_form || other.template.geometry.has_form => {
                !is_free && interiors_meet(template, pose, other) == Some(true)
            }
            Kind::Structure if other.corners().meets(&corners) => {
                other.model().core.placed(&other.pose()).overlaps(&core, TOUCH)
            }
            Kind::Structure => other.model().body.placed(&other.pose()).overlaps(&body, TOUCH),
        };
        self.check_pieces(body.bounds(), is_in_the_way)?;
        let is_in = |obstacle: &Solid| {
            obstacle.overlaps(&body, TOUCH) && (!template.geometry.has_form || is_hit(obstacle, TOUCH))
        };
        self.check_obstacles(body.bounds(), &|obstacle| !may_sink && is_in(obstacle))
    }

    /// Refuses if any piece in an area is in the way, and names the first.
    pub fn check_pieces(self, area: Aabb, is_in_the_way: impl Fn(&Piece) -> bool) -> Result<(), Refusal> {
        let near = self.state.store.near(area);
        let blockers: Vec<&Piece> =
            near.filter(|piece| is_in_the_way(piece) && !self.builder.is_intruder(piece)).collect();
        let Some(first) = blockers.first() else { return Ok(()) };
        let message = format!("{} is in the way.", first.item().label());
        Refusal::if_any(blockers.iter().map(|piece| piece.id).collect(), Reason::Obstructed, &message)
    }
}

/// `None` if the two are apart. Otherwise whether their solids meet, and not only the boxes around them.
pub fn interiors_meet(template: &Template, pose: &Pose, other: &Piece) -> Option<bool> {
    template.geometry.interior.as_ref()?.meets(pose, other.template.geometry.interior.as_ref()?, &other.pose())
}

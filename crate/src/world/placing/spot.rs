//! What the rules for structures and for barricades have in common.

use glam::Vec3;

use crate::grid::{Aabb, Plane, Pose, SlotFrame, Solid};
use crate::world::permission::Permission;
use crate::world::{Piece, PieceId, Reason, Refusal, State};

/// A request this near to a spot is moved onto it.
pub const SNAP_DISTANCE: f32 = 0.0505;
/// 1°, and likewise.
pub const SNAP_ANGLE: f32 = 0.0176;
/// Bodies that reach into each other by no more than this only touch.
pub const TOUCH: f32 = 0.03;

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
    Slot(SlotFrame),
    Surface(Plane),
}

impl Spot {
    pub fn on_grid(pose: Pose) -> Self {
        Self { pose, host: None, kind: SpotKind::Grid }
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

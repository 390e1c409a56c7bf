//! The rules for structures.

use std::f64::consts::FRAC_PI_2;

use glam::Vec3;

use super::spot::{SNAP_ANGLE, SNAP_DISTANCE, Surroundings};
use crate::catalog::{Cell, Construct, Kind, Shape};
use crate::grid::{Aabb, Attachment, Corner, Pose, same_corner, upright, yaw_of};
use crate::world::permission::Permission;
use crate::world::{Archetype, Piece, PieceId, Preset, Reason, Refusal, State, Template, ground};

/// No two structures of the housing grid may have their pivots this close.
const PIVOT_GAP: f32 = 0.1;

/// Finds and checks spots on the housing grid.
#[derive(Clone, Copy)]
pub(in crate::world) struct Structures<'a>(pub(super) Surroundings<'a>);

impl<'a> Structures<'a> {
    pub fn new(state: &'a State) -> Self {
        Self(Surroundings { state, builder: Permission::new(state, None) })
    }

    /// The structures whose pivot is too near to this one.
    pub(super) fn at_pivot(&self, pivot: Vec3) -> Vec<PieceId> {
        let is_there = |piece: &&Piece| {
            piece.kind() == Kind::Structure
                && !piece.template.has_joins()
                && piece.position.distance(pivot) <= PIVOT_GAP
        };
        self.0.state.store.near(Aabb::around(pivot, PIVOT_GAP)).filter(is_there).map(|piece| piece.id).collect()
    }

    /// The corners or edges that a structure gives a newcomer to attach to.
    pub(super) fn attachments(&self, piece: &Piece, newcomer: Construct, found: &mut dyn FnMut(Attachment)) {
        let Some(construct) = piece.construct() else {
            let corners =
                piece.template.geometry.corners.iter().filter(|it| it.kind == Corner::GRID && piece.is_on_grid());
            let corners: Vec<Vec3> = corners.map(|corner| corner.at).collect();
            return Attachment::of_form(&corners, &piece.pose(), newcomer, self.0.state.rules().grid, found);
        };
        let (grid, is_roof) = (self.0.state.rules().grid, newcomer.cell() == Cell::Face && !newcomer.is_floor());
        if !(is_roof && construct == Construct::Rampart) {
            let slopes =
                construct == Construct::Roof && matches!(piece.item().shape, Some(Shape::Stairs | Shape::Ramp));
            // Between two pillars a wall is not in mid-air, and real bases have such walls.
            let is_flanked = || piece.corners()[2..].iter().all(|&end| self.has_column(end, newcomer));
            let slopes = slopes && !(newcomer.cell() == Cell::Edge && is_flanked());
            Attachment::all(construct, slopes, &piece.pose(), newcomer, grid, &mut *found);
        }
        if construct == Construct::Pillar && newcomer.cell() != Cell::Corner {
            let at_foot = self.0.state.store.at_corner(Corner::of_grid(piece.corners()[0]));
            for rampart in at_foot.filter(|other| other.construct() == Some(Construct::Rampart)) {
                if rampart.corners().iter().all(|&foot| self.has_column(foot, Construct::Wall)) {
                    found(Attachment::above_rampart(&rampart.pose(), grid));
                }
            }
        }
    }

    /// The spot that a request is within 5 cm and 1° of, taken or not. A floor makes its own where there is none.
    pub(super) fn spot_near(&self, archetype: &Archetype, construct: Construct, request: &Pose) -> Option<Pose> {
        let (grid, yaw) = (self.0.state.rules().grid, yaw_of(request.rotation));
        let level = request.levelled();
        if !level.is_turned_like(request, SNAP_ANGLE) {
            return None;
        }
        let mut nearest: Option<(f32, Pose)> = None;
        let mut consider = |mut spot: Pose| {
            let distance = spot.position.distance(request.position);
            let mut fits = spot.is_turned_like(&level, SNAP_ANGLE);
            if construct.cell() == Cell::Corner && !fits {
                // One pillar serves walls at any angle, so it may face any way.
                (spot.rotation, fits) = (level.rotation, true);
            }
            if fits && distance <= SNAP_DISTANCE && nearest.is_none_or(|(best, _)| distance < best) {
                nearest = Some((distance, spot));
            }
        };
        let (edge, corners) = (grid.edge as f32, archetype.model.corners.placed(&level));
        let neighbours = self.0.state.store.near_corners(&corners, 2.0 * SNAP_DISTANCE + edge * SNAP_ANGLE);
        let pivot_range = edge.max(grid.storey as f32) / 2.0 + 2.0 * SNAP_DISTANCE;
        for piece in neighbours {
            self.attachments(piece, construct, &mut |attachment| {
                // A triangle's pivot is further than that from two of its edges.
                if construct.is_triangle() || attachment.point().distance(request.position) <= pivot_range {
                    attachment.spots(construct, grid, |spot| {
                        if spot.middle().distance(request.position) < edge / 4.0 {
                            consider(spot.facing(yaw));
                        }
                    });
                }
            });
        }
        if construct.is_floor() && self.0.state.rules().preset == Preset::Lattice {
            consider(self.first_floor(request.position, yaw));
        }
        nearest.map(|(_, spot)| spot).or(construct.is_floor().then_some(level))
    }

    /// Where a floor goes that shares no edge.
    pub(super) fn first_floor(&self, position: Vec3, yaw: f64) -> Pose {
        if self.0.state.rules().preset != Preset::Lattice {
            return Pose::new(position, upright(yaw));
        }
        Pose::new(
            self.0.state.rules().grid.nearest_lattice_point(position),
            upright((yaw / FRAC_PI_2).round() * FRAC_PI_2),
        )
    }

    pub(super) fn check_cell(&self, archetype: &Archetype, pose: &Pose) -> Result<(), Refusal> {
        let model = &archetype.model;
        let (corners, count) = (model.corners.placed(&pose.levelled()), model.cell_corners());
        let cell = model.construct.map(Construct::cell);
        let fills_it = |other: &&Piece| {
            other.construct().map(Construct::cell) == cell
                && other.model().cell_corners() == count
                && other.corners()[..count]
                    .iter()
                    .all(|&theirs| corners[..count].iter().any(|&it| same_corner(it, theirs)))
        };
        let mut blockers: Vec<_> =
            self.0.state.store.at_corner(Corner::of_grid(corners[0])).filter(fills_it).map(|piece| piece.id).collect();
        let message = match cell.filter(|_| !blockers.is_empty()) {
            Some(Cell::Face) => "There is already a floor or roof here.",
            Some(Cell::Edge) => "There is already a wall or rampart on this edge.",
            Some(Cell::Corner) => "There is already a pillar or post on this corner.",
            None => "Another structure is already here.",
        };
        blockers.extend(self.at_pivot(pose.position));
        blockers.sort_unstable();
        blockers.dedup();
        Refusal::if_any(blockers, Reason::Occupied, message)
    }

    pub(super) fn check_attachment(
        &self,
        archetype: &Archetype,
        construct: Construct,
        pose: &Pose,
        has_spot: bool,
    ) -> Result<(), Refusal> {
        if self.0.state.rules().preset == Preset::Lattice {
            let corners = archetype.model.corners.placed(&pose.levelled());
            let is_aligned =
                corners.iter().all(|&at| same_corner(at, self.0.state.rules().grid.nearest_lattice_point(at)));
            Refusal::unless(is_aligned, Reason::Misaligned, "This doesn't line up with the grid.")?;
        }
        let message = match construct.cell() {
            Cell::Face if construct.is_floor() => "A floor must be level.",
            Cell::Face => "A roof needs the edge of a floor, roof or wall to attach to.",
            Cell::Edge => "This needs the edge of a floor, roof or wall to attach to.",
            Cell::Corner => "This needs a corner to stand on.",
        };
        Refusal::unless(has_spot, Reason::NoSupport, message)
    }

    pub(super) fn check_pillars(&self, archetype: &Archetype, pose: &Pose) -> Result<(), Refusal> {
        let is_wall = archetype.model.construct == Some(Construct::Wall);
        let message = if is_wall {
            "A wall needs a pillar at both ends."
        } else {
            "A rampart needs a pillar or post at both ends."
        };
        Refusal::unless(self.ends_without_pillars(archetype, pose).is_empty(), Reason::MissingPillar, message)
    }

    /// The foot of each end of a wall or rampart that lacks the pillar it needs.
    pub fn ends_without_pillars(&self, archetype: &Archetype, pose: &Pose) -> Vec<Vec3> {
        let needs_pillars =
            |construct: &Construct| construct.cell() == Cell::Edge && archetype.item.requires_pillars != Some(false);
        let Some(construct) = archetype.model.construct.filter(needs_pillars) else { return Vec::new() };
        let corners = archetype.model.corners.placed(&pose.levelled());
        corners[..2].iter().copied().filter(|&foot| !self.has_column(foot, construct)).collect()
    }

    /// Whether a pillar stands on a corner. For a rampart, a post will do.
    fn has_column(&self, foot: Vec3, held: Construct) -> bool {
        self.0.state.store.at_corner(Corner::of_grid(foot)).any(|piece| {
            let serves = piece.construct() == Some(Construct::Pillar)
                || (piece.construct() == Some(Construct::Post) && held == Construct::Rampart);
            serves && same_corner(piece.corners()[0], foot)
        })
    }

    pub(super) fn check_space(&self, template: &Template, construct: Construct, pose: &Pose) -> Result<(), Refusal> {
        let has_ground = !construct.is_floor() || ground::floor_reaches(&self.0.state.settings, template, pose);
        Refusal::unless(has_ground, Reason::NoGround, "This is too high above the ground.")?;
        self.0.check_space(template, pose, construct.is_floor())
    }
}

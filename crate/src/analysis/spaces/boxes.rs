//! Spaces and passages of a sampled base: its points of air, merged into boxes, and the lines between those.

use glam::{IVec3, Vec3};

use super::lattice::Lattice;
use super::sampled::{Cell, SIDES, Sampled, points_in};
use super::{Layout, OUTSIDE, Passage, Space, SpaceId, is_buried};
use crate::Error;
use crate::catalog::SlotKind;
use crate::grid::{Aabb, Pose, Solid, upright};
use crate::sorting::sorted_by;
use crate::world::{Piece, World};

/// No passage leads through more metres of solid.
const THICKEST: f32 = 6.0;
/// How far the line through a slot reaches on each side.
const DEPTH: f32 = 0.6;

impl Layout {
    pub(super) fn add_sampled(&mut self, world: &World, base: &[&Piece]) -> Result<(), Error> {
        let (mut sampled, air) = Sampled::new(world, Lattice::of(world, base)?)?;
        let mut boxes = Vec::new();
        for low in air {
            if sampled.cells[&low] == Cell::Free {
                let (high, space) = (sampled.grow(low), self.spaces.len());
                sampled.cells.extend(points_in(low, high).map(|at| (at, Cell::In(space as u32))));
                let solid = Solid::cuboid(low.as_vec3() - 0.5, high.as_vec3() + 0.5).placed(&sampled.lattice.frame);
                self.push_space(Space { solid: Some(solid), is_sampled: true, ..Space::default() })?;
                boxes.push((space, low, high));
            }
        }
        for (space, low, high) in boxes {
            for (axis, way) in SIDES {
                let (mut from, mut to) = (low, high);
                (from[axis], to[axis]) = if way > 0 { (high[axis], high[axis]) } else { (low[axis], low[axis]) };
                self.connect_side(world, &sampled, space, points_in(from, to), (axis, way));
            }
        }
        base.iter().for_each(|piece| self.connect_slots(world, &sampled, piece));
        self.sampled_index.insert(self.sampled.len() as u32, sampled.lattice.bounds);
        self.sampled.push(sampled);
        Ok(())
    }

    /// Makes one passage of all the lines through a side that lead to the same space through the same pieces.
    fn connect_side(
        &mut self,
        world: &World,
        sampled: &Sampled,
        space: SpaceId,
        side: impl Iterator<Item = IVec3>,
        (axis, way): (usize, i32),
    ) {
        let mut lines = Vec::new();
        for from in side {
            let to = |steps: i32| from + IVec3::AXES[axis] * steps;
            let mut steps = (1..=(THICKEST / sampled.lattice.pitch) as i32).map(|count| count * way);
            let Some(steps) = steps.find(|&steps| sampled.cells.get(&to(steps)) != Some(&Cell::Filled)) else {
                continue;
            };
            // Between two boxes, the line is found from both ends.
            if let Some(beyond) = sampled.space_at(world, to(steps)).filter(|&beyond| beyond == OUTSIDE || way > 0) {
                lines.push((beyond, sampled.blockers(from, axis, steps), [from, to(steps)]));
            }
        }
        let lines = sorted_by(lines, |a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        for alike in lines.chunk_by(|a, b| (a.0, &a.1) == (b.0, &b.1)) {
            let middle = Aabb::of(alike.iter().map(|line| line.2[0].as_vec3())).center();
            let off_middle = |ends: &[IVec3; 2]| ends[0].as_vec3().distance_squared(middle);
            let ends = alike.iter().map(|line| line.2).min_by(|a, b| off_middle(a).total_cmp(&off_middle(b)));
            let (ends, (beyond, blockers, _)) =
                (ends.unwrap_or_default().map(|at| sampled.lattice.point(at)), &alike[0]);
            self.push_passage(Passage {
                spaces: [space, *beyond],
                ends,
                blockers: blockers.clone(),
                size: alike.len(),
            });
        }
    }

    /// A small window can lie between the lines, so each slot gets one of its own.
    fn connect_slots(&mut self, world: &World, sampled: &Sampled, piece: &Piece) {
        for slot in piece.openings().map(|slot| slot.frame).filter(|slot| slot.kind != SlotKind::Climb) {
            let through = if slot.kind == SlotKind::Hatch { Vec3::Y } else { Vec3::Z } * DEPTH;
            let mut ends = [through, -through].map(|end| Pose::new(slot.center, upright(slot.yaw)).point(end));
            if sampled.locate(ends[0]) == OUTSIDE {
                ends.reverse();
            }
            let (spaces, blockers) = (ends.map(|end| sampled.locate(end)), sampled.lattice.between(ends[0], ends[1]));
            let is_alike = |&known: &usize| {
                let known = &self.passages[known];
                known.other(spaces[0]) == spaces[1]
                    && known.blockers == blockers
                    && known.middle().distance(slot.center) < slot.opening.max_element()
            };
            if spaces[0] != spaces[1]
                && !ends.iter().any(|&end| is_buried(world, end))
                && !self.spaces[spaces[0]].passages.iter().any(is_alike)
            {
                self.push_passage(Passage { spaces, ends, blockers, size: 1 });
            }
        }
    }
}

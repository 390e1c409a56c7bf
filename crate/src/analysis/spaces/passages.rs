//! Trying short lines through each face of a space, and noting what stands in them.

use glam::Vec3;

use super::columns::Storey;
use super::{CRAWL, Layout, OUTSIDE, Passage, is_barrier, is_buried};
use crate::catalog::{Kind, SlotKind};
use crate::grid::{Aabb, Ray, SLOT_TOLERANCE, SlotFrame};
use crate::world::links::Links;
use crate::world::{Piece, PieceId, World};

/// Where a side is tried, as shares of an edge from its middle: through the middle of a door, gate or window; through
/// each half of one, which stairs can part; and through the wall on each side of it.
const LANES: [f32; 5] = [0.0, -1.0 / 6.0, 1.0 / 6.0, -2.3 / 6.0, 2.3 / 6.0];
/// How far a line reaches on each side of a face: past a wall or a roof, and not into the next.
const DEPTH: f32 = 0.4;

impl Layout {
    pub(super) fn connect(&mut self, world: &World, storey: &Storey) {
        let height = world.rules().grid.storey as f32;
        let (middle, up) = (storey.middle(storey.top), Vec3::Y * DEPTH);
        for (side, &from) in storey.corners.iter().enumerate() {
            let to = storey.corners[(side + 1) % storey.corners.len()];
            let center = from.midpoint(to).with_y(storey.top);
            let across = (center - middle).normalize_or_zero() * DEPTH;
            let line = |share: f32| {
                let at = center + (to - from) * share;
                let ground = world.state().terrain().height(at.x, at.z).unwrap_or(f32::MIN);
                let foot = ground.max(storey.bottom).max(storey.top - height);
                let at = at.with_y(storey.top.midpoint(foot));
                (storey.top - foot >= 0.99 * CRAWL.min(height)).then_some([at - across, at + across])
            };
            self.try_lines(world, &LANES.into_iter().filter_map(line).collect::<Vec<_>>());
        }
        // Through a hatch, and through the roof beside it.
        let beside = middle.lerp(storey.corners[0].midpoint(storey.corners[1]).with_y(storey.top), 0.8);
        self.try_lines(world, &[[middle - up, middle + up], [beside - up, beside + up]]);
        if storey.is_sloped {
            let halfway = storey.middle(storey.top - height / 2.0);
            self.try_lines(world, &[[halfway - 2.0 * up, halfway + 2.0 * up]]);
        }
    }

    /// Makes a passage of each line through one face, unless an earlier one is at least as easy.
    fn try_lines(&mut self, world: &World, lines: &[[Vec3; 2]]) {
        if lines.is_empty() {
            return;
        }
        let area = Aabb::of(lines.iter().flatten().copied());
        let (nearby, first) = (self.index.meeting(area), self.passages.len());
        let barriers: Vec<&Piece> = world.state().store.some_near(area).filter(|piece| is_barrier(piece)).collect();
        for &ends in lines {
            let spaces = ends.map(|end| self.locate_among(&nearby, end));
            if spaces[0] == spaces[1] || spaces[0] == OUTSIDE || ends.iter().any(|&end| is_buried(world, end)) {
                continue;
            }
            let has_rival = |blockers: &[PieceId]| {
                // A space has several faces to the outside, and each of them counts.
                let rivals = self.spaces[spaces[0]].passages.iter().filter(|&&it| spaces[1] != OUTSIDE || it >= first);
                let mut rivals = rivals.map(|&it| &self.passages[it]).filter(|it| it.other(spaces[0]) == spaces[1]);
                rivals.any(|rival| rival.blockers.iter().all(|id| blockers.contains(id)))
            };
            if has_rival(&[]) {
                continue;
            }
            let blockers = blockers_of(world, &barriers, ends);
            if !has_rival(&blockers) {
                self.push_passage(Passage { spaces, ends, blockers, size: 1 });
            }
        }
    }
}

fn blockers_of(world: &World, barriers: &[&Piece], [from, to]: [Vec3; 2]) -> Vec<PieceId> {
    let ray = Ray { origin: from, direction: to - from };
    let mut blockers = Vec::new();
    for piece in barriers {
        // The model is that of a door which is shut.
        let local = piece.pose().local_ray(&ray);
        if piece.model().solids.iter().any(|it| it.entry(&local, 1.0, 0.0).is_some() || it.contains(local.origin, 0.0))
        {
            blockers.push(piece.id);
        }
        for slot in piece.openings().filter(|slot| is_in_opening(&slot.frame, from.midpoint(to))) {
            // One plank is enough to close a window, and an unknown barricade in a slot is taken for its door.
            let near = world.state().store.some_near(Aabb::around(slot.frame.center, SLOT_TOLERANCE));
            let unknown = near.filter(|it| {
                it.kind() == Kind::Barricade
                    && it.build().is_none()
                    && !it.template.is_known()
                    && it.position.distance(slot.frame.center) <= SLOT_TOLERANCE
            });
            blockers
                .extend(Links::brief(&world.state().store).in_slot(&slot).into_iter().chain(unknown).map(|it| it.id));
        }
    }
    blockers.sort_unstable();
    blockers.dedup();
    blockers
}

fn is_in_opening(slot: &SlotFrame, point: Vec3) -> bool {
    match slot.kind {
        SlotKind::Climb => false,
        SlotKind::Hatch => slot.center.distance(point) <= slot.opening.x / 2.0,
        _ => slot.frames(point, DEPTH),
    }
}

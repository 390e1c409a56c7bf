//! A second opinion on what can be reached, which shares nothing with the analysis: a ball rolls through voxels.

use glam::Vec3;

use super::site::{STOREY, Site};
use crate::catalog::Build;
use crate::grid::Aabb;
use crate::world::World;

const STEP: f32 = 0.25;
/// Too fat for the slit that a missing pillar leaves.
const BALL: f32 = 0.3;

/// Whether the ball gets from the sky to a point of a world that was built on this site.
pub fn ball_reaches(site: &Site, world: &World, point: Vec3) -> bool {
    let pivots = Aabb::of(site.world.pieces().map(|piece| site.frame.local_point(piece.position))).grown(STOREY);
    let area = Aabb { min: pivots.min.with_y(BALL - site.frame.position.y), ..pivots };
    let voxel = |local: Vec3| ((local - area.min) / STEP).round();
    let size = voxel(area.max) + 1.0;
    let place = |at: Vec3| ((at.x * size.y + at.y) * size.z + at.z) as usize;

    let mut is_taken = vec![false; size.element_product() as usize];
    let stops_it = |build: Build| build.slot().is_some() && build != Build::Ladder;
    for solid in world.pieces().filter(|piece| piece.build().is_none_or(stops_it)).flat_map(|piece| piece.solids()) {
        let bounds = Aabb::of(solid.vertices().map(|vertex| site.frame.local_point(vertex))).grown(BALL);
        let (low, high) = (voxel(bounds.min).max(Vec3::ZERO), voxel(bounds.max).min(size - 1.0));
        for x in low.x as u16..=high.x as u16 {
            for y in low.y as u16..=high.y as u16 {
                for at in (low.z as u16..=high.z as u16).map(|z| Vec3::new(x.into(), y.into(), z.into())) {
                    is_taken[place(at)] |= solid.contains(site.frame.point(area.min + at * STEP), BALL);
                }
            }
        }
    }
    let (goal, mut waiting) = (voxel(site.frame.local_point(point)), vec![size - 1.0]);
    while let Some(at) = waiting.pop() {
        if at.cmpge(Vec3::ZERO).all() && at.cmplt(size).all() && !std::mem::replace(&mut is_taken[place(at)], true) {
            if at == goal {
                return true;
            }
            waiting.extend(Vec3::AXES.into_iter().flat_map(|axis| [at + axis, at - axis]));
        }
    }
    false
}

/// Whether no structure, door or shutter stands on any stretch of a path.
pub fn is_clear(world: &World, path: &[Vec3]) -> bool {
    let barriers = || world.pieces().filter(|piece| piece.build().is_none_or(|build| build.slot().is_some()));
    path.windows(2).all(|ends| {
        let ray = crate::grid::Ray { origin: ends[0], direction: ends[1] - ends[0] };
        barriers().all(|piece| piece.entry(&ray, 1.0, 0.0).is_none())
    })
}

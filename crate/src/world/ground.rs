//! Which structures stand on the ground, and so hold up what is linked to them.

use glam::Vec3;

use super::store::Store;
use super::{Heightmap, Piece, Settings, Template};
use crate::catalog::Construct;
use crate::grid::{Aabb, CORNER_TOLERANCE, Corner, Pose, Ray, SLAB, Solid};
use crate::limits;

const TERRAIN_TEST_HEIGHT: f32 = 10.0;
/// Bodies that reach into each other by no more than this only touch.
pub(super) const TOUCH: f32 = 0.03;
/// Allows for rounding far from the origin.
const SLACK: f32 = 0.005;

pub(super) fn is_on_ground(settings: &Settings, piece: &Piece) -> bool {
    if !piece.template.has_joins() {
        return piece.is_grounded_floor();
    }
    piece.is_on_grid() && would_be_on_ground(settings, &piece.template, &piece.pose(), piece.extras().unjoined)
}

/// Whether a new structure would need no other to hold it.
pub(super) fn would_be_on_ground(settings: &Settings, template: &Template, pose: &Pose, is_unjoined: bool) -> bool {
    match template.geometry.joins.as_ref().and_then(|joins| joins.ground) {
        Some(most) => is_within(settings, template, pose, most) || (is_unjoined && !settings.terrain.is_known()),
        None => template.model.construct.is_some_and(Construct::is_floor),
    }
}

/// At least the pieces that may have gained or lost their ground between two heightmaps that are kin.
pub(super) fn above_patch<'a>(
    store: &'a Store,
    old: &Heightmap,
    new: &Heightmap,
) -> impl Iterator<Item = &'a Piece> + use<'a> {
    let runs = new.runs_since(old);
    let area = (!runs.is_empty()).then(|| old.area_of(&runs).union(new.area_of(&runs)));
    let column = area.map(|area| Aabb { max: area.max + Vec3::Y * limits::FORM_REACH as f32, ..area }.grown(TOUCH));
    column.into_iter().flat_map(|column| store.near(column))
}

/// Whether a form's lowest corner is at most so far above known ground or an obstacle.
pub(super) fn is_within(settings: &Settings, template: &Template, pose: &Pose, most: f32) -> bool {
    height_of(settings, template, pose, most + SLACK).is_some_and(|height| height <= most + SLACK)
}

/// How far a form's lowest corner is above the ground, or above an obstacle within `reach`.
pub(super) fn height_of(settings: &Settings, template: &Template, pose: &Pose, reach: f32) -> Option<f32> {
    let corners = Corner::all_placed(&template.geometry.corners, pose).map(|corner| corner.at);
    let lowest = corners.clone().map(|corner| corner.y).fold(f32::MAX, f32::min);
    let height = |corner: Vec3| {
        let obstacles = Some(&settings.obstacles).filter(|obstacles| !obstacles.boxes.is_empty());
        let above_obstacle = obstacles.and_then(|obstacles| {
            let is_inside = obstacles.near(Aabb::around(corner, 0.0)).any(|obstacle| obstacle.contains(corner, SLACK));
            let below = || obstacles.entry(&Ray { origin: corner, direction: Vec3::NEG_Y }, reach).map(|hit| hit.0);
            if is_inside { Some(0.0) } else { below() }
        });
        settings.terrain.clearance(corner).into_iter().chain(above_obstacle).reduce(f32::min)
    };
    corners.filter(|corner| corner.y <= lowest + CORNER_TOLERANCE).filter_map(height).reduce(f32::min)
}

/// Whether a floor of the housing grid is near enough to the ground or an obstacle. Unknown ground always is.
pub(super) fn floor_reaches(settings: &Settings, template: &Template, pose: &Pose) -> bool {
    let depth = template.item.terrain_test_height.unwrap_or(TERRAIN_TEST_HEIGHT);
    let top: Vec<Vec3> =
        template.model.corners.placed(pose).iter().map(|&corner| corner + Vec3::Y * SLAB / 2.0).collect();
    let middle = top.iter().sum::<Vec3>() / top.len() as f32;
    let is_near = |point: &Vec3| settings.terrain.clearance(*point).is_none_or(|height| height <= depth + 0.001);
    top.iter().chain([&middle]).any(is_near) || {
        let shaft = Solid::prism(&top, Vec3::NEG_Y * (depth + 2.0 * TOUCH));
        settings.obstacles.near(shaft.bounds()).any(|obstacle| obstacle.overlaps(&shaft, TOUCH))
    }
}

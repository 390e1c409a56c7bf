//! Plain bodies for barricades, whose true models are not known.

use glam::{Vec2, Vec3};

use super::{Grid, Model, SlotFrame, Solid, shapes};
use crate::catalog::{Build, Item, Kind, Mount, SlotKind};

const RUNGS: i8 = 3;

pub(super) fn placeholder(kind: Kind) -> Model {
    let side = if kind == Kind::Structure { 1.5 } else { 0.6 };
    Model::free(vec![block(side, side, side)], Vec::new())
}

pub(super) fn barricade(item: &Item, build: Build, grid: Grid) -> Model {
    for (prefix, kind, half_width) in [("doorframe_", SlotKind::Door, 2.0), ("garageframe_", SlotKind::Gate, 2.5)] {
        if item.key.starts_with(prefix) {
            let slot = SlotFrame::standard(kind, grid);
            let half = Vec2::new(half_width, 2.0) * grid.stretch().truncate();
            return Model::free(shapes::frame(half, &slot), vec![slot]);
        }
    }
    match build.slot().map(|kind| SlotFrame::standard(kind, grid)) {
        Some(slot) if build == Build::Ladder => Model::free(ladder(slot.opening), SlotFrame::of_ladder(grid)),
        Some(slot) => Model::free(vec![leaf(build, slot.opening)], Vec::new()),
        None => Model::free(furniture(item, build), Vec::new()),
    }
}

fn block(width: f32, height: f32, depth: f32) -> Solid {
    Solid::centered(Vec3::ZERO, Vec3::new(width, height, depth))
}

fn leaf(build: Build, opening: Vec2) -> Solid {
    match build {
        Build::Hatch => block(opening.x, 0.2, opening.y),
        Build::Glass => block(opening.x, opening.y, 0.06),
        Build::Fortification => block(opening.x * 0.48, opening.y * 0.26, 0.2),
        _ => block(opening.x, opening.y, 0.2),
    }
}

fn ladder(size: Vec2) -> Vec<Solid> {
    let rail = |side: f32| Solid::centered(Vec3::X * side * size.x * 0.45, Vec3::new(size.x * 0.1, size.y, 0.12));
    let pitch = size.y / f32::from(2 * RUNGS + 1);
    let rung = |at: i8| Solid::centered(Vec3::Y * f32::from(at) * pitch, Vec3::new(size.x * 0.8, 0.12, 0.08));
    [rail(-1.0), rail(1.0)].into_iter().chain((-RUNGS..=RUNGS).map(rung)).collect()
}

/// As wide as the item's free radius, and reaching the surface that it is on.
fn furniture(item: &Item, build: Build) -> Vec<Solid> {
    let width = 2.0 * item.radius.unwrap_or(0.3).max(0.1);
    let height = 2.0 * item.offset.unwrap_or(0.3).max(0.02);
    let solid = match build {
        Build::Claim | Build::Sign if height > 1.0 => {
            let board = Vec3::new(width, width * 0.7, 0.14);
            return vec![block(0.1, height, 0.1), Solid::centered(Vec3::Y * (height - board.y) / 2.0, board)];
        }
        Build::Bed => block(1.0, height, 2.0),
        Build::Freeform => block(height, height, 0.15),
        Build::Torch | Build::Cage => block(0.2, 0.5, height),
        Build::Spot | Build::Mannequin | Build::Sentry | Build::SentryFreeform | Build::Farm => {
            block(width / 2.0, height, width / 2.0)
        }
        _ => match build.mount() {
            Some(Mount::Upright) => block(1.2, 0.7, height),
            Some(Mount::Any) => block(0.3, 0.3, 0.3),
            _ => block(width, height, width),
        },
    };
    vec![solid]
}

//! The corners, bodies and solid parts of structures.

use glam::{Vec2, Vec3};

use super::{Aabb, Corners, Grid, Model, SLAB, SlotFrame, Solid};
use crate::catalog::{Cell, Construct, Shape, SlotKind};

const HALF_SLAB: f32 = SLAB / 2.0;
const FOUNDATION_DEPTH: f32 = 10.0;
const PILLAR_WIDTH: f32 = 0.7;
const STEPS: u8 = 10;
/// Wider than half a wall, so a wall on a slab's edge stays clear of the slab's core.
const SLAB_MARGIN: f32 = 0.3;
/// Two walls that meet at 30°, the sharpest angle that squares and triangles make, overlap for 0.93 m.
const WALL_MARGIN: f32 = 1.0;

struct Parts {
    corners: Corners,
    body: Solid,
    core: Solid,
    solids: Option<Vec<Solid>>,
    slots: Vec<SlotFrame>,
}

pub(super) fn structure(construct: Construct, shape: Option<Shape>, grid: Grid) -> Model {
    let shape = shape.filter(|shape| construct.shapes().contains(shape));
    let Parts { corners, body, core, solids, slots } = match construct.cell() {
        Cell::Face => slab(construct, shape, grid),
        Cell::Edge => wall(construct, shape, grid),
        Cell::Corner => pillar(construct, grid),
    };
    let solids = solids.unwrap_or_else(|| vec![body.clone()]);
    let bounds = Aabb::of(solids.iter().chain([&body]).flat_map(Solid::vertices).chain(corners.iter().copied()));
    Model { construct: Some(construct), corners, body, core, solids, slots, bounds }
}

fn slab(construct: Construct, shape: Option<Shape>, grid: Grid) -> Parts {
    let half = grid.edge as f32 / 2.0;
    let (back_left, back_right) = (Vec3::new(-half, 0.0, -half), Vec3::new(half, 0.0, -half));
    let (corners, inradius) = if construct.is_triangle() {
        let inradius = grid.triangle_inradius() as f32;
        (Corners::new(&[back_left, back_right, Vec3::Z * (3.0 * inradius - half)]), inradius)
    } else {
        (Corners::new(&[back_left, back_right, -back_left, -back_right]), half)
    };
    let middle = Vec3::Z * (inradius - half);
    let bottom = if construct.is_floor() { -FOUNDATION_DEPTH } else { -HALF_SLAB };
    let sweep = Vec3::Y * (HALF_SLAB - bottom);
    let outline = |inset: f32| -> Vec<Vec3> {
        let toward_middle = (inset / inradius).min(0.9);
        corners.iter().map(|corner| corner.lerp(middle, toward_middle).with_y(bottom)).collect()
    };

    let outer = outline(0.0);
    let solids = match shape {
        Some(Shape::Hole) => {
            let hole = SlotFrame::standard(SlotKind::Hatch, grid).opening.x / 2.0;
            Some(ring(&outer, &outline(inradius - hole), sweep))
        }
        Some(Shape::Stairs) => Some(stairs(grid)),
        Some(Shape::Ramp) => Some(vec![slope(grid, 0.0, 1.0, false)]),
        _ => None,
    };
    let has_slots = shape == Some(Shape::Hole) && !construct.is_triangle();
    Parts {
        corners,
        body: Solid::prism(&outer, sweep),
        core: Solid::prism(&outline(SLAB_MARGIN), sweep),
        solids,
        slots: if has_slots { SlotFrame::of_hole(grid) } else { Vec::new() },
    }
}

/// What is left of a slab between its outline and a hole's.
fn ring(outer: &[Vec3], inner: &[Vec3], sweep: Vec3) -> Vec<Solid> {
    let sides = (0..outer.len()).map(|side| (side, (side + 1) % outer.len()));
    sides.map(|(from, to)| Solid::prism(&[outer[from], outer[to], inner[to], inner[from]], sweep)).collect()
}

fn stairs(grid: Grid) -> Vec<Solid> {
    let share = |step: u8| f32::from(step) / f32::from(STEPS);
    (0..STEPS).map(|step| slope(grid, share(step), share(step + 1), true)).collect()
}

/// A stretch of the way down a storey, from the back edge (0) to the front one (1).
fn slope(grid: Grid, from: f32, to: f32, level_top: bool) -> Solid {
    let (edge, storey) = (grid.edge as f32, grid.storey as f32);
    let at = |share: f32| Vec3::new(-edge / 2.0, -storey * share, edge * (share - 0.5));
    let (high, low, up) = (at(from), at(to), Vec3::Y * HALF_SLAB);
    let front_top = if level_top { low.with_y(high.y) } else { low };
    Solid::prism(&[high + up, front_top + up, low - up, high - up], Vec3::X * edge)
}

fn wall(construct: Construct, shape: Option<Shape>, grid: Grid) -> Parts {
    let stretch = grid.stretch();
    let (end, half_length) = (grid.edge as f32 / 2.0, 2.75 * stretch.x);
    let (bottom, top) = upright_span(construct, 1.494, grid);
    let outline = [(-end, bottom), (end, bottom), (end, top), (-end, top)].map(|(x, y)| Vec3::new(x, y, 0.0));
    let corners = Corners::new(&outline[..if construct == Construct::Wall { 4 } else { 2 }]);
    let panel = |half: f32| Solid::cuboid(Vec3::new(-half, bottom, -HALF_SLAB), Vec3::new(half, top, HALF_SLAB));

    let slot = match shape {
        Some(Shape::Doorway) => Some(SlotKind::Door),
        Some(Shape::Garage) => Some(SlotKind::Gate),
        Some(Shape::Window) => Some(SlotKind::Window),
        _ => None,
    };
    let slot = slot.map(|kind| SlotFrame::standard(kind, grid));
    let solids = if shape == Some(Shape::RampWall) {
        let outline = [(-half_length, bottom), (half_length, bottom), (half_length, top)];
        Some(vec![Solid::prism(&outline.map(|(x, y)| Vec3::new(x, y, -HALF_SLAB)), Vec3::Z * SLAB)])
    } else {
        slot.as_ref().map(|slot| frame(Vec2::new(half_length, top), slot))
    };
    let core = panel((end - WALL_MARGIN).max(end / 10.0));
    Parts { corners, body: panel(half_length), core, solids, slots: slot.into_iter().collect() }
}

/// What is left of a centred panel around a slot's opening.
pub(super) fn frame(half: Vec2, slot: &SlotFrame) -> Vec<Solid> {
    let side = slot.opening.x / 2.0;
    let (sill, lintel) = (slot.center.y - slot.opening.y / 2.0, slot.center.y + slot.opening.y / 2.0);
    let parts = [
        (Vec2::new(-half.x, -half.y), Vec2::new(-side, half.y)),
        (Vec2::new(side, -half.y), half),
        (Vec2::new(-side, lintel), Vec2::new(side, half.y)),
        (Vec2::new(-side, -half.y), Vec2::new(side, sill)),
    ];
    let is_a_sliver = |(min, max): &(Vec2, Vec2)| max.y - min.y < half.y / 50.0;
    let solid = |(min, max): (Vec2, Vec2)| Solid::cuboid(min.extend(-HALF_SLAB), max.extend(HALF_SLAB));
    parts.into_iter().filter(|part| !is_a_sliver(part)).map(solid).collect()
}

fn pillar(construct: Construct, grid: Grid) -> Parts {
    let (bottom, top) = upright_span(construct, 1.825, grid);
    let ends = [Vec3::Y * bottom, Vec3::Y * top];
    let column = |half: f32| Solid::cuboid(Vec3::new(-half, bottom, -half), Vec3::new(half, top, half));
    Parts {
        corners: Corners::new(&ends[..if construct == Construct::Pillar { 2 } else { 1 }]),
        body: column(PILLAR_WIDTH / 2.0),
        core: column(0.05),
        solids: None,
        slots: Vec::new(),
    }
}

/// The bottom and top of a wall or pillar, or of a rampart or post that is `low_height` tall on the default grid.
fn upright_span(construct: Construct, low_height: f32, grid: Grid) -> (f32, f32) {
    if matches!(construct, Construct::Wall | Construct::Pillar) {
        return (-grid.storey as f32 / 2.0, grid.storey as f32 / 2.0);
    }
    let foot = -grid.low_pivot() as f32;
    (foot, foot + low_height * grid.stretch().y)
}

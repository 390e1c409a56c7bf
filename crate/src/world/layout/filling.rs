//! What a drag lays.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec3, Vec3};

use crate::catalog::{Cell, Construct};
use crate::grid::{Aabb, Corner, Grid, Pose, upright, yaw_of};
use crate::rotation::about_y;
use crate::world::placing::Structures;
use crate::world::{Placement, State, Template};
use crate::{Error, ErrorCode, limits, validate};

pub(in crate::world) fn pillars_for(state: &State, wall: &Placement, pillar: &str) -> Result<Vec<Placement>, Error> {
    let (template, pose) = (state.settings.template(&wall.item)?, wall.pose()?);
    let model = &state.settings.template(pillar)?.model;
    if model.construct.map(Construct::cell) != Some(Cell::Corner) {
        return Err(Error::invalid(format!("\"{pillar}\" is not a pillar or a post")));
    }
    let rotation = upright(yaw_of(pose.rotation));
    let at = |foot: Vec3| Placement::at(pillar, &Pose::new(foot - model.corners[0], rotation));
    Ok(Structures::new(state).ends_without_pillars(template, &pose).into_iter().map(at).collect())
}

pub(in crate::world) fn fill(state: &State, from: &Placement, to: Vec3) -> Result<Vec<Placement>, Error> {
    let (template, start) = (state.settings.template(&from.item)?, from.pose()?);
    if template.geometry.corners.is_empty() {
        return Ok(vec![from.clone()]);
    }
    let (yaw, grid) = (yaw_of(start.rotation), state.rules().grid);
    let reach = about_y(yaw).conjugate() * (validate::point("to", to)?.as_dvec3() - start.position.as_dvec3());
    let copies = match (template.model.construct, &template.geometry.joins) {
        (Some(construct), _) => of_construct(construct, reach, grid)?,
        (None, joins) => {
            of_form(joins.as_ref().map_or(&[], |joins| &joins.points), reach, module_under(state, template, &start))?
        }
    };
    let place = |(offset, turn): Laid| {
        Placement::new(&from.item, (start.position.as_dvec3() + about_y(yaw) * offset).as_vec3(), yaw + turn)
    };
    Ok(copies.into_iter().map(place).collect())
}

/// Where a copy's pivot is, in the frame of the first, and how it is turned.
type Laid = (DVec3, f64);

fn check_size(across: f64, along: f64) -> Result<(), Error> {
    if (across.abs() + 1.0) * (along.abs() + 1.0) <= limits::FILL as f64 {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooLarge, format!("one fill can cover at most {} cells", limits::FILL)))
}

fn of_construct(construct: Construct, reach: DVec3, grid: Grid) -> Result<Vec<Laid>, Error> {
    let (across, along) = (reach.x / grid.edge, reach.z / grid.edge);
    check_size(across, along)?;
    let cells = match construct.cell() {
        Cell::Edge => ring(across, along),
        Cell::Face if construct.is_triangle() => triangles(across, along, grid),
        _ => steps(along).flat_map(|z| steps(across).map(move |x| (x, z, 0.0))).collect(),
    };
    Ok(cells.into_iter().map(|(x, z, turn)| (DVec3::new(x, 0.0, z) * grid.edge, turn)).collect())
}

/// What a form lays follows from its corners as seen from above: a point, a line, a triangle or more.
fn of_form(corners: &[DVec3], reach: DVec3, module: f64) -> Result<Vec<Laid>, Error> {
    let (low, high) = corners.iter().fold((DVec3::MAX, DVec3::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    let (size, middle) = (high - low, low.midpoint(high).with_y(0.0));
    let is_wide = size.cmpgt(DVec3::splat(0.3 * size.max_element()).min(DVec3::splat(0.6)));
    if is_wide.x != is_wide.z {
        // It is laid as a wall whose length is along x, about its own middle.
        let (frame, length) = (about_y(if is_wide.x { 0.0 } else { FRAC_PI_2 }), size.x.max(size.z));
        let cells = frame.conjugate() * (reach - middle) / length;
        check_size(cells.x, cells.z)?;
        let copy = |(x, z, turn)| (middle + frame * DVec3::new(x, 0.0, z) * length - about_y(turn) * middle, turn);
        return Ok(ring(cells.x, cells.z).into_iter().map(copy).collect());
    }
    // A step along a slope climbs with it.
    let step = |axis: usize| {
        let foot_at = |side: f64| {
            corners.iter().filter(|it| (it[axis] - side).abs() < 0.02).map(|it| it.y).fold(f64::MAX, f64::min)
        };
        DVec3::AXES[axis] * if is_wide.x { size[axis] } else { module }
            + DVec3::Y * (foot_at(high[axis]) - foot_at(low[axis]))
    };
    let mut outline: Vec<DVec3> = Vec::new();
    for corner in corners.iter().map(|corner| corner.with_y(0.0)) {
        outline.extend(outline.iter().all(|known| known.distance(corner) > 0.02).then_some(corner));
    }
    // A triangle and its copy, turned about the middle of a side, make a parallelogram.
    let (first, second, half_turned) = match outline[..] {
        [a, b, c] if is_wide.x && (b - a).cross(c - a).y.abs() > 0.01 => (b - a, c - a, Some(b + c)),
        _ => (step(0), step(2), None),
    };
    let (target, area) = (reach - middle, first.cross(second).y);
    let (across, along) = (target.cross(second).y / area, first.cross(target).y / area);
    check_size(across, along)?;
    let offsets = steps(along).flat_map(|z| steps(across).map(move |x| first * x + second * z));
    let is_one_click = across.abs().max(along.abs()) < 0.25;
    let with_copy =
        |offset| [Some((offset, 0.0)), half_turned.filter(|_| !is_one_click).map(|about| (offset + about, PI))];
    Ok(offsets.flat_map(with_copy).flatten().collect())
}

/// The spacing for poles: the width of what the first one stands on.
fn module_under(state: &State, template: &Template, pose: &Pose) -> f64 {
    let neighbours =
        Corner::all_placed(&template.geometry.corners, pose).flat_map(|corner| state.store.some_at_corner(corner));
    let widths = neighbours.map(|piece| Aabb::of(piece.template.geometry.corners.iter().map(|it| it.at)).size());
    let own = Aabb::of(template.geometry.corners.iter().map(|corner| corner.at)).size().y;
    widths.map(|size| size.x.max(size.z)).find(|&width| width > 0.3).unwrap_or(own.max(1.0)).into()
}

/// The whole numbers from 0 to the one nearest to `end`.
fn steps(end: f64) -> impl Iterator<Item = f64> + Clone {
    (0..=end.abs().round() as u32).map(move |step| f64::from(step) * end.signum())
}

/// A run of walls or, once the drag leaves its line, the ring around the cells that it reaches.
fn ring(across: f64, along: f64) -> Vec<(f64, f64, f64)> {
    let mut walls: Vec<_> = steps(across).map(|x| (x, 0.0, 0.0)).collect();
    let depth = (along + 0.6 * along.signum()).trunc();
    if depth != 0.0 {
        walls.extend(steps(across).map(|x| (x, depth, PI)));
        for side in [across.round().min(0.0) - 0.5, across.round().max(0.0) + 0.5] {
            walls.extend(steps(depth).skip(1).map(|z| (side, z - 0.5 * depth.signum(), FRAC_PI_2)));
        }
    }
    walls
}

/// Rows of triangles that point forward and back in turn.
fn triangles(across: f64, along: f64, grid: Grid) -> Vec<(f64, f64, f64)> {
    let height = 3.0 * grid.triangle_inradius() / grid.edge;
    let rows = steps((along + 0.5 - height / 2.0) / height);
    let cell = |column: f64, row: f64| {
        let base = row * height - 0.5;
        if (column + row) % 2.0 == 0.0 {
            (column / 2.0, base + 0.5, 0.0)
        } else {
            (column / 2.0, base + height - 0.5, PI)
        }
    };
    rows.flat_map(|row| steps(2.0 * across).map(move |column| cell(column, row))).collect()
}

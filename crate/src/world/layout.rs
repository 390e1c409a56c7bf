//! Working out placements for an editor: copies, mirror images, runs and rectangles. None of this changes the world.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, DVec3, Vec3};
use serde::Deserialize;

use super::placing::Structures;
use super::{Placement, State};
use crate::catalog::{Cell, Construct, Shape};
use crate::grid::{Grid, Pose, upright, yaw_of};
use crate::rotation::about_y;
use crate::{Error, ErrorCode, limits, validate};

/// A mirroring, then a turn, then a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Arrangement {
    /// The point that the mirror and the axis of the turn pass through. Default: the origin.
    pub about: Vec3,
    /// The yaw of the mirror's normal. Default: no mirroring.
    pub mirror: Option<f64>,
    /// The angle to turn by.
    pub turn: f64,
    /// How far to shift.
    pub offset: Vec3,
}

pub(super) fn arrange(state: &State, placements: &[Placement], how: &Arrangement) -> Result<Vec<Placement>, Error> {
    let about = validate::point("about", how.about)?.as_dvec3();
    let offset = validate::point("offset", how.offset)?.as_dvec3();
    let turn = about_y(validate::finite("turn", how.turn)?);
    let mirror = how.mirror.map(|yaw| validate::finite("mirror", yaw)).transpose()?;
    let arrange = |placement: &Placement| {
        let pose = placement.pose()?;
        let (mut arm, mut rotation) = (pose.position.as_dvec3() - about, pose.rotation.as_dquat());
        if let Some(normal) = mirror.map(|yaw| about_y(yaw) * DVec3::Z) {
            // A piece is its own mirror image from side to side, or a sloping wall from front to back.
            let slopes =
                state.settings.catalog.get(&placement.item).is_some_and(|it| it.shape == Some(Shape::RampWall));
            let half_turn = |axis: DVec3| DQuat::from_vec4(axis.extend(0.0));
            arm = arm.reflect(normal);
            rotation = half_turn(normal) * rotation * half_turn(if slopes { DVec3::Z } else { DVec3::X });
        }
        let pose = Pose::new((about + turn * arm + offset).as_vec3(), (turn * rotation).as_quat());
        validate::point("an arranged position", pose.position)?;
        Ok(Placement::at(&placement.item, &pose))
    };
    placements.iter().map(arrange).collect()
}

pub(super) fn pillars_for(state: &State, wall: &Placement, pillar: &str) -> Result<Vec<Placement>, Error> {
    let (template, pose) = (state.settings.template(&wall.item)?, wall.pose()?);
    let model = &state.settings.template(pillar)?.model;
    if model.construct.map(Construct::cell) != Some(Cell::Corner) {
        return Err(Error::invalid(format!("\"{pillar}\" is not a pillar or a post")));
    }
    let rotation = upright(yaw_of(pose.rotation));
    let at = |foot: Vec3| Placement::at(pillar, &Pose::new(foot - model.corners[0], rotation));
    Ok(Structures::new(state).ends_without_pillars(template, &pose).into_iter().map(at).collect())
}

pub(super) fn fill(state: &State, from: &Placement, to: Vec3) -> Result<Vec<Placement>, Error> {
    let Some(construct) = state.settings.template(&from.item)?.model.construct else {
        return Ok(vec![from.clone()]);
    };
    let start = from.pose()?;
    let yaw = yaw_of(start.rotation);
    let frame = about_y(yaw);
    let reach = frame.conjugate() * (validate::point("to", to)?.as_dvec3() - start.position.as_dvec3());
    let grid = state.rules().grid;
    let (across, along) = (reach.x / grid.edge, reach.z / grid.edge);
    if (across.abs() + 1.0) * (along.abs() + 1.0) > limits::FILL as f64 {
        return Err(Error::new(ErrorCode::TooLarge, format!("one fill can cover at most {} cells", limits::FILL)));
    }
    let cells = match construct.cell() {
        Cell::Edge => ring(across, along),
        Cell::Face if construct.is_triangle() => triangles(across, along, grid),
        _ => steps(along).flat_map(|z| steps(across).map(move |x| (x, z, 0.0))).collect(),
    };
    let place = |(x, z, turn): (f64, f64, f64)| {
        let position = start.position.as_dvec3() + frame * DVec3::new(x, 0.0, z) * grid.edge;
        Placement::new(&from.item, position.as_vec3(), yaw + turn)
    };
    Ok(cells.into_iter().map(place).collect())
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

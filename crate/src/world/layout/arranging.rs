//! Mirroring, turning and shifting placements together.

use glam::{DQuat, DVec3, Vec3};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::catalog::Shape;
use crate::grid::{Aabb, Corner, Pose, Solid};
use crate::rotation::about_y;
use crate::world::{Placement, State, Template};
use crate::{Error, validate};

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

pub(in crate::world) fn arrange(
    state: &State,
    placements: &[Placement],
    how: &Arrangement,
) -> Result<Vec<Placement>, Error> {
    let about = validate::point("about", how.about)?.as_dvec3();
    let offset = validate::point("offset", how.offset)?.as_dvec3();
    let turn = about_y(validate::finite("turn", how.turn)?);
    let mirror = how.mirror.map(|yaw| validate::finite("mirror", yaw)).transpose()?;
    let (mut symmetries, mut arranged) = (FxHashMap::default(), Vec::new());
    for placement in placements {
        let pose = placement.pose()?;
        let (mut arm, mut rotation) = (pose.position.as_dvec3() - about, pose.rotation.as_dquat());
        if let Some(normal) = mirror.map(|yaw| about_y(yaw) * DVec3::Z) {
            let find =
                || state.settings.template(&placement.item).map_or(Some(Symmetry::SIDEWAYS), |it| Symmetry::of(it));
            let Some(own) = *symmetries.entry(&placement.item).or_insert_with(find) else {
                let message =
                    format!("\"{}\" cannot be mirrored: no turn of its form is its mirror image", placement.item);
                return Err(Error::invalid(message));
            };
            let half_turn = |axis: DVec3| DQuat::from_vec4(axis.extend(0.0));
            arm = (arm + rotation * own.normal * 2.0 * own.offset).reflect(normal);
            rotation = half_turn(normal) * rotation * half_turn(own.normal);
        }
        let pose = Pose::new((about + turn * arm + offset).as_vec3(), (turn * rotation).as_quat());
        validate::point("an arranged position", pose.position)?;
        arranged.push(Placement::at(&placement.item, &pose));
    }
    Ok(arranged)
}

/// An upright plane in which an item is its own mirror image.
#[derive(Clone, Copy)]
struct Symmetry {
    normal: DVec3,
    /// From the pivot.
    offset: f64,
}

impl Symmetry {
    const SIDEWAYS: Self = Self { normal: DVec3::X, offset: 0.0 };
    /// An artist's two sides may differ by this much.
    const TOLERANCE: f32 = 0.05;

    fn of(template: &Template) -> Option<Self> {
        let (geometry, solids) = (&template.geometry, &template.model.solids);
        if !geometry.has_form {
            let slopes = template.item.shape == Some(Shape::RampWall);
            return Some(if slopes { Self { normal: DVec3::Z, offset: 0.0 } } else { Self::SIDEWAYS });
        }
        let marks: Vec<Vec3> =
            geometry.corners.iter().map(|it| it.at).chain(geometry.slots.iter().map(|it| it.frame.center)).collect();
        let outline: Vec<Vec3> =
            if geometry.corners.is_empty() { solids.iter().flat_map(Solid::vertices).collect() } else { marks.clone() };
        let plane = |step: u8| {
            let normal = about_y(f64::from(step) * 7.5f64.to_radians()) * DVec3::X;
            let shadow = Aabb::of(outline.iter().map(|point| Vec3::splat(point.dot(normal.as_vec3()))));
            Self { normal, offset: shadow.center().x.into() }
        };
        let holds = |plane: &Self| {
            let is_in_body =
                |point: Vec3| solids.iter().any(|solid| solid.contains(plane.image(point), Self::TOLERANCE));
            let has_image = |own: &Corner| {
                geometry.corners.iter().any(|other| other.meets(Corner { at: plane.image(own.at), ..*own }))
            };
            geometry.corners.iter().all(has_image)
                && marks
                    .iter()
                    .all(|&mark| marks.iter().any(|other| other.distance(plane.image(mark)) <= Self::TOLERANCE))
                && solids.iter().all(|solid| solid.vertices().chain([solid.middle()]).all(is_in_body))
        };
        [0, 12].into_iter().chain(1..24).map(plane).find(holds)
    }

    fn image(&self, point: Vec3) -> Vec3 {
        let point = point.as_dvec3();
        (point - self.normal * 2.0 * (self.normal.dot(point) - self.offset)).as_vec3()
    }
}

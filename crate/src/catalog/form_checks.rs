//! The mistakes that a form can have. Each error names the field.

use std::f64::consts::TAU;

use glam::DVec3;

use super::{Form, FormSlot, FormSolid, Swing};
use crate::rotation::about_y;
use crate::{Error, ErrorCode, limits, validate};

/// A solid that is thinner than this is flat, and a point that is further than this off its place is not rounding.
const LEAST: f64 = 0.001;
/// Corners that are this close could meet the same corner.
const SAME_CORNER: f64 = 0.02;

fn within_limit(field: &str, count: usize, limit: usize) -> Result<(), Error> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooLarge, format!("{field} has {count} entries; the limit is {limit}")))
}

fn within_reach(field: &str, point: DVec3) -> Result<(), Error> {
    if validate::finite(field, point.length())? <= limits::FORM_REACH {
        return Ok(());
    }
    Err(Error::new(
        ErrorCode::TooLarge,
        format!("{field} reaches further than the limit of {} m from the pivot", limits::FORM_REACH),
    ))
}

impl Form {
    pub(super) fn validate(&self) -> Result<(), Error> {
        let (corners, joins) = (self.corners(), self.joins.as_deref().unwrap_or_default());
        let lists = [
            ("solids", self.solids.len()),
            ("corners", corners.len()),
            ("joins", joins.len()),
            ("slots", self.slots().len()),
        ];
        lists.iter().try_for_each(|(list, count)| within_limit(&format!("form.{list}"), *count, limits::FORM_PARTS))?;
        if self.solids.is_empty() {
            return Err(Error::invalid("form.solids must have at least one solid"));
        }
        self.solids.iter().zip(0..).try_for_each(|(solid, index)| solid.validate(&format!("form.solids[{index}]")))?;
        for (index, corner) in corners.iter().enumerate() {
            let field = format!("form.corners[{index}]");
            within_reach(&field, corner.at)?;
            validate::name(&format!("{field}.type"), corner.kind())?;
            if let Some(other) =
                corners[..index].iter().position(|it| (it.at - corner.at).abs().max_element() <= SAME_CORNER)
            {
                return Err(Error::invalid(format!("{field} is at the same point as form.corners[{other}]")));
            }
        }
        joins
            .iter()
            .zip(0..)
            .try_for_each(|(join, index)| validate_join(&format!("form.joins[{index}]"), join, corners.len()))?;
        validate::between("form.turn", self.turn.unwrap_or(0.0), 0.0, TAU + LEAST)?;
        validate::between("form.ground", self.ground.unwrap_or(0.0), 0.0, limits::FORM_REACH)?;
        self.slots().iter().zip(0..).try_for_each(|(slot, index)| slot.validate(&format!("form.slots[{index}]")))?;
        self.opens.map_or(Ok(()), Swing::validate)
    }
}

fn validate_join(field: &str, join: &[u32], corners: usize) -> Result<(), Error> {
    within_limit(field, join.len(), limits::FORM_PARTS)?;
    for (place, &index) in join.iter().enumerate() {
        if index as usize >= corners {
            return Err(Error::invalid(format!(
                "{field} names corner {index}, but there are {corners}, counted from 0"
            )));
        }
        if join[..place].contains(&index) {
            return Err(Error::invalid(format!("{field} names corner {index} twice")));
        }
    }
    if join.is_empty() { Err(Error::invalid(format!("{field} must name at least one corner"))) } else { Ok(()) }
}

impl FormSlot {
    fn validate(&self, field: &str) -> Result<(), Error> {
        validate::name(&format!("{field}.type"), &self.kind)?;
        within_reach(&format!("{field}.center"), self.center)?;
        for side in self.size {
            validate::between(&format!("{field}.size"), side, LEAST, 2.0 * limits::FORM_REACH)?;
        }
        let (yaws, field) = (self.yaws.as_deref().unwrap_or(&[0.0]), format!("{field}.yaws"));
        within_limit(&field, yaws.len(), limits::FORM_PARTS)?;
        yaws.iter().try_for_each(|&yaw| validate::between(&field, yaw, -2.0 * TAU, 2.0 * TAU).map(drop))?;
        if yaws.is_empty() { Err(Error::invalid(format!("{field} must have at least one yaw"))) } else { Ok(()) }
    }
}

impl Swing {
    fn validate(self) -> Result<(), Error> {
        within_reach("form.opens.hinge", self.hinge)?;
        validate::between("form.opens.angle, in radians,", self.angle, -TAU, TAU)?;
        let has_direction = self.axis.is_none_or(|axis| axis.try_normalize().is_some());
        if has_direction { Ok(()) } else { Err(Error::invalid("form.opens.axis must be a direction, not zero")) }
    }
}

impl FormSolid {
    /// Its outline, without the points that lie on a line between others, and the vector that it is swept along.
    pub(crate) fn prism(&self) -> (Vec<DVec3>, DVec3) {
        match self {
            Self::Box { center, size, yaw } => {
                let turn = about_y(yaw.unwrap_or(0.0));
                let corner = |(x, z)| center + turn * (DVec3::new(x, -0.5, z) * size);
                ([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner).to_vec(), DVec3::Y * size.y)
            }
            Self::Prism { profile, extrusion } => {
                let mut points = profile.clone();
                let is_spare = |points: &[DVec3], index: usize| {
                    let [before, at, after] =
                        [points.len() - 1, 0, 1].map(|step| points[(index + step) % points.len()]);
                    let span = after - before;
                    let along = ((at - before).dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 1.0);
                    at.distance(before + span * along) < LEAST / 10.0
                };
                while let Some(spare) = (0..points.len()).find(|&index| is_spare(&points, index)) {
                    points.remove(spare);
                }
                (points, *extrusion)
            }
        }
    }

    fn validate(&self, field: &str) -> Result<(), Error> {
        let fault = |what: &str| Err(Error::invalid(format!("{field} {what}")));
        match self {
            Self::Box { size, .. } if size.min_element() < LEAST => {
                return fault("is flat: each side must be at least 1 mm");
            }
            Self::Prism { profile, .. } => {
                within_limit(&format!("{field}.profile"), profile.len(), limits::PROFILE_POINTS)?
            }
            Self::Box { .. } => {}
        }
        let (points, extrusion) = self.prism();
        points
            .iter()
            .try_for_each(|&point| within_reach(field, point).and_then(|()| within_reach(field, point + extrusion)))?;
        let sides = || (0..points.len()).map(|index| (points[index], points[(index + 1) % points.len()]));
        let Some(normal) = sides().map(|(from, to)| from.cross(to)).sum::<DVec3>().try_normalize() else {
            return fault(
                "is flat: its profile needs three points that are not on one line, and sides that don't cross",
            );
        };
        if points.iter().any(|point| normal.dot(point - points[0]).abs() > 5.0 * LEAST) {
            return fault("has a profile whose points are not in one plane");
        }
        let depths = |(from, to): (DVec3, DVec3)| {
            points.iter().map(move |point| normal.cross(to - from).normalize().dot(point - from))
        };
        if sides().flat_map(depths).any(|depth| depth < -LEAST) {
            return fault("is concave: split it into convex parts");
        }
        if normal.dot(extrusion).abs() < LEAST || sides().any(|side| depths(side).all(|depth| depth < LEAST)) {
            return fault("is flat: it must be at least 1 mm thick, with its extrusion out of the profile's plane");
        }
        Ok(())
    }
}

//! Checks on values from outside. Each error names the field.

use glam::{Quat, Vec3};

use crate::{Error, ErrorCode, limits};

pub(crate) fn name(field: &str, text: &str) -> Result<(), Error> {
    if text.is_empty() {
        return Err(Error::invalid(format!("{field} must not be empty")));
    }
    if text.len() > limits::NAME_BYTES {
        let message = format!("{field} has {} bytes; the limit is {}", text.len(), limits::NAME_BYTES);
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    Ok(())
}

#[inline]
pub(crate) fn finite(field: &str, value: f64) -> Result<f64, Error> {
    if value.is_finite() { Ok(value) } else { Err(Error::invalid(format!("{field} must be finite, not {value}"))) }
}

pub(crate) fn non_negative(field: &str, value: f64) -> Result<f64, Error> {
    if finite(field, value)? >= 0.0 {
        return Ok(value);
    }
    Err(Error::invalid(format!("{field} must not be negative, but is {value}")))
}

pub(crate) fn between(field: &str, value: f64, low: f64, high: f64) -> Result<f64, Error> {
    if (low..=high).contains(&value) {
        return Ok(value);
    }
    Err(Error::invalid(format!("{field} must be from {low} to {high}, not {value}")))
}

#[inline]
pub(crate) fn point(field: &str, point: Vec3) -> Result<Vec3, Error> {
    if point.is_finite() { Ok(point) } else { Err(Error::invalid(format!("{field} must be three finite numbers"))) }
}

#[inline]
pub(crate) fn is_unit(rotation: Quat) -> bool {
    // The first test settles nearly all, with no square root.
    let squared = crate::rotation::dot(rotation, rotation);
    (squared - 1.0).abs() < 1e-4 || (squared.sqrt() - 1.0).abs() < 1e-4
}

/// Gives back a unit quaternion bit for bit, and any other scaled to length 1.
pub(crate) fn rotation(field: &str, rotation: Quat) -> Result<Quat, Error> {
    let length = crate::rotation::length(rotation);
    if !length.is_finite() || length < 1e-6 {
        return Err(Error::invalid(format!("{field} must be a finite quaternion that is not all zeros")));
    }
    Ok(if is_unit(rotation) { rotation } else { rotation / length })
}

pub(crate) fn scale(field: &str, scale: Vec3) -> Result<Vec3, Error> {
    for factor in scale.to_array() {
        between(field, factor.into(), 0.001, 1000.0)?;
    }
    Ok(scale)
}

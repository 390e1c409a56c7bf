//! Rotations that come out the same, bit for bit, on every machine.
//!
//! `glam` takes its sines from the system, and sums the parts of a `Quat` in an order that depends on the processor.
//! Its `scalar-math` feature would cure the second, but would also slow down the `glam` of a game that uses this crate.

use std::f64::consts::TAU;

use glam::{DQuat, Quat, Vec3};

pub(crate) fn about_x(angle: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(angle * 0.5);
    DQuat::from_xyzw(sine, 0.0, 0.0, cosine)
}

pub(crate) fn about_y(angle: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(angle * 0.5);
    DQuat::from_xyzw(0.0, sine, 0.0, cosine)
}

pub(crate) fn about_z(angle: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(angle * 0.5);
    DQuat::from_xyzw(0.0, 0.0, sine, cosine)
}

/// The rotation of an upright piece with this yaw.
pub fn upright(yaw: f64) -> Quat {
    about_y(yaw).as_quat()
}

/// The turn of a rotation about the vertical, whatever its tilt.
pub fn yaw_of(rotation: Quat) -> f64 {
    2.0 * libm::atan2(rotation.y.into(), rotation.w.into())
}

/// The same direction, as a yaw above −π and up to π.
pub(crate) fn wrapped(yaw: f64) -> f64 {
    yaw - TAU * ((yaw - 1e-6) / TAU).round() + 0.0
}

/// `rotation * vector`
#[inline]
pub(crate) fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    let [x, y, z, w] = rotation.to_array();
    let axis = Vec3::new(x, y, z);
    vector * (w * w - axis.dot(axis)) + axis * (vector.dot(axis) * 2.0) + axis.cross(vector) * (w * 2.0)
}

/// `second * first`
pub(crate) fn compose(second: Quat, first: Quat) -> Quat {
    let ([x0, y0, z0, w0], [x1, y1, z1, w1]) = (second.to_array(), first.to_array());
    Quat::from_xyzw(
        w0 * x1 + x0 * w1 + y0 * z1 - z0 * y1,
        w0 * y1 - x0 * z1 + y0 * w1 + z0 * x1,
        w0 * z1 + x0 * y1 - y0 * x1 + z0 * w1,
        w0 * w1 - x0 * x1 - y0 * y1 - z0 * z1,
    )
}

#[inline]
pub(crate) fn dot(a: Quat, b: Quat) -> f32 {
    a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w
}

#[inline]
pub(crate) fn length(rotation: Quat) -> f32 {
    dot(rotation, rotation).sqrt()
}

pub(crate) fn normalized(rotation: Quat) -> Quat {
    rotation * (1.0 / length(rotation))
}

/// The sine of half the angle between two rotations.
pub(crate) fn difference(a: Quat, b: Quat) -> f32 {
    compose(a.conjugate(), b).xyz().length()
}

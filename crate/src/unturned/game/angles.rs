//! A piece's rotation as the angles that a version of the save files can hold.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec3, Quat};

use super::layout::Layout;
use crate::catalog::Build;
use crate::grid::{upright, yaw_of};
use crate::rotation::{about_x, about_y};
use crate::unturned::export::{LossOption, Misfit};
use crate::world::{Piece, StoredAngles};

/// In radians: about 0.02°, which moves a floor's corner by 1.5 mm.
const TOLERANCE: f32 = 0.000_35;
const TILT: Misfit = Misfit(LossOption::Lossy, "with a tilt that this version has no field for");
const OFF_STEP: Misfit =
    Misfit(LossOption::Lossy, "with an angle off this version's 2° steps, which rounding moves by up to 7 cm");

/// Pitch, yaw and roll in degrees, and what they lose of the rotation.
pub(super) fn angles_of(piece: &Piece, layout: Layout) -> ([f32; 3], Option<Misfit>) {
    let (hinged, legacy) = (piece.build().is_some_and(Build::is_hinged), layout.has_legacy_angles());
    if let Some(stored) = piece.stored_angles.filter(|stored| stored.legacy == legacy && fits(stored.degrees, layout)) {
        return (stored.degrees, None);
    }
    let level = [if hinged || legacy { 0.0 } else { 270.0 }, degrees(yaw_of(piece.rotation)), 0.0];
    let (exact, rotation) = match piece.pose().yaw() {
        Some(yaw) => (level, upright(yaw)),
        None => (tilted(piece.rotation, hinged, legacy), piece.rotation),
    };
    if layout.has_float_angles() {
        return (exact, None);
    }
    let on_steps = |angles: [f32; 3]| angles.map(|angle| ((angle / 2.0).round() * 2.0) % 360.0);
    let degrees = on_steps(exact);
    if !fits(degrees, layout) {
        return (on_steps(level), Some(TILT));
    }
    let error = crate::rotation::difference(StoredAngles { degrees, legacy }.rotation(hinged), rotation);
    (degrees, (error > TOLERANCE / 2.0).then_some(OFF_STEP))
}

fn fits([pitch, yaw, roll]: [f32; 3], layout: Layout) -> bool {
    let is_step = |angle: f32| f32::from((angle / 2.0) as u8) * 2.0 == angle;
    let upright_pitch = if layout.has_legacy_angles() { 0.0 } else { 270.0 };
    (layout.has_float_angles() || [pitch, yaw, roll].into_iter().all(is_step))
        && (layout.has_pitch() || pitch == upright_pitch)
        && (layout.has_roll() || roll == 0.0)
}

/// The inverse of [`StoredAngles::rotation`].
fn tilted(rotation: Quat, hinged: bool, legacy: bool) -> [f32; 3] {
    let lying = if hinged { 0.0 } else { FRAC_PI_2 };
    let stored = rotation.as_dquat().normalize() * about_x(-lying);
    // The last turn is about this axis, so the axis alone tells the first two.
    let axis = stored * if legacy { DVec3::NEG_Y } else { DVec3::Z };
    let across = libm::sqrt(axis.x * axis.x + axis.z * axis.z);
    let mut yaw = if across > 1e-5 { libm::atan2(axis.x, axis.z) } else { 0.0 };
    let mut pitch = libm::atan2(-axis.y, across) - if legacy { FRAC_PI_2 } else { 0.0 };
    let rest = (about_y(yaw) * about_x(pitch)).conjugate() * stored;
    let mut roll = 2.0 * libm::atan2(if legacy { rest.y } else { rest.z }, rest.w);
    // Two sets of angles give each rotation. One version has no roll, so take the set with less.
    if legacy && libm::cos(roll) < 0.0 {
        (pitch, yaw, roll) = (-pitch, yaw + PI, roll + PI);
    }
    [pitch + if legacy { lying } else { 0.0 }, yaw, roll].map(degrees)
}

/// From 0 up to 360, without the noise of an f32 quaternion, so that a right angle is written as 90.
fn degrees(radians: f64) -> f32 {
    ((radians.to_degrees() * 1e4).round().rem_euclid(360e4) / 1e4) as f32 + 0.0
}

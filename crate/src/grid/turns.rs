//! Rotations about the axes. Those of `glam` take their sines from the system, which differ between platforms.

use glam::DQuat;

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

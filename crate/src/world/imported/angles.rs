use std::f64::consts::FRAC_PI_2;

use glam::Quat;

use crate::rotation::{about_x, about_y, about_z, upright};

/// A record's angles as its file had them. They cannot be recovered exactly from a quaternion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredAngles {
    /// Pitch, yaw and roll.
    pub degrees: [f32; 3],
    /// Whether they follow the convention of barricades before version 10.
    pub legacy: bool,
}

impl StoredAngles {
    /// The rotation they stand for. `hinged` is [`Build::is_hinged`](crate::catalog::Build::is_hinged).
    pub fn rotation(&self, hinged: bool) -> Quat {
        let [pitch, yaw, roll] = self.degrees.map(|angle| f64::from(angle).to_radians());
        let lying = if hinged { 0.0 } else { FRAC_PI_2 };
        let upright_pitch = if hinged || self.legacy { 0.0 } else { 270.0 };
        if self.degrees[0] == upright_pitch && roll == 0.0 {
            return upright(yaw);
        }
        let tilt = if self.legacy { about_x(pitch - lying) * about_y(roll) } else { about_x(pitch) * about_z(roll) };
        (about_y(yaw) * tilt * about_x(lying)).as_quat()
    }
}

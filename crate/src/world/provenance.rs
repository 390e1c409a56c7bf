//! What a world and its pieces remember of the game save that they came from, to write it back unchanged.

use std::f64::consts::FRAC_PI_2;

use glam::Quat;

use super::PieceId;
use crate::catalog::Kind;
use crate::grid::turns::{about_x, about_y, about_z};
use crate::grid::upright;

/// The files that a world was read from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Provenance {
    /// `Structures.dat`, if it was read.
    pub structures: Option<SourceFile>,
    /// `Barricades.dat`, if it was read.
    pub barricades: Option<SourceFile>,
    /// The highest id of a piece that was read. Later pieces are new.
    pub last_id: PieceId,
    /// The records of region files in file order, each as its piece's id and its health in percent.
    pub region_records: Vec<(PieceId, u8)>,
}

impl Provenance {
    /// The file that holds pieces of this kind, if it was read.
    pub fn file(&self, kind: Kind) -> Option<&SourceFile> {
        match kind {
            Kind::Structure => self.structures.as_ref(),
            Kind::Barricade => self.barricades.as_ref(),
        }
    }
}

/// The parts of a save file that are not pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceFile {
    /// Its format version.
    pub version: u8,
    /// When it was saved, in Unix seconds.
    pub saved_at: Option<u32>,
    /// The last instance id that the game gave.
    pub counter: Option<u32>,
    /// The barricades on vehicles, as they were in the file.
    pub vehicles: Vec<u8>,
}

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

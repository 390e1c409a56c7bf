//! What reading a save or region files found.

use serde::Serialize;

use crate::Problem;
use crate::world::World;

/// A world that was read from files.
#[derive(Debug)]
pub struct Import {
    /// It has every record as a piece.
    pub world: World,
    /// What the files held.
    pub report: ImportReport,
}

/// What the files held.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ImportReport {
    /// `Structures.dat`, or all region files together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub structures: Option<FileReport>,
    /// `Barricades.dat`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wasm", tsify(type = "FileReport & { onVehicles: number }"))]
    pub barricades: Option<FileReport>,
    /// The damaged files that were recovered.
    pub damage: Vec<FileDamage>,
    /// What is wrong with a file, which has its `path`, and then a count of each kind of odd piece.
    pub problems: Vec<Problem>,
}

/// What came of recovering a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FileDamage {
    /// Its name.
    pub path: String,
    /// The error that reading it plainly gives.
    pub message: String,
    /// The pieces that were found in it.
    pub recovered: u32,
    /// The records that its backup added.
    pub from_backup: u32,
    /// Its bytes that could not be read. What was cut off its end cannot be counted.
    pub lost_bytes: u32,
}

/// What one file held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FileReport {
    /// Its format version.
    pub version: u8,
    /// Its pieces.
    pub count: u32,
    /// Those whose item is not in the catalog.
    pub unknown_asset: u32,
    /// Barricades on vehicles. They are carried and written back, but are not pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_vehicles: Option<u32>,
}

//! Where a map's picture lies in the world.

use glam::{Quat, Vec3};
use serde::Serialize;

use super::folder::MapFolder;
use crate::Problem;
use crate::rotation::{normalized, rotate};
use crate::unturned::NamedFile;
use crate::unturned::text::{Node, decode_up_to, parse_dat};

const HIERARCHY_BYTES: usize = 64 << 20;
const VOLUME: &str = "Cartography";

/// The point at the fractions `u` across a picture and `v` down it is `corner + u × across + v × down`, in x and z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct MapFrame {
    /// The top left corner.
    pub corner: [f32; 2],
    /// The top edge, from there.
    pub across: [f32; 2],
    /// The left edge, from there.
    pub down: [f32; 2],
}

impl MapFrame {
    pub(super) fn square(side: f32) -> Self {
        Self::around(Vec3::ZERO, Vec3::X * side, Vec3::NEG_Z * side)
    }

    fn around(center: Vec3, across: Vec3, down: Vec3) -> Self {
        let [corner, across, down] = [center - (across + down) / 2.0, across, down].map(|it| [it.x + 0.0, it.z + 0.0]);
        Self { corner, across, down }
    }

    /// That of the map's cartography volume, if it has one.
    pub(super) fn read(folder: &MapFolder, problems: &mut Vec<Problem>) -> Option<Self> {
        Self::in_hierarchy(folder.file("level.hierarchy")?).map_err(|problem| problems.push(problem)).ok()?
    }

    fn in_hierarchy(file: &NamedFile) -> Result<Option<Self>, Problem> {
        let text =
            decode_up_to(HIERARCHY_BYTES, &file.path, &file.bytes).map_err(|error| file.problem(error.message))?;
        if !text.contains(VOLUME) {
            return Ok(None);
        }
        let root = parse_dat(&text).map_err(|error| error.to_problem(&file.path))?;
        let is_volume =
            |entry: &&Node| entry.get("Type").and_then(Node::text).is_some_and(|name| name.contains(VOLUME));
        let Some(entry) = root.get("Items").and_then(|items| items.children().iter().find(is_volume)) else {
            return Ok(None);
        };
        let unusable =
            || file.problem(format!("The cartography volume in {} covers no ground, and is ignored", file.path));
        entry.get("Item").and_then(Self::of_volume).map(Some).ok_or_else(unusable)
    }

    fn of_volume(item: &Node) -> Option<Self> {
        let number = |field, axis| Some(item.get(field)?.get(axis)?.number()? as f32);
        let vector = |field| Some(Vec3::new(number(field, "X")?, number(field, "Y")?, number(field, "Z")?));
        let turned =
            vector("Rotation").zip(number("Rotation", "W")).map(|(it, w)| Quat::from_xyzw(it.x, it.y, it.z, w));
        let (rotation, scale) = (normalized(turned.unwrap_or(Quat::IDENTITY)), vector("Scale")?);
        let (across, down) = (rotate(rotation, Vec3::X * scale.x), rotate(rotation, Vec3::NEG_Z * scale.z));
        let area = across.cross(down).y.abs();
        (area.is_finite() && area >= 1.0).then_some(Self::around(vector("Position")?, across, down))
    }
}

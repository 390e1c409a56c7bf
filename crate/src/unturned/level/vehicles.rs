use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::rotation::{about_x, about_y, about_z};
use crate::unturned::NamedFile;
use crate::unturned::bytes::Cursor;
use crate::unturned::game::Stored;
use crate::unturned::party::name_of;
use crate::unturned::stored_item::StoredItem;

/// A vehicle of `Vehicles.dat`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct GameVehicle {
    /// Its id or, in a version without ids, its place in the file.
    pub id: u32,
    /// Where it stands.
    pub position: Vec3,
    /// The identity is upright.
    pub rotation: Quat,
    /// Whoever last used its lock.
    pub owner: Option<String>,
    /// That player's group.
    pub group: Option<String>,
    /// What its trunk holds, without names.
    pub trunk: Vec<StoredItem>,
}

/// Reads `Vehicles.dat`, which says where the barricades on vehicles are. Versions before 3 give no vehicles.
pub fn read_vehicles(file: &NamedFile) -> Result<Vec<GameVehicle>, Error> {
    // Those had no trunks, so leaving them out hides no items.
    if matches!(file.bytes[..], [0..3, ..]) {
        return Ok(Vec::new());
    }
    super::read_whole(file, 3..=17, |cursor, version| {
        (0..cursor.u16()?).map(|place| read_vehicle(cursor, version, place.into())).collect()
    })
}

fn read_vehicle(cursor: &mut Cursor, version: u8, place: u32) -> Option<GameVehicle> {
    // Each field is its size, and the version that first has it.
    let skip = |cursor: &mut Cursor, fields: &[(usize, u8)]| {
        cursor.take(fields.iter().filter(|field| version >= field.1).map(|field| field.0).sum()).map(drop)
    };
    let _kind = if version >= 14 { cursor.long() } else { cursor.take(2) }?;
    let id = cursor.when(version >= 12, Cursor::u32)?.unwrap_or(place);
    // Its skin, effect and place on the rails.
    skip(cursor, &[(2, 8), (2, 9), (4, 10)])?;
    let (position, angles) = (Vec3::from(cursor.triple()?), cursor.triple()?);
    // Its fuel, health and charge.
    skip(cursor, &[(2, 3), (2, 3), (2, 6)])?;
    let (_battery, _tyres) = (cursor.when(version >= 15, Cursor::long)?, cursor.when(version >= 7, Cursor::u8)?);
    let (owner, group) = (cursor.when(version >= 5, Cursor::u64)?, cursor.when(version >= 5, Cursor::u64)?);
    let _is_locked = cursor.when(version >= 5, Cursor::u8)?;
    for _turret in 0..cursor.when(version >= 4, Cursor::u8)?.unwrap_or(0) {
        cursor.long()?;
    }
    let has_trunk = cursor.when(version >= 11, Cursor::u8)?.is_some_and(|byte| byte != 0);
    let count = cursor.when(has_trunk, Cursor::u8)?.unwrap_or(0);
    let trunk = (0..count).map(|_| Stored::read(cursor, true, Cursor::long).as_ref().map(StoredItem::from));
    let trunk = trunk.collect::<Option<_>>()?;
    // Its decay timer, its paint, and whether the map spawned it.
    skip(cursor, &[(4, 13), (4, 16), (1, 17)])?;

    let [pitch, yaw, roll] = angles.map(|angle| f64::from(angle).to_radians());
    let rotation = (about_y(yaw) * about_x(pitch) * about_z(roll)).as_quat();
    let (owner, group) = (owner.and_then(name_of), group.and_then(name_of));
    (position.is_finite() && rotation.is_finite()).then_some(GameVehicle {
        id,
        position,
        rotation,
        owner,
        group,
        trunk,
    })
}

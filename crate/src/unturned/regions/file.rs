//! One `Structures_{x}_{y}.dat`, as records.

use glam::Quat;

use crate::rotation::length;
use crate::rotation::{about_x, about_y, about_z};
use crate::unturned::bytes::{Cursor, put_floats, swap_guid_order};
use crate::unturned::game::region_of;

pub(super) const LATEST_VERSION: u8 = 9;
pub(super) const HEADER_SIZE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Record {
    /// In the order in which it is spelt.
    pub guid: [u8; 16],
    pub position: [f32; 3],
    pub rotation: Quat,
    pub owner: u64,
    pub group: u64,
    pub id: u32,
    pub active_at: u32,
    pub health_percent: u8,
}

pub(super) fn is_supported(version: u8) -> bool {
    (8..=LATEST_VERSION).contains(&version)
}

/// Whether the bytes are a sound region file with something in it.
pub(crate) fn is_region_file(bytes: &[u8]) -> bool {
    let mut records = Vec::new();
    let is_likely = |record: &Record| {
        region_of(record.position).is_some() && record.guid != [0; 16] && (1..=100).contains(&record.health_percent)
    };
    read_records(bytes, &mut records).is_ok() && records.first().is_some_and(is_likely)
}

/// After damage, `records` holds all that came before it.
pub(super) fn read_records(bytes: &[u8], records: &mut Vec<Record>) -> Result<(), (usize, &'static str)> {
    const SHORT: &str = "the file is cut short";
    let mut cursor = Cursor::at(bytes, 0);
    let version = cursor.u8().ok_or((0, "the file is empty"))?;
    if !is_supported(version) {
        return Err((0, "it has no version"));
    }
    for _ in 0..cursor.u16().ok_or((1, SHORT))? {
        let offset = cursor.offset;
        let record = Record::read(&mut cursor, version).ok_or((offset, SHORT))?;
        // A piece has an id or some health, so this also catches zeros that start inside the record.
        if (record.id, record.active_at, record.health_percent) == (0, 0, 0) {
            return Err((offset, "a record is wiped with zeros"));
        }
        if !record.position.iter().all(|value| value.is_finite()) || !record.rotation.is_finite() {
            return Err((offset, "a position or rotation is not a finite number"));
        }
        if (length(record.rotation) - 1.0).abs() > 0.01 {
            return Err((offset, "a rotation is not a unit quaternion"));
        }
        records.push(record);
    }
    if cursor.rest().is_empty() { Ok(()) } else { Err((cursor.offset, "the file goes on after its last record")) }
}

/// There must be at most 65,535 records.
pub(super) fn write(records: &[Record]) -> Vec<u8> {
    let mut out = vec![LATEST_VERSION];
    out.extend((records.len() as u16).to_le_bytes());
    for record in records {
        out.extend(swap_guid_order(record.guid));
        put_floats(&mut out, &record.position);
        put_floats(&mut out, &record.rotation.to_array());
        out.extend(record.owner.to_le_bytes());
        out.extend(record.group.to_le_bytes());
        out.extend(record.id.to_le_bytes());
        out.extend(record.active_at.to_le_bytes());
        out.push(record.health_percent);
    }
    out
}

impl Record {
    fn read(cursor: &mut Cursor, version: u8) -> Option<Self> {
        Some(Self {
            guid: swap_guid_order(cursor.array()?),
            position: cursor.triple()?,
            rotation: match version {
                LATEST_VERSION => Quat::from_xyzw(cursor.f32()?, cursor.f32()?, cursor.f32()?, cursor.f32()?),
                _ => rotation_of_bytes(cursor.array()?),
            },
            owner: cursor.u64()?,
            group: cursor.u64()?,
            id: cursor.u32()?,
            active_at: cursor.u32()?,
            health_percent: cursor.u8()?,
        })
    }
}

fn rotation_of_bytes(bytes: [u8; 3]) -> Quat {
    let [pitch, yaw, roll] = bytes.map(|byte| 2 * i32::from(byte) - 1);
    // The steps are odd degrees, so an upright piece is stored a degree off.
    let level = |degrees: i32| if matches!(degrees.rem_euclid(360), 1 | 359) { 0 } else { degrees };
    let [pitch, yaw, roll] = [level(pitch), yaw, level(roll)].map(|degrees| f64::from(degrees).to_radians());
    (about_y(yaw) * about_x(pitch) * about_z(roll)).as_quat()
}

//! One piece as a save file holds it.

use std::borrow::Cow;

use super::layout::Layout;
use crate::catalog::{Guid, Item, ItemId};
use crate::unturned::bytes::{Cursor, put_floats, swap_guid_order};

/// The last-active time of pieces that belong to the level.
pub(in crate::unturned) const NEVER_INACTIVE: u32 = u32::MAX;
const GUID_SIZE: u16 = 16;

/// How a file names an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::unturned) enum Asset {
    Legacy(u16),
    /// In the order in which it is spelt.
    Guid([u8; 16]),
}

impl Asset {
    /// How a version names the item, if it can.
    pub(super) fn of(item: &Item, layout: Layout) -> Option<Self> {
        if layout.has_guids() { item.guid.map(|guid| Self::Guid(guid.0)) } else { item.legacy_id.map(Self::Legacy) }
    }

    pub fn id(self) -> ItemId {
        match self {
            Self::Legacy(id) => ItemId::Legacy(id),
            Self::Guid(guid) => ItemId::Guid(Guid(guid)),
        }
    }

    pub fn is_zero(self) -> bool {
        self == Self::Legacy(0) || self == Self::Guid([0; 16])
    }
}

/// Why the bytes at some place are not a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Short,
    Zeros,
    NotFinite,
    BadGuid,
    /// The file goes on after its last list.
    Trailing,
    TooMany,
}

/// Fields that a version lacks are `None` or 0.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Record<'a> {
    /// The index of the list that holds it.
    pub region: u16,
    pub asset: Asset,
    pub instance_id: Option<u32>,
    pub health: u16,
    pub state: Cow<'a, [u8]>,
    pub tail: Tail,
}

/// The part of a record after its state, which has a fixed size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tail {
    pub position: [f32; 3],
    /// Pitch, yaw and roll in degrees. A missing pitch reads as upright.
    pub angles: [f32; 3],
    pub owner: u64,
    pub group: u64,
    pub active_at: Option<u32>,
    pub build: Option<u8>,
}

impl<'a> Record<'a> {
    /// Moves the cursor past the record, or leaves it where it was.
    pub fn read(cursor: &mut Cursor<'a>, layout: Layout, region: u16) -> Result<Self, Flaw> {
        let mut ahead = *cursor;
        let (record, guid_size) = Self::read_fields(&mut ahead, layout, region).ok_or(Flaw::Short)?;
        if cursor.rest()[..ahead.offset - cursor.offset].iter().all(|&byte| byte == 0) {
            return Err(Flaw::Zeros);
        }
        if guid_size.is_some_and(|size| size != GUID_SIZE) {
            return Err(Flaw::BadGuid);
        }
        if !record.tail.position.iter().chain(&record.tail.angles).all(|value| value.is_finite()) {
            return Err(Flaw::NotFinite);
        }
        *cursor = ahead;
        Ok(record)
    }

    fn read_fields(cursor: &mut Cursor<'a>, layout: Layout, region: u16) -> Option<(Self, Option<u16>)> {
        let guid_size = cursor.when(layout.has_guids(), Cursor::u16)?;
        let asset = match guid_size {
            Some(_) => Asset::Guid(swap_guid_order(cursor.array()?)),
            None => Asset::Legacy(cursor.u16()?),
        };
        let instance_id = cursor.when(layout.has_instance_ids(), Cursor::u32)?;
        let health = cursor.u16()?;
        let state_size = cursor.when(layout.has_state(), Cursor::u16)?.unwrap_or(0);
        let state = Cow::Borrowed(cursor.take(state_size.into())?);
        Some((Self { region, asset, instance_id, health, state, tail: Tail::read(cursor, layout)? }, guid_size))
    }

    /// The caller has made sure that the record fits the layout.
    pub fn write(&self, out: &mut Vec<u8>, layout: Layout) {
        match self.asset {
            Asset::Legacy(id) => out.extend(id.to_le_bytes()),
            Asset::Guid(guid) => {
                out.extend(GUID_SIZE.to_le_bytes());
                out.extend(swap_guid_order(guid));
            }
        }
        if layout.has_instance_ids() {
            out.extend(self.instance_id.unwrap_or(0).to_le_bytes());
        }
        out.extend(self.health.to_le_bytes());
        if layout.has_state() {
            out.extend((self.state.len() as u16).to_le_bytes());
            out.extend_from_slice(&self.state);
        }
        self.tail.write(out, layout);
    }
}

impl Tail {
    pub fn read(cursor: &mut Cursor, layout: Layout) -> Option<Self> {
        let position = cursor.triple()?;
        let angles = if layout.has_float_angles() {
            cursor.triple()?
        } else {
            let upright = if layout.has_legacy_angles() { 0 } else { 135 };
            let pitch = cursor.when(layout.has_pitch(), Cursor::u8)?.unwrap_or(upright);
            let yaw = cursor.u8()?;
            let roll = cursor.when(layout.has_roll(), Cursor::u8)?.unwrap_or(0);
            [pitch, yaw, roll].map(|step| f32::from(step) * 2.0)
        };
        Some(Self {
            position,
            angles,
            owner: cursor.when(layout.has_owner(), Cursor::u64)?.unwrap_or(0),
            group: cursor.when(layout.has_owner(), Cursor::u64)?.unwrap_or(0),
            active_at: cursor.when(layout.has_active_at(), Cursor::u32)?,
            build: cursor.when(layout.has_build(), Cursor::u8)?,
        })
    }

    fn write(&self, out: &mut Vec<u8>, layout: Layout) {
        put_floats(out, &self.position);
        if layout.has_float_angles() {
            put_floats(out, &self.angles);
        } else {
            let [pitch, yaw, roll] = self.angles.map(|degrees| (degrees / 2.0) as u8);
            out.extend(layout.has_pitch().then_some(pitch));
            out.push(yaw);
            out.extend(layout.has_roll().then_some(roll));
        }
        if layout.has_owner() {
            out.extend(self.owner.to_le_bytes());
            out.extend(self.group.to_le_bytes());
        }
        if layout.has_active_at() {
            out.extend(self.active_at.unwrap_or(NEVER_INACTIVE).to_le_bytes());
        }
        if layout.has_build() {
            out.push(self.build.unwrap_or(0));
        }
    }
}

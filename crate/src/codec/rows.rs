//! One piece: flags, its position, and then only the fields that the piece before it doesn't predict.

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::catalog::Build;
use crate::encoding::{Reader, malformed, put};
use crate::grid::Pose;
use crate::sections::{Sections, is_default};
use crate::world::{Details, Party, Piece, PieceData, PieceExtras, StoredAngles, Template};

// The fields that a row can have, in their order. The seven most common fit the first byte of the flags.
const ITEM: u16 = 1;
const TURN: u16 = 1 << 1;
const HEALTH: u16 = 1 << 2;
const PARTY: u16 = 1 << 3;
const ACTIVE_AT: u16 = 1 << 4;
const INSTANCE_ID: u16 = 1 << 5;
const HOST: u16 = 1 << 6;
const DETAILS: u16 = 1 << 7;
const ID: u16 = 1 << 8;
const EXTRAS: u16 = 1 << 9;
const ALL_FIELDS: u16 = (1 << 10) - 1;

/// A rotation in its shortest exact form. Floats are kept as bits, so that equal means identical.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Turn {
    /// A quaternion's y and w; x and z are 0.
    Upright([Bits; 2]),
    Quaternion([Bits; 4]),
    /// A save's angles of 270, twice this, and 0.
    YawStep(u8),
    /// A save's angles of twice these, and whether they follow the legacy convention.
    Steps([u8; 3], bool),
    /// A save's angles of 270, this, and 0.
    Yaw(Bits),
    Degrees([Bits; 3], bool),
}

type Bits = [u8; 4];

/// Whole seconds, as game saves have, are stored as a difference from the last whole seconds.
#[derive(Serialize, Deserialize)]
enum Time {
    Later(i32),
    Exact(f64),
}

#[derive(Serialize, Deserialize)]
struct StoredDetails<'a> {
    scale: Option<[f32; 3]>,
    #[serde(borrow)]
    data: Option<StoredData<'a>>,
    state: Option<&'a [u8]>,
    build: Option<u8>,
    filed_region: Option<[u8; 2]>,
}

#[derive(Serialize, Deserialize)]
struct StoredData<'a> {
    #[serde(borrow)]
    tags: Vec<&'a str>,
    attributes: Vec<(&'a str, f64)>,
    extension: Option<&'a str>,
}

/// The piece before. The next is expected to be like it, with the next id and instance id, and no host or details.
struct Previous {
    id: u32,
    item: u32,
    turn: Turn,
    /// That of the last piece of each item.
    health: Vec<Option<u16>>,
    party: u32,
    active_at: f64,
    instance_id: Option<u32>,
}

impl Default for Previous {
    fn default() -> Self {
        let turn = Turn::Upright([0.0, 1.0].map(f32::to_le_bytes));
        Self { id: 0, item: 0, turn, health: Vec::new(), party: 0, active_at: 0.0, instance_id: None }
    }
}

impl Previous {
    fn next_instance_id(&self) -> Option<u32> {
        self.instance_id.map(|id| id.wrapping_add(1))
    }

    fn health_of(&mut self, item: u32) -> &mut Option<u16> {
        if self.health.len() <= item as usize {
            self.health.resize(item as usize + 1, None);
        }
        &mut self.health[item as usize]
    }
}

fn difference(from: u32, to: u32) -> i32 {
    to.wrapping_sub(from) as i32
}

#[derive(Default)]
pub(super) struct RowWriter {
    rows: Vec<u8>,
    count: u32,
    pub has_extras: bool,
    previous: Previous,
}

impl RowWriter {
    pub fn put(&mut self, piece: &Piece, item: u32, party: u32) {
        let (out, previous, turn) = (&mut self.rows, &mut self.previous, Turn::of(piece));
        let flag = |field: u16, is_present: bool| if is_present { field } else { 0 };
        let fields = flag(ITEM, item != previous.item)
            | flag(TURN, turn != previous.turn)
            | flag(HEALTH, piece.health != std::mem::replace(previous.health_of(item), piece.health))
            | flag(PARTY, party != previous.party)
            | flag(ACTIVE_AT, piece.active_at.to_bits() != previous.active_at.to_bits())
            | flag(INSTANCE_ID, piece.instance_id != previous.next_instance_id())
            | flag(HOST, piece.host.is_some())
            | flag(DETAILS, piece.has_details())
            | flag(ID, piece.id != previous.id.wrapping_add(1))
            | flag(EXTRAS, !piece.is_plain() && !is_default(piece.extras()));
        put(out, &(fields, piece.position.to_array()));
        if fields & ITEM != 0 {
            put(out, &item);
        }
        if fields & TURN != 0 {
            put(out, &turn);
        }
        if fields & HEALTH != 0 {
            put(out, &piece.health);
        }
        if fields & PARTY != 0 {
            put(out, &party);
        }
        if fields & ACTIVE_AT != 0 {
            let (from, to) = (previous.active_at as u32, piece.active_at as u32);
            let is_whole = f64::from(to).to_bits() == piece.active_at.to_bits();
            put(out, &if is_whole { Time::Later(difference(from, to)) } else { Time::Exact(piece.active_at) });
        }
        if fields & INSTANCE_ID != 0 {
            put(out, &piece.instance_id.map(|id| difference(previous.instance_id.unwrap_or(0), id)));
        }
        if let Some(host) = piece.host {
            put(out, &host);
        }
        if fields & DETAILS != 0 {
            put(out, &StoredDetails::of(piece.details()));
        }
        if fields & ID != 0 {
            put(out, &difference(previous.id, piece.id));
        }
        if fields & EXTRAS != 0 {
            piece.extras().to_sections().write(out);
            self.has_extras = true;
        }
        (previous.id, previous.item, previous.turn, previous.party) = (piece.id, item, turn, party);
        (previous.active_at, previous.instance_id) = (piece.active_at, piece.instance_id);
        self.count += 1;
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        put(out, &self.count);
        // With room for a checksum, the blob is not copied again.
        out.reserve(self.rows.len() + size_of::<u32>());
        out.extend_from_slice(&self.rows);
    }
}

pub(super) struct RowReader<'a> {
    templates: &'a [Arc<Template>],
    parties: &'a [Arc<Party>],
    previous: Previous,
    /// Stored angles take trigonometry, and a base has few of them: each is kept under its yaw.
    rotations: [Option<(StoredAngles, bool, Quat)>; 64],
}

impl<'a> RowReader<'a> {
    pub fn new(templates: &'a [Arc<Template>], parties: &'a [Arc<Party>]) -> Self {
        Self { templates, parties, previous: Previous::default(), rotations: [None; 64] }
    }

    #[inline(always)]
    pub fn take(&mut self, reader: &mut Reader) -> Result<Piece, Error> {
        let previous = &mut self.previous;
        let (fields, position) = (reader.take::<u16>()?, reader.take_floats::<3>()?);
        if fields & ITEM != 0 {
            previous.item = reader.take()?;
        }
        let template = self.templates.get(previous.item as usize).filter(|_| fields <= ALL_FIELDS);
        let template = template.ok_or_else(malformed)?;
        if fields & TURN != 0 {
            previous.turn = reader.take()?;
        }
        if fields & HEALTH != 0 {
            *previous.health_of(previous.item) = reader.take()?;
        }
        if fields & PARTY != 0 {
            previous.party = reader.take()?;
        }
        let party = self.parties.get(previous.party as usize).ok_or_else(malformed)?;
        if fields & ACTIVE_AT != 0 {
            previous.active_at = match reader.take()? {
                Time::Later(seconds) => (previous.active_at as u32).wrapping_add_signed(seconds).into(),
                Time::Exact(time) => time,
            };
        }
        previous.instance_id = if fields & INSTANCE_ID != 0 {
            reader.take::<Option<i32>>()?.map(|step| previous.instance_id.unwrap_or(0).wrapping_add_signed(step))
        } else {
            previous.next_instance_id()
        };
        let host = if fields & HOST != 0 { Some(reader.take()?) } else { None };
        let details = if fields & DETAILS != 0 { Some(reader.take::<StoredDetails>()?) } else { None };
        previous.id = previous.id.wrapping_add_signed(if fields & ID != 0 { reader.take()? } else { 1 });

        let pose = Pose::new(position.into(), Quat::IDENTITY);
        let mut piece = Piece::new(previous.id, template.clone(), pose, party.clone());
        (piece.health, piece.host) = (*previous.health_of(previous.item), host);
        (piece.active_at, piece.instance_id) = (previous.active_at, previous.instance_id);
        if let Some(stored) = details {
            piece.edit_details(|details| *details = stored.restore());
        }
        if fields & EXTRAS != 0 {
            let stored = PieceExtras::from_sections(Sections::read(reader)?)?;
            piece.edit_extras(|extras| *extras = stored);
        }
        self.turn(&mut piece);
        Ok(piece)
    }

    fn turn(&mut self, piece: &mut Piece) {
        let (degrees, legacy) = match self.previous.turn {
            Turn::Upright(parts) => {
                let [y, w] = parts.map(f32::from_le_bytes);
                return piece.rotation = Quat::from_xyzw(0.0, y, 0.0, w);
            }
            Turn::Quaternion(parts) => return piece.rotation = Quat::from_array(parts.map(f32::from_le_bytes)),
            Turn::YawStep(step) => ([270.0, degrees_of(step), 0.0], false),
            Turn::Steps(steps, legacy) => (steps.map(degrees_of), legacy),
            Turn::Yaw(yaw) => ([270.0, f32::from_le_bytes(yaw), 0.0], false),
            Turn::Degrees(degrees, legacy) => (degrees.map(f32::from_le_bytes), legacy),
        };
        let (angles, hinged) = (StoredAngles { degrees, legacy }, piece.build().is_some_and(Build::is_hinged));
        let bits = |angles: StoredAngles| (angles.degrees.map(f32::to_bits), angles.legacy);
        let kept = &mut self.rotations[(degrees[1] / 2.0) as usize % 64];
        piece.rotation = match *kept {
            Some((known, as_hinged, rotation)) if bits(known) == bits(angles) && as_hinged == hinged => rotation,
            _ => kept.insert((angles, hinged, angles.rotation(hinged))).2,
        };
        piece.stored_angles = Some(angles);
    }
}

fn degrees_of(step: u8) -> f32 {
    f32::from(step) * 2.0
}

impl Turn {
    /// A piece that has stored angles has exactly the rotation that they stand for.
    #[inline]
    fn of(piece: &Piece) -> Self {
        let Some(StoredAngles { degrees, legacy }) = piece.stored_angles else {
            return match piece.rotation.to_array().map(f32::to_le_bytes) {
                [[0, 0, 0, 0], y, [0, 0, 0, 0], w] => Self::Upright([y, w]),
                parts => Self::Quaternion(parts),
            };
        };
        let steps = degrees.map(|angle| (angle / 2.0) as u8);
        let on_steps = steps.map(|step| degrees_of(step).to_bits()) == degrees.map(f32::to_bits);
        let only_yaw = degrees[0] == 270.0 && degrees[2].to_bits() == 0 && !legacy;
        match (on_steps, only_yaw) {
            (true, true) => Self::YawStep(steps[1]),
            (true, false) => Self::Steps(steps, legacy),
            (false, true) => Self::Yaw(degrees[1].to_le_bytes()),
            (false, false) => Self::Degrees(degrees.map(f32::to_le_bytes), legacy),
        }
    }
}

impl<'a> StoredDetails<'a> {
    fn of(Details { scale, data, state, build, filed_region }: &'a Details) -> Self {
        let data = (!data.is_empty()).then(|| StoredData {
            tags: data.tags.iter().map(String::as_str).collect(),
            attributes: data.attributes.iter().map(|(name, &value)| (name.as_str(), value)).collect(),
            extension: data.extension.as_deref(),
        });
        let scale = (*scale != Vec3::ONE).then(|| scale.to_array());
        Self { scale, data, state: state.as_deref(), build: *build, filed_region: *filed_region }
    }

    fn restore(self) -> Details {
        let mut data = PieceData::default();
        if let Some(StoredData { tags, attributes, extension }) = self.data {
            data.tags = tags.into_iter().map(Into::into).collect();
            attributes.into_iter().for_each(|(name, value)| _ = data.attributes.insert(name.into(), value));
            data.extension = extension.map(Into::into);
        }
        let (scale, state) = (self.scale.map_or(Vec3::ONE, Into::into), self.state.map(Into::into));
        Details { scale, data, state, build: self.build, filed_region: self.filed_region }
    }
}

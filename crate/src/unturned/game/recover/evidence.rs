//! How much some bytes look like a record. The files have no checksum and no markers, so this is all there is to go on.

use crate::unturned::bytes::Cursor;
use crate::unturned::game::layout::{Layout, region_of};
use crate::unturned::game::record::{NEVER_INACTIVE, Record, Tail};

/// The upper half of every Steam id of a person.
const STEAM_ACCOUNT: u64 = 0x0110_0001;
const YEAR: u32 = 365 * 24 * 3600;
const BUILD_TYPES_AT_MOST: u8 = 64;

/// From 2014, before the game's first release, to 2100.
pub(in crate::unturned) fn is_likely_date(seconds: u32) -> bool {
    (1_388_534_400..4_102_444_800).contains(&seconds)
}

/// Whether the numbers could be a place and a rotation. Few stray bytes pass.
pub(super) fn is_sane(tail: &Tail) -> bool {
    let ordinary = |value: f32, limit: f32| value == 0.0 || (1e-12..=limit).contains(&value.abs());
    tail.position.iter().all(|&value| ordinary(value, 32_768.0))
        && tail.position != [0.0; 3]
        && tail.angles.iter().all(|&value| value.abs() <= 512.0)
}

/// Whether every field holds what the game would write.
pub(super) fn is_typical(tail: &Tail, saved_at: Option<u32>) -> bool {
    let latest = saved_at.filter(|&time| is_likely_date(time)).map_or(u32::MAX, |time| time + YEAR);
    let typical_time = |time| {
        time == NEVER_INACTIVE || (is_likely_date(time) && time <= latest) || (time > 0 && Some(time) == saved_at)
    };
    is_sane(tail)
        && region_of(tail.position).is_some()
        && tail.angles.iter().all(|value| value.abs() <= 360.0)
        && matches!(tail.owner >> 32, 0 | STEAM_ACCOUNT)
        && tail.group >> 56 <= 1
        && tail.active_at.is_none_or(typical_time)
        && tail.build.is_none_or(|build| build < BUILD_TYPES_AT_MOST)
}

/// Whether the record lies in the region whose list it was read from.
pub(super) fn is_at_home(record: &Record, layout: Layout) -> bool {
    let region = region_of(record.tail.position);
    if layout.has_regions() { region == Some(record.region) } else { region.is_some() }
}

/// Whether it ends in more zeros than a piece would: the last number of its position is gone.
pub(super) fn is_wiped(tail: &Tail) -> bool {
    tail.position[2] == 0.0 && tail.angles[1] == 0.0 && tail.owner == 0 && tail.active_at.unwrap_or(0) == 0
}

/// Whether the state holds the end of a neighbour, as it does when noise has been read as its length.
pub(super) fn has_swallowed_others(record: &Record, layout: Layout, saved_at: Option<u32>) -> bool {
    let is_neighbour = |tail: Tail| {
        let is_person = tail.owner >> 32 == STEAM_ACCOUNT || tail.active_at == Some(NEVER_INACTIVE);
        is_person && is_typical(&tail, saved_at) && region_of(tail.position) >= Some(record.region)
    };
    (0..record.state.len())
        .map_while(|offset| Tail::read(&mut Cursor::at(&record.state, offset), layout))
        .any(is_neighbour)
}

/// Whether it could be in a vehicle's own coordinates.
pub(super) fn is_near_origin(tail: &Tail) -> bool {
    tail.position.iter().all(|value| value.abs() <= 128.0)
}

//! Reads what is left of a damaged save file.
//!
//! The reader follows the file's own counts for as long as the records make sense. When they stop, it has lost its
//! place, and [`search`] looks for the next record.

mod backup;
mod evidence;
mod reader;
mod search;
#[cfg(test)]
mod tests;

pub(super) use backup::fill_from_backup;
pub(in crate::unturned) use evidence::is_likely_date;
pub(super) use reader::Gap;

use self::evidence::{has_swallowed_others, is_at_home, is_sane};
use self::reader::{Expect, Place, Reader, Recovered};
use super::file::{Section, read_vehicles};
use super::layout::{Layout, nearest_region};
use super::record::{Flaw, Record};
use crate::catalog::Kind;
use crate::limits;
use crate::unturned::bytes::Cursor;

/// This many unusual records in a row mean that the reader has lost its place.
const DOUBTS_AT_MOST: usize = 16;

pub(super) fn recover(bytes: &[u8], layout: Layout) -> Recovered<'_> {
    let mut reader = Reader::new(bytes, layout);
    reader.read_to_end();
    reader.finish()
}

/// For a file whose header is wiped: the version that explains the most records, and the latest among equals.
pub(super) fn recover_any_version(bytes: &[u8], kind: Kind) -> Recovered<'_> {
    let score = |recovered: &Recovered| recovered.file.records.len().saturating_sub(recovered.gaps.len());
    let mut best = recover(bytes, Layout::latest(kind));
    for version in (1..Layout::latest(kind).version).rev() {
        let next = recover(bytes, Layout { kind, version });
        if score(&next) > score(&best) {
            best = next;
        }
    }
    let times = best.file.records.iter().filter_map(|record| record.tail.active_at);
    best.file.saved_at = times.filter(|&time| is_likely_date(time)).max().filter(|_| best.file.layout.has_saved_at());
    best
}

/// Whether the first record of the file is one that this layout would hold.
pub(super) fn starts_well(bytes: &[u8], layout: Layout) -> bool {
    let reader = Reader::new(bytes, layout);
    reader.next_list(layout.header_size(), 0).is_some_and(|(_, first)| is_at_home(&first, layout))
}

impl<'a> Reader<'a> {
    fn read_to_end(&mut self) {
        self.regions_end = search::end_of_last_zero_run(self.bytes);
        let mut place = Place { offset: self.layout.header_size(), region: 0, expect: Expect::Count };
        while self.found.file.records.len() <= limits::PIECES {
            let stop = match self.step(place) {
                Ok(next) => {
                    place = next;
                    continue;
                }
                Err(stop) => stop,
            };
            if place.region == self.layout.list_count() && self.read_sound_ending(place.offset) {
                return;
            }
            match self.search() {
                Some(next) => place = next,
                None => return self.give_up(place, stop),
            }
        }
    }

    fn step(&mut self, place: Place) -> Result<Place, Flaw> {
        if place.region == self.layout.list_count() {
            return Err(Flaw::Trailing);
        }
        match place.expect {
            Expect::Count => self.read_count(place),
            Expect::Records(left) => self.read_record(place, left),
            Expect::Either => {
                let next = self.find_next(place.offset, place.region);
                let next = next.unwrap_or(Place { region: place.region + 1, expect: Expect::Count, ..place });
                if next.expect == Expect::Either { self.read_record(next, 0) } else { Ok(next) }
            }
        }
    }

    fn read_count(&mut self, place: Place) -> Result<Place, Flaw> {
        let mut cursor = Cursor::at(self.bytes, place.offset);
        let count = cursor.u16().ok_or(Flaw::Short)?;
        let offset = cursor.offset;
        if count == 0 {
            return Ok(Place { offset, region: place.region + 1, expect: Expect::Count });
        }
        if self.layout.has_regions() && self.has_counted_too_far(cursor, count, place.region) {
            return Err(Flaw::Zeros);
        }
        Ok(Place { offset, region: place.region, expect: Expect::Records(count) })
    }

    /// Wiped records read as empty regions, so the list after them belongs to an earlier region than it seems to.
    fn has_counted_too_far(&self, mut cursor: Cursor<'a>, count: u16, region: u16) -> bool {
        let list = (0..count.min(8)).map_while(|_| Record::read(&mut cursor, self.layout, region).ok());
        let list: Vec<_> = list.collect();
        let Some(first) = list.first().filter(|_| !list.iter().any(|record| is_at_home(record, self.layout))) else {
            return false;
        };
        // A list of strays looks the same, but the next list is then where the counts say.
        let next_is_at_home = list.len() == usize::from(count)
            && self.next_list(cursor.offset, region + 1).is_some_and(|(_, next)| is_at_home(&next, self.layout));
        (self.kept_until.1..region).contains(&nearest_region(first.tail.position)) && !next_is_at_home
    }

    /// `left` counts this record too, and is 0 where the count was lost.
    fn read_record(&mut self, place: Place, left: u16) -> Result<Place, Flaw> {
        let mut cursor = Cursor::at(self.bytes, place.offset);
        let record = Record::read(&mut cursor, self.layout, place.region)?;
        let sane = is_sane(&record.tail) && !record.asset.is_zero();
        if !sane
            || has_swallowed_others(&record, self.layout, self.found.file.saved_at)
            || self.doubtful.len() == DOUBTS_AT_MOST
        {
            return Err(Flaw::NotFinite);
        }
        if is_at_home(&record, self.layout) || (self.layout.has_active_at() && self.is_typical(&record)) {
            self.found.file.records.append(&mut self.doubtful);
            self.found.file.records.push(record);
            self.kept_until = (cursor.offset, place.region);
        } else {
            self.doubtful.push(record);
        }
        let (region, expect) = match left {
            0 => (place.region, Expect::Either),
            1 => (place.region + 1, Expect::Count),
            _ => (place.region, Expect::Records(left - 1)),
        };
        Ok(Place { offset: cursor.offset, region, expect })
    }

    /// Nothing after the last kept record reads as a region's record.
    fn give_up(&mut self, place: Place, stop: Flaw) {
        let end = self.bytes.len();
        let past_regions = place.region == self.layout.list_count();
        // Stray bytes and zeros also end in the middle of something, but they don't end with a sound record's region.
        let wiped = stop == Flaw::Trailing && self.bytes[place.offset..].iter().take(64).all(|&byte| byte == 0);
        if past_regions && !wiped && self.keep_vehicles_before_damage(place.offset) {
            return self.found.file.records.append(&mut self.doubtful);
        }
        if stop == Flaw::Short && self.regions_end <= self.kept_until.0.max(place.offset + 1) {
            self.found.file.records.append(&mut self.doubtful);
            let from = if end < self.layout.header_size() { Section::Header } else { Section::List(place.region) };
            return self.push_gap(place.offset.min(end)..end, from, Section::End);
        }
        let vehicles = self.search_vehicles();
        self.open_gap(vehicles.unwrap_or(end), if vehicles.is_some() { Section::Vehicles } else { Section::End });
    }

    /// Gives false if what stands here is not the start of the vehicle lists after all.
    fn keep_vehicles_before_damage(&mut self, offset: usize) -> bool {
        let (mut cursor, mut vehicles) = (Cursor::at(self.bytes, offset), Vec::new());
        let whole = !self.layout.has_vehicles() || read_vehicles(&mut cursor, self.layout, &mut vehicles).is_ok();
        if self.regions_end > offset + 1 && self.search_vehicles().is_some() {
            return false;
        }
        let read = vehicles.len();
        let mut sound = true;
        vehicles.retain_mut(|vehicle| {
            let keep = sound && (vehicle.id != 0 || !self.layout.has_vehicle_ids());
            let typical = vehicle.records.iter().take_while(|record| self.is_typical(record)).count();
            sound = keep && typical == vehicle.records.len();
            vehicle.records.truncate(typical);
            keep
        });
        let from = if whole && sound && read == vehicles.len() { Section::End } else { Section::Vehicles };
        self.found.file.vehicles = vehicles;
        self.push_gap(cursor.offset..self.bytes.len(), from, Section::End);
        true
    }
}

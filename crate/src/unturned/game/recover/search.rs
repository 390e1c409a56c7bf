//! Finds the reader's place again after damage.
//!
//! It looks for the *end* of a record, which has a fixed size and many fields to check. The start is no good for this:
//! any two bytes pass for the length of a state, and one in a hundred leads to some later record's sound end.

use rustc_hash::FxHashMap;

use super::evidence::{is_at_home, is_near_origin, is_typical, is_wiped};
use super::reader::{Expect, Place, Reader, Recovered};
use crate::unturned::bytes::{Cursor, leading_zeros};
use crate::unturned::game::file::Section;
use crate::unturned::game::layout::nearest_region;
use crate::unturned::game::record::{Asset, Record, Tail};

/// Longer than the zeros in any state.
const LONG_ZERO_RUN: usize = 256;
/// Possible starts kept for the record whose end was found.
const CANDIDATES_AT_MOST: usize = 8;

pub(super) fn end_of_last_zero_run(bytes: &[u8]) -> usize {
    let mut run = 0;
    for (offset, &byte) in bytes.iter().enumerate().rev() {
        run = if byte == 0 { run + 1 } else { 0 };
        if run == LONG_ZERO_RUN {
            return offset + run;
        }
    }
    0
}

impl<'a> Reader<'a> {
    /// Notes the gap, and gives the place after the first record end that is borne out by what follows it.
    pub(super) fn search(&mut self) -> Option<Place> {
        let (start, last_region) = self.kept_until;
        let (tail_start, place) = (start..self.bytes.len()).find_map(|offset| {
            let mut cursor = Cursor::at(self.bytes, offset);
            let tail = Tail::read(&mut cursor, self.layout)?;
            let on_vehicle = self.layout.has_vehicles() && offset >= self.regions_end && is_near_origin(&tail);
            if !is_typical(&tail, self.found.file.saved_at) || on_vehicle || is_wiped(&tail) {
                return None;
            }
            let region = self.list_of(&tail);
            let place = Place { offset: cursor.offset, region, expect: Expect::Either };
            (region >= last_region && self.is_borne_out(place)).then_some((offset, place))
        })?;

        let candidates = self.records_ending_at(start, tail_start, place);
        self.open_gap(tail_start, Section::List(place.region));
        self.survivors.push((self.found.gaps.len() - 1, candidates));
        self.kept_until = (place.offset, place.region);
        Some(place)
    }

    fn list_of(&self, tail: &Tail) -> u16 {
        if self.layout.has_regions() { nearest_region(tail.position) } else { 0 }
    }

    fn is_borne_out(&self, mut place: Place) -> bool {
        // Old versions have little but the position to check, so they need more witnesses.
        for _ in 0..if self.layout.has_active_at() { 1 } else { 3 } {
            let Some(next) = self.find_next(place.offset, place.region) else {
                let empty_lists = usize::from(self.layout.list_count() - 1 - place.region);
                let counts = self.bytes.get(place.offset..place.offset + 2 * empty_lists);
                return counts.is_some_and(|counts| leading_zeros(counts) == counts.len())
                    && (empty_lists > 0 || place.offset == self.bytes.len());
            };
            match self.typical_record_at(next.offset, next.region) {
                Some((record, offset)) if is_at_home(&record, self.layout) => place = Place { offset, ..next },
                _ => return false,
            }
        }
        true
    }

    /// The start of the record that follows one of `region`, when it isn't known how many that region has.
    pub(super) fn find_next(&self, offset: usize, region: u16) -> Option<Place> {
        let here = Place { offset, region, expect: Expect::Either };
        let record = self.typical_record_at(offset, region);
        if record.as_ref().is_some_and(|(record, _)| is_at_home(record, self.layout)) {
            return Some(here);
        }
        match self.next_list(offset, region + 1) {
            Some((place, first)) if is_at_home(&first, self.layout) || record.is_none() => Some(place),
            _ => record.filter(|_| self.layout.has_active_at()).map(|_| here),
        }
    }

    /// Takes `offset` for the count of `region`, and gives the first record of the first list that has one.
    pub(super) fn next_list(&self, offset: usize, region: u16) -> Option<(Place, Record<'a>)> {
        let mut cursor = Cursor::at(self.bytes, offset);
        let (region, count) = (region..self.layout.list_count())
            .map_while(|region| Some((region, cursor.u16()?)))
            .find(|&(_, count)| count > 0)?;
        let (first, _) = self.typical_record_at(cursor.offset, region)?;
        Some((Place { offset: cursor.offset, region, expect: Expect::Records(count) }, first))
    }

    fn typical_record_at(&self, offset: usize, region: u16) -> Option<(Record<'a>, usize)> {
        let mut cursor = Cursor::at(self.bytes, offset);
        let record = Record::read(&mut cursor, self.layout, region).ok()?;
        self.is_typical(&record).then_some((record, cursor.offset))
    }

    fn records_ending_at(&self, earliest: usize, tail_start: usize, end: Place) -> Vec<Record<'a>> {
        let Some(latest) = tail_start.checked_sub(self.layout.head_size()) else { return Vec::new() };
        let longest_state = if self.layout.has_state() { u16::MAX.into() } else { 0 };
        (latest.saturating_sub(longest_state).max(earliest)..=latest)
            // A first byte of zero may be the last one that was wiped.
            .filter(|&offset| self.bytes[offset] != 0)
            .filter_map(|offset| self.typical_record_at(offset, end.region))
            .filter_map(|(record, offset)| (offset == end.offset).then_some(record))
            .take(CANDIDATES_AT_MOST)
            .collect()
    }

    /// Keeps the vehicle lists if they are whole, and gives their offset.
    pub(super) fn search_vehicles(&mut self) -> Option<usize> {
        let start = self.regions_end;
        let possible = self.layout.has_vehicles() && start > self.kept_until.0 && start < self.bytes.len();
        // The count's low byte can be zero too.
        possible.then(|| [start, start - 1].into_iter().find(|&offset| self.read_sound_ending(offset)))?
    }

    /// Puts back each gap's first record if the rest of the file vouches for its item and health.
    pub(super) fn finish(self) -> Recovered<'a> {
        let Recovered { mut file, mut gaps, mut suspects } = self.found;
        let mut most_health = FxHashMap::<Asset, u16>::default();
        for record in &file.records {
            let most = most_health.entry(record.asset).or_default();
            *most = record.health.max(*most);
        }
        let highest_id = file.records.iter().filter_map(|record| record.instance_id).max().max(file.counter);
        let is_vouched_for = |record: &Record| {
            record.instance_id <= highest_id
                && most_health.get(&record.asset).is_some_and(|&most| (1..=most).contains(&record.health))
        };

        let mut survivors = self.survivors.into_iter().peekable();
        let mut kept = std::mem::take(&mut file.records).into_iter();
        let (mut taken, mut put_back) = (0, Vec::new());
        for (index, gap) in gaps.iter_mut().enumerate() {
            let before = gap.records_before;
            file.records.extend(kept.by_ref().take(before.saturating_sub(taken)));
            taken = taken.max(before);
            gap.records_before = file.records.len();
            let candidates = survivors.next_if(|(gap, _)| *gap == index).map(|(_, candidates)| candidates);
            if let Some(record) = candidates.into_iter().flatten().find(is_vouched_for) {
                gap.bytes.end -= self.layout.head_size() + record.state.len();
                file.records.push(record);
                put_back.push(before);
            }
        }
        file.records.extend(kept);
        for suspect in &mut suspects {
            *suspect += put_back.partition_point(|&before| before <= *suspect);
        }
        Recovered { file, gaps, suspects }
    }
}

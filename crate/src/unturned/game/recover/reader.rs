//! Where the reader of a damaged file stands, and what it has kept and given up so far.

use super::evidence::{is_typical, is_wiped};
use crate::catalog::Kind;
use crate::unturned::bytes::Cursor;
use crate::unturned::game::file::{SaveFile, Section, read_vehicles};
use crate::unturned::game::layout::Layout;
use crate::unturned::game::record::Record;

/// A stretch of the file that could not be read.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::unturned::game) struct Gap {
    pub bytes: std::ops::Range<usize>,
    pub from: Section,
    pub to: Section,
    /// How many of the kept records come before it.
    pub records_before: usize,
}

pub(in crate::unturned::game) struct Recovered<'a> {
    pub file: SaveFile<'a>,
    pub gaps: Vec<Gap>,
    /// Indexes of records that end in zeros next to a gap: their last fields may have been wiped.
    pub suspects: Vec<usize>,
}

/// Where the reader stands in the file.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub offset: usize,
    pub region: u16,
    pub expect: Expect,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expect {
    /// The count of `region`.
    Count,
    /// So many more records of `region`, at least one.
    Records(u16),
    /// More records of `region`, or the next count: the region's own count was lost.
    Either,
}

pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub layout: Layout,
    pub found: Recovered<'a>,
    /// The end of the last record kept, and its region.
    pub kept_until: (usize, u16),
    /// Records that are kept only if a sound one follows them.
    pub doubtful: Vec<Record<'a>>,
    /// The first records after gaps, whose first fields are judged at the end, with their gap's index.
    pub survivors: Vec<(usize, Vec<Record<'a>>)>,
    /// The end of the last long run of zeros. The map's edge is empty, so only vehicles come after it.
    pub regions_end: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], layout: Layout) -> Self {
        let file = SaveFile::read_header(bytes, layout).unwrap_or(SaveFile::empty(layout));
        Self {
            bytes,
            layout,
            found: Recovered { file, gaps: Vec::new(), suspects: Vec::new() },
            kept_until: (layout.header_size().min(bytes.len()), 0),
            doubtful: Vec::new(),
            survivors: Vec::new(),
            regions_end: 0,
        }
    }

    /// Keeps the vehicles if they start here and end with the file.
    pub fn read_sound_ending(&mut self, offset: usize) -> bool {
        let (mut cursor, mut vehicles) = (Cursor::at(self.bytes, offset), Vec::new());
        let sound = !self.layout.has_vehicles() || read_vehicles(&mut cursor, self.layout, &mut vehicles).is_ok();
        if !sound || !cursor.rest().is_empty() {
            return false;
        }
        self.found.file.records.append(&mut self.doubtful);
        self.found.file.vehicles = vehicles;
        true
    }

    /// Gives up everything from the last kept record to `end`, and that record too if the damage reaches into it.
    pub fn open_gap(&mut self, end: usize, to: Section) {
        let (start, region) = self.kept_until;
        self.doubtful.clear();
        let already_judged = self.found.gaps.last().is_some_and(|gap| gap.records_before == self.kept());
        if let Some((last, earlier)) = self.found.file.records.split_last().filter(|_| !already_judged) {
            let ends_in_zeros = self.bytes[start - 1..].starts_with(&[0, 0]);
            let like = earlier.iter().rev().take(4096).find(|other| other.asset == last.asset);
            let spoilt = (!self.is_typical(last) && earlier.last().is_none_or(|other| self.is_typical(other)))
                || (ends_in_zeros && is_wiped(&last.tail))
                || like.is_some_and(|other| other.tail.build != last.tail.build);
            if spoilt {
                self.found.file.records.pop();
            } else if ends_in_zeros {
                self.found.suspects.push(earlier.len());
            }
        }
        self.push_gap(start..end.max(start), Section::List(region), to);
    }

    pub fn push_gap(&mut self, bytes: std::ops::Range<usize>, from: Section, to: Section) {
        self.found.gaps.push(Gap { bytes, from, to, records_before: self.kept() });
    }

    pub fn kept(&self) -> usize {
        self.found.file.records.len()
    }

    pub fn is_typical(&self, record: &Record) -> bool {
        let SaveFile { saved_at, counter, .. } = self.found.file;
        // Ids above the counter do occur, but not far above it.
        let typical_id = record.instance_id.unwrap_or(0) <= counter.unwrap_or(0).saturating_add(1 << 24);
        let typical_state = record.state.is_empty() || self.layout.kind == Kind::Barricade;
        !record.asset.is_zero() && typical_id && typical_state && is_typical(&record.tail, saved_at)
    }
}

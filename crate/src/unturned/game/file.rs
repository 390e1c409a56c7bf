//! A whole `Structures.dat` or `Barricades.dat`, as records. Reading and writing it changes no byte.

use super::layout::{Layout, region_name};
use super::record::{Flaw, Record};
use super::redirects::Redirects;
use crate::catalog::Kind;
use crate::unturned::bytes::{Cursor, too_many_pieces, trailing_zeros};
use crate::world::SourceFile;
use crate::{Error, ErrorCode, limits};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct SaveFile<'a> {
    pub layout: Layout,
    pub saved_at: Option<u32>,
    /// The last instance id given.
    pub counter: Option<u32>,
    /// In file order, when they have been read.
    pub records: Vec<Record<'a>>,
    pub vehicles: Vec<Vehicle<'a>>,
    /// Known once its records have become pieces.
    pub redirects: Redirects,
}

/// The barricades on one part of a vehicle, in its own coordinates.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Vehicle<'a> {
    pub id: u32,
    pub part: u8,
    pub records: Vec<Record<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Header,
    List(u16),
    Vehicles,
    End,
}

/// The first thing wrong with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub flaw: Flaw,
    /// Where the field or record that cannot be read starts.
    pub offset: usize,
    pub section: Section,
}

impl<'a> SaveFile<'a> {
    pub fn empty(layout: Layout) -> Self {
        Self {
            layout,
            saved_at: None,
            counter: None,
            records: Vec::new(),
            vehicles: Vec::new(),
            redirects: Redirects::default(),
        }
    }

    /// A file with the header's fields and no records yet.
    pub fn read_header(bytes: &[u8], layout: Layout) -> Option<Self> {
        let mut cursor = Cursor::at(bytes, 0);
        cursor.u8()?;
        let saved_at = cursor.when(layout.has_saved_at(), Cursor::u32)?;
        let counter = cursor.when(layout.has_instance_ids(), Cursor::u32)?;
        Some(Self { saved_at, counter, ..Self::empty(layout) })
    }

    pub fn read(bytes: &'a [u8], layout: Layout) -> Result<Self, Fault> {
        let short_header = Fault { flaw: Flaw::Short, offset: 0, section: Section::Header };
        let mut file = Self::read_header(bytes, layout).ok_or(short_header)?;
        let mut cursor = Cursor::at(bytes, layout.header_size());
        for region in 0..layout.list_count() {
            read_list(&mut cursor, layout, region, &mut file.records).map_err(|flaw| Fault {
                flaw,
                offset: cursor.offset,
                section: Section::List(region),
            })?;
        }
        if layout.has_vehicles() {
            read_vehicles(&mut cursor, layout, &mut file.vehicles).map_err(|flaw| Fault {
                flaw,
                offset: cursor.offset,
                section: Section::Vehicles,
            })?;
        }
        if !cursor.rest().is_empty() {
            return Err(Fault { flaw: Flaw::Trailing, offset: cursor.offset, section: Section::End });
        }
        Ok(file)
    }

    /// Lists the records by region, and otherwise in their order. A region must have at most 65,535.
    pub fn write(&self) -> Vec<u8> {
        let layout = self.layout;
        let mut out = vec![layout.version];
        if layout.has_saved_at() {
            out.extend(self.saved_at.unwrap_or(0).to_le_bytes());
        }
        if layout.has_instance_ids() {
            out.extend(self.counter.unwrap_or(0).to_le_bytes());
        }
        let mut lists = vec![Vec::new(); layout.list_count().into()];
        self.records.iter().for_each(|record| lists[usize::from(record.region)].push(record));
        for list in lists {
            write_list(&mut out, layout, &list);
        }
        if layout.has_vehicles() {
            write_vehicles(&mut out, layout, &self.vehicles);
        }
        out
    }

    pub fn on_vehicles(&self) -> impl Iterator<Item = &Record<'a>> {
        self.vehicles.iter().flat_map(|vehicle| &vehicle.records)
    }
}

/// What the file holds besides its pieces. Any redirects come after the vehicles, in the same bytes.
pub(super) fn source_of(file: &SaveFile) -> SourceFile {
    let mut vehicles = Vec::new();
    if file.layout.has_vehicles() && !(file.vehicles.is_empty() && file.redirects.is_empty()) {
        write_vehicles(&mut vehicles, file.layout, &file.vehicles);
    }
    file.redirects.write(&mut vehicles);
    SourceFile { version: file.layout.version, saved_at: file.saved_at, counter: file.counter, vehicles }
}

/// The file that a world was read from, without its pieces. `None` if no file could have given that.
pub(super) fn file_of(source: &SourceFile, kind: Kind) -> Option<SaveFile<'_>> {
    let layout = Layout { kind, version: source.version };
    let mut file = SaveFile { saved_at: source.saved_at, counter: source.counter, ..SaveFile::empty(layout) };
    let mut cursor = Cursor::at(&source.vehicles, 0);
    if layout.has_vehicles() && !source.vehicles.is_empty() {
        read_vehicles(&mut cursor, layout, &mut file.vehicles).ok()?;
    }
    file.redirects = Redirects::read(&mut cursor, layout)?;
    layout.is_supported().then_some(file)
}

pub(crate) fn is_sound_source(source: &SourceFile, kind: Kind) -> bool {
    file_of(source, kind).is_some()
}

/// Appends record by record, so that a false count reserves nothing.
fn read_list<'a>(cursor: &mut Cursor<'a>, layout: Layout, region: u16, into: &mut Vec<Record<'a>>) -> Result<(), Flaw> {
    for _ in 0..cursor.u16().ok_or(Flaw::Short)? {
        if into.len() == limits::PIECES {
            return Err(Flaw::TooMany);
        }
        into.push(Record::read(cursor, layout, region)?);
    }
    Ok(())
}

/// After a flaw, `into` holds all that came before it.
pub(super) fn read_vehicles<'a>(
    cursor: &mut Cursor<'a>,
    layout: Layout,
    into: &mut Vec<Vehicle<'a>>,
) -> Result<(), Flaw> {
    let mut total = 0;
    for _ in 0..cursor.u16().ok_or(Flaw::Short)? {
        let id = cursor.when(layout.has_vehicle_ids(), Cursor::u32).ok_or(Flaw::Short)?.unwrap_or(0);
        let part = cursor.when(layout.has_vehicle_parts(), Cursor::u8).ok_or(Flaw::Short)?.unwrap_or(0);
        let mut records = Vec::new();
        let outcome = read_list(cursor, layout, 0, &mut records);
        total += records.len();
        into.push(Vehicle { id, part, records });
        outcome?;
        if total > limits::PIECES {
            return Err(Flaw::TooMany);
        }
    }
    Ok(())
}

fn write_list(out: &mut Vec<u8>, layout: Layout, records: &[&Record]) {
    out.extend((records.len() as u16).to_le_bytes());
    for record in records {
        record.write(out, layout);
    }
}

fn write_vehicles(out: &mut Vec<u8>, layout: Layout, vehicles: &[Vehicle]) {
    out.extend((vehicles.len() as u16).to_le_bytes());
    for vehicle in vehicles {
        if layout.has_vehicle_ids() {
            out.extend(vehicle.id.to_le_bytes());
        }
        out.extend(layout.has_vehicle_parts().then_some(vehicle.part));
        write_list(out, layout, &vehicle.records.iter().collect::<Vec<_>>());
    }
}

impl Section {
    pub fn describe(self, layout: Layout) -> String {
        match self {
            Self::Header => "the header".into(),
            Self::List(region) if layout.has_regions() => region_name(region),
            Self::List(_) => "its one list (this version has no regions)".into(),
            Self::Vehicles => "the vehicle lists after the last region".into(),
            Self::End => "the bytes after the last region".into(),
        }
    }
}

impl Fault {
    pub fn to_error(self, bytes: &[u8], layout: Layout) -> Error {
        let (name, offset, length) = (layout.file_name(), self.offset, bytes.len());
        let what = match self.flaw {
            Flaw::TooMany => return too_many_pieces(name),
            Flaw::Short if length == 0 => "the file is empty".into(),
            Flaw::Short => format!("the file is cut short after {length} bytes"),
            Flaw::Zeros => "a record is all zeros".into(),
            Flaw::NotFinite => "a position or angle is not a finite number".into(),
            Flaw::BadGuid => "a record does not start with a GUID".into(),
            Flaw::Trailing => format!("the file should end there, but has {} more bytes", length - offset),
        };
        let mut message =
            format!("{name} is damaged at byte offset {offset}, in {}: {what}", self.section.describe(layout));
        // Zeros read as empty regions, so the reader notices them far from where they start.
        let zeros_from = length - trailing_zeros(bytes);
        if self.flaw != Flaw::Short && zeros_from <= offset {
            message += &format!(", and it holds only zeros from byte offset {zeros_from} on");
        }
        Error::new(ErrorCode::Corrupt, message)
    }
}

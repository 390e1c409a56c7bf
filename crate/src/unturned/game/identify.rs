//! Tells a damaged save from a later version, from the other save file, and from no save at all.

use super::file::{Fault, SaveFile};
use super::layout::{Layout, file_name};
use super::record::Flaw;
use super::recover;
use crate::catalog::Kind;
use crate::codec::wrong_format;
use crate::limits::check_file_size;
use crate::unturned::bytes::leading_zeros;
use crate::unturned::sniff::other_than_a_save;
use crate::{Error, ErrorCode};

/// A save file of the expected kind.
pub(super) enum Found<'a> {
    Sound(SaveFile<'a>),
    /// The layout is `None` when the version is lost too.
    Damaged(Option<Layout>, Error),
}

pub(super) fn examine(bytes: &[u8], kind: Kind) -> Result<Found<'_>, Error> {
    let name = file_name(kind);
    check_file_size(name, bytes.len())?;
    if leading_zeros(bytes) >= bytes.len().min(8) {
        let what = if bytes.is_empty() { "the file is empty" } else { "it is zeros" };
        let message = format!("{name} is damaged at byte offset 0, in the header before the first region: {what}");
        return Ok(Found::Damaged(None, Error::new(ErrorCode::Corrupt, message)));
    }
    let layout = Layout { kind, version: bytes[0] };
    let fault: Option<Fault> = match layout.is_supported().then(|| SaveFile::read(bytes, layout)) {
        Some(Ok(file)) => return Ok(Found::Sound(file)),
        Some(Err(fault)) if fault.flaw == Flaw::TooMany => return Err(fault.to_error(bytes, layout)),
        Some(Err(fault)) => Some(fault),
        None => None,
    };

    let not_a_save = |found| wrong_format(name, "an Unturned save file", found);
    if let Some(found) = other_than_a_save(bytes) {
        return Err(not_a_save(Some(found)));
    }
    let other = Layout { kind: if kind == Kind::Structure { Kind::Barricade } else { Kind::Structure }, ..layout };
    if other.is_supported() && is_rather(other, layout, bytes) {
        let message = format!(
            "the file given as {name} is a {} of version {}: the two files may be swapped",
            other.file_name(),
            other.version
        );
        return Err(Error::new(ErrorCode::WrongFormat, message));
    }
    match fault {
        Some(fault) if bytes.len() < 64 || has_empty_regions(bytes) || recover::starts_well(bytes, layout) => {
            Ok(Found::Damaged(Some(layout), fault.to_error(bytes, layout)))
        }
        None if layout.version > 0 && has_empty_regions(bytes) && has_date(bytes) => {
            let latest = Layout::latest(kind).version;
            let message = format!("{name} has version {}, and the latest known is {latest}", layout.version);
            Err(Error::new(ErrorCode::UnsupportedVersion, message))
        }
        _ => Err(not_a_save(None)),
    }
}

/// Names the save file that the bytes are, if they are a sound one.
pub(crate) fn name_of_save(bytes: &[u8]) -> Option<&'static str> {
    let reads_as = |kind| {
        let layout = Layout { kind, version: *bytes.first()? };
        (layout.is_supported() && SaveFile::read(bytes, layout).is_ok()).then_some(())
    };
    let structures = reads_as(Kind::Structure).map(|()| "an Unturned Structures.dat");
    structures.or_else(|| reads_as(Kind::Barricade).map(|()| "an Unturned Barricades.dat"))
}

fn is_rather(other: Layout, expected: Layout, bytes: &[u8]) -> bool {
    match SaveFile::read(bytes, other) {
        // The first three bytes of a cut Barricades.dat can be a whole Structures.dat with nothing in it.
        Ok(file) => !file.records.is_empty() || other.has_regions(),
        Err(_) => {
            let as_expected = if expected.is_supported() { expected } else { Layout::latest(expected.kind) };
            recover::starts_well(bytes, other) && !recover::starts_well(bytes, as_expected)
        }
    }
}

/// Nobody builds in the corner of the map where the list of regions starts.
fn has_empty_regions(bytes: &[u8]) -> bool {
    bytes.get(16..48).is_some_and(|counts| leading_zeros(counts) == counts.len())
}

fn has_date(bytes: &[u8]) -> bool {
    let header = SaveFile::read_header(bytes, Layout::latest(Kind::Structure));
    header.and_then(|file| file.saved_at).is_some_and(recover::is_likely_date)
}

//! The files that lie beside a save's two. They are only read.

mod groups;
mod vehicles;

pub use self::groups::{GameGroup, read_groups};
pub use self::vehicles::{GameVehicle, read_vehicles};
use super::NamedFile;
use super::bytes::Cursor;
use crate::{Error, ErrorCode};

/// Reads a file that starts with its version, and must end where `read` does.
fn read_whole<T>(
    file: &NamedFile,
    versions: std::ops::RangeInclusive<u8>,
    read: fn(&mut Cursor, u8) -> Option<T>,
) -> Result<T, Error> {
    let (path, mut cursor) = (&file.path, Cursor::at(&file.bytes, 0));
    let version = cursor.u8().ok_or_else(|| Error::new(ErrorCode::Corrupt, format!("{path} is empty")))?;
    if !versions.contains(&version) {
        let (oldest, latest) = versions.into_inner();
        let message = format!("{path} has version {version}, and only {oldest} to {latest} can be read");
        return Err(Error::new(ErrorCode::UnsupportedVersion, message));
    }
    let result = read(&mut cursor, version).filter(|_| cursor.is_at_end());
    result.ok_or_else(|| Error::new(ErrorCode::Corrupt, format!("{path} is damaged at byte offset {}", cursor.offset)))
}

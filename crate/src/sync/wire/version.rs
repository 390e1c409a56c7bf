use crate::{Error, ErrorCode};

/// The first byte of every message, in both directions.
pub const VERSION: u8 = 1;

/// A client that knows nothing of extras must be stopped before it is sent any, in the one way that it understands: as
/// the reason for closing. It then ignores all that follows. Later clients pass over this reason, and refuse the
/// sections that they don't know by themselves. The words can never change.
pub const PLEASE_UPDATE: &str = "this world uses features of a newer release: update Basewright to join it";

/// Gives back the rest of the message.
pub fn check_version(message: &[u8]) -> Result<&[u8], Error> {
    match message {
        [] => Err(malformed()),
        [VERSION, rest @ ..] => Ok(rest),
        [other, ..] => {
            let message = format!("the message has protocol version {other}, but this side speaks version {VERSION}");
            Err(Error::new(ErrorCode::UnsupportedVersion, message))
        }
    }
}

pub fn malformed() -> Error {
    Error::new(ErrorCode::Corrupt, "the message is malformed")
}

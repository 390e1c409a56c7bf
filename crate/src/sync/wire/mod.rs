//! What crosses the network, in postcard's encoding. Any change to these types needs a new [`VERSION`].

mod frames;
mod notices;
mod requests;

pub use frames::FRAME_BYTES;
pub(super) use frames::{Assembler, frames};
pub(super) use notices::{Notice, PartyName, Placed, Update};
pub use requests::{Request, Ticket};

use crate::{Error, ErrorCode};

/// The first byte of every message, in both directions.
const VERSION: u8 = 1;

/// Gives back the rest of the message.
fn check_version(message: &[u8]) -> Result<&[u8], Error> {
    match message {
        [] => Err(malformed()),
        [VERSION, rest @ ..] => Ok(rest),
        [other, ..] => {
            let message = format!("the message has protocol version {other}, but this side speaks version {VERSION}");
            Err(Error::new(ErrorCode::UnsupportedVersion, message))
        }
    }
}

pub(super) fn malformed() -> Error {
    Error::new(ErrorCode::Corrupt, "the message is malformed")
}

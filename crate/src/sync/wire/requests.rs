//! From a client: the version, a ticket and a request. No request has a field for who asks.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::version::{VERSION, check_version, malformed};
use crate::encoding::{Reader, put};
use crate::world::Command;
use crate::{Error, ErrorCode, limits};

/// Pairs a request with its answer.
pub type Ticket = u32;

/// What a client can ask.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Runs commands as one step, or none of them.
    Run(Vec<Command>),
    /// Takes back this connection's last step. For editors.
    Undo,
    /// Does its last undone step again. For editors.
    Redo,
    /// Asks to see the regions around a point. The authority must trust positions.
    Look(Vec3),
}

impl Request {
    pub(in crate::sync) fn encode(&self, ticket: Ticket) -> Result<Vec<u8>, Error> {
        let mut message = vec![VERSION];
        put(&mut message, &(ticket, self));
        check_size(&message).map(|()| message)
    }

    pub(in crate::sync) fn decode(message: &[u8]) -> Result<(Ticket, Self), Error> {
        check_size(message)?;
        let mut reader = Reader::new(check_version(message)?);
        reader.take().and_then(|request| reader.finish().map(|()| request)).map_err(|_| malformed())
    }
}

fn check_size(message: &[u8]) -> Result<(), Error> {
    if message.len() <= limits::MESSAGE_BYTES {
        return Ok(());
    }
    let message = format!("the message is too large: {} bytes, where {} fit", message.len(), limits::MESSAGE_BYTES);
    Err(Error::new(ErrorCode::TooLarge, message))
}

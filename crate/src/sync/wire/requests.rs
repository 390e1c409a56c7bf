//! From a client: the version, a ticket and a request. No request has a field for who asks.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{VERSION, check_version, malformed};
use crate::formats::blob::v1::{Reader, put};
use crate::world::{Blast, Command, Damage, DataPatch, Owner, PieceId, Placement, Repair, Spawn, Transform};
use crate::{Error, ErrorCode, limits};

/// Pairs a request with its answer.
pub type Ticket = u32;

/// What a client can ask.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Runs commands as one step, or none of them.
    Run(#[serde(with = "commands")] Vec<Command>),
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

// postcard has no skipped fields, so the types that have some for JavaScript's sake are described again here.

#[derive(Serialize, Deserialize)]
#[serde(remote = "Command")]
enum WireCommand {
    Place(#[serde(with = "WirePlacement")] Placement),
    PlaceAll {
        #[serde(with = "placements")]
        placements: Vec<Placement>,
        partial: bool,
    },
    Spawn(Spawn),
    Replace {
        id: PieceId,
        item: String,
    },
    Relocate {
        ids: Vec<PieceId>,
        #[serde(with = "placements")]
        placements: Vec<Placement>,
    },
    Remove {
        id: PieceId,
    },
    RemoveAll {
        ids: Vec<PieceId>,
    },
    Salvage {
        id: PieceId,
    },
    Damage {
        id: PieceId,
        damage: Damage,
    },
    Repair {
        id: PieceId,
        repair: Repair,
    },
    Explode(Blast),
    Move {
        id: PieceId,
        to: Transform,
    },
    SetTransform {
        id: PieceId,
        to: Transform,
    },
    SetOwner {
        id: PieceId,
        owner: Option<Owner>,
        group: Option<String>,
    },
    SetData {
        id: PieceId,
        #[serde(with = "WirePatch")]
        data: DataPatch,
    },
    Advance(f64),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Placement")]
pub(super) struct WirePlacement {
    item: String,
    position: Vec3,
    yaw: Option<f64>,
    rotation: Option<Quat>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "DataPatch")]
struct WirePatch {
    tags: Option<Vec<String>>,
    attributes: Option<BTreeMap<String, f64>>,
    extension: Option<Option<String>>,
}

/// Defines a module for `#[serde(with)]` on a list whose elements have a remote description.
macro_rules! list_of {
    ($module:ident, $element:ty, $description:literal) => {
        mod $module {
            use super::*;

            #[derive(Serialize)]
            struct Borrowed<'a>(#[serde(with = $description)] &'a $element);

            #[derive(Deserialize)]
            struct Owned(#[serde(with = $description)] $element);

            pub fn serialize<S: Serializer>(list: &[$element], serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(list.iter().map(Borrowed))
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<$element>, D::Error> {
                Ok(Vec::<Owned>::deserialize(deserializer)?.into_iter().map(|owned| owned.0).collect())
            }
        }
    };
}

list_of!(commands, Command, "WireCommand");
list_of!(placements, Placement, "WirePlacement");

//! What a world tells of its changes, once they are complete.

use std::sync::Arc;

use glam::Vec3;
use serde::{Serialize, Serializer};

use super::{Actor, Change, Counters, Link, Party, Piece, PieceId, Receipt, Settings, Stack};
use crate::grid::{HEIGHT, Pose};
use crate::names::named_enum;

named_enum! {
    /// Why a piece went.
    Cause {
        Damage = "damage",
        Decay = "decay",
        Collapse = "collapse",
        HostRemoved = "hostRemoved",
        Salvage = "salvage",
        Removed = "removed",
    }
}

impl Cause {
    /// Whether the piece breaks, as opposed to being taken away.
    pub(crate) fn destroys(self) -> bool {
        !matches!(self, Self::Removed | Self::Salvage)
    }
}

/// Something for the game to play.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Effect {
    /// The item's `effect`.
    pub id: String,
    /// Where to play it.
    pub position: Vec3,
}

/// How a piece went.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Removal {
    /// The piece as it last was.
    pub piece: Piece,
    /// Why it went.
    pub cause: Cause,
    /// Whether somebody took it away whole.
    picked_up: bool,
    /// The force on its debris.
    pub ragdoll: Vec3,
    /// What it leaves.
    pub drops: Vec<Stack>,
    /// What to play.
    pub effect: Option<Effect>,
    /// On a replica: the piece has only left the view, and may well still stand.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unloaded: bool,
}

impl Removal {
    /// One with no force, drops or effect.
    pub(crate) fn quiet(piece: Piece, cause: Cause) -> Self {
        let picked_up = cause == Cause::Salvage;
        Self { piece, cause, picked_up, ragdoll: Vec3::ZERO, drops: Vec::new(), effect: None, unloaded: false }
    }

    /// One with the item's effect, if the cause destroys it.
    pub(crate) fn new(piece: Piece, cause: Cause, ragdoll: Vec3) -> Self {
        let drop = if piece.item().has_flag("copy_model_position") { 0.0 } else { HEIGHT };
        let effect = piece.item().effect.clone().filter(|_| cause.destroys());
        let effect = effect.map(|id| Effect { id, position: piece.position - Vec3::Y * drop });
        // Adding 0 turns −0 into 0.
        Self { ragdoll: ragdoll + 0.0, effect, ..Self::quiet(piece, cause) }
    }

    /// Whether somebody took it away whole.
    pub fn picked_up(&self) -> bool {
        self.cause == Cause::Salvage
    }
}

/// Something that happened to a piece. The names, fields and types that JavaScript sees follow from this definition.
#[derive(Clone, Debug, PartialEq, Serialize, strum::IntoStaticStr, strum::VariantNames)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "PieceEvent"))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Event {
    /// It was placed, spawned, or brought back by undo.
    Spawned(
        #[serde(serialize_with = "in_a_field")]
        #[cfg_attr(feature = "wasm", tsify(type = "{ piece: Piece }"))]
        Piece,
    ),
    /// It lost `amount` health.
    Damaged {
        id: PieceId,
        amount: u16,
        #[cfg_attr(feature = "wasm", tsify(type = "string"))]
        origin: Arc<str>,
    },
    /// It gained `amount` health.
    Repaired { id: PieceId, amount: u16 },
    /// It is gone.
    Removed(Removal),
    /// It has a new pose, and these links there.
    Moved {
        id: PieceId,
        #[serde(flatten)]
        pose: Pose,
        links: Vec<Link>,
    },
    /// It has a new owner or group.
    OwnerChanged {
        id: PieceId,
        #[serde(flatten)]
        party: Arc<Party>,
    },
    /// Its tags, attributes, extension or secret changed.
    DataChanged { id: PieceId },
    /// A replica shows it before the authority has answered, under a provisional id. If the authority agrees, it is
    /// then spawned under its true id.
    Predicted { piece: Piece },
    /// A predicted piece is no longer shown, whatever the answer was.
    PredictionEnded { id: PieceId },
    /// It was opened or shut.
    Used { id: PieceId, open: bool },
    /// It is now of this item, and was of the other.
    Upgraded { id: PieceId, item: String, from: String },
}

fn in_a_field<S: Serializer>(piece: &Piece, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Spawned<'a> {
        piece: &'a Piece,
    }
    Spawned { piece }.serialize(serializer)
}

/// All that one command or transaction did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Commit {
    /// The net change to each piece, in id order.
    pub changes: Arc<Vec<Change>>,
    /// What happened, in order, and who did it.
    pub events: Vec<(Event, Option<Arc<Actor>>)>,
    /// Who gave the command. A transaction has nobody.
    pub by: Option<Arc<Actor>>,
    /// Who did what, and at what price: one for each actor.
    pub receipts: Vec<Receipt>,
    /// Whether the rules, catalog, terrain, obstacles or zones changed.
    pub reconfigured: bool,
    /// The world's counters afterwards.
    pub counters: Counters,
    /// Its settings afterwards.
    pub(crate) settings: Arc<Settings>,
}

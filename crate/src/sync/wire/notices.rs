//! From the authority. Each notice takes effect whole.

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Ticket;
use crate::encoding::encode;
use crate::grid::Pose;
use crate::world::{
    Actor, Batch, Cause, Failure, Outcome, Owner, Party, Piece, PieceId, Placement, Reason, Refusal, Run, Skipped,
    Template,
};
use crate::{Error, ErrorCode};

#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// Starts a connection. The world's provenance follows, which is empty for all but editors.
    Welcome(Identity),
    /// The settings follow, the fingerprint of their catalog, and their sections if a client needs them.
    /// Otherwise those are an aside.
    Setup,
    /// Some changes. A list of whole pieces follows if the flag is set. An aside names the removed pieces that still stand.
    Updates(Vec<Update>, bool),
    /// All that was in view on joining has been sent. An aside says whether an earlier connection left steps to undo and redo.
    Ready,
    /// The client's group has changed.
    Regrouped(Identity),
    /// An aside has the price, unless it is the usual one.
    Answer { ticket: Ticket, verdict: Verdict, can_undo: bool, can_redo: bool },
    /// The last notice, with the reason.
    Closed(String),
    /// New heights for some points of the terrain.
    Patch(Vec<Run>),
}

impl Notice {
    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Identity {
    owner: Owner,
    group: Option<String>,
    editor: bool,
}

impl From<&Actor> for Identity {
    fn from(actor: &Actor) -> Self {
        Self { owner: actor.owner(), group: actor.group.clone(), editor: actor.editor }
    }
}

impl From<Identity> for Actor {
    fn from(Identity { owner, group, editor }: Identity) -> Self {
        Self { group, editor, ..owner.into() }
    }
}

/// A change that takes fewer bytes than the whole piece.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Update {
    Placed(Placed),
    /// The replica works out the links.
    Moved {
        id: PieceId,
        position: Vec3,
        rotation: Quat,
        scale: Option<Vec3>,
        host: Option<PieceId>,
    },
    Percent(PieceId, u8),
    /// For an editor, or where the maximum is unknown.
    Health(PieceId, u16),
    Removed {
        id: PieceId,
        cause: Cause,
        ragdoll: Option<Vec3>,
    },
    /// A region has left the view.
    Dropped([i32; 2]),
    /// For editors.
    Clock(f64),
}

/// A new upright piece, at full health, with no data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placed {
    pub id: PieceId,
    /// Its place in the catalog.
    pub item: u32,
    pub party: PartyName,
    pub position: Vec3,
    /// Its rotation's y and w.
    pub turn: [f32; 2],
    pub host: Option<PieceId>,
}

/// A piece that has just been placed, as this actor's replica holds it.
pub fn new_piece(id: PieceId, item: Arc<Template>, pose: Pose, party: Arc<Party>, by: &Actor, time: f64) -> Piece {
    let mut piece = Piece::new(id, item, pose, party);
    piece.health = piece.health.filter(|_| by.has_access(&piece.party));
    piece.active_at = if by.editor { time } else { 0.0 };
    piece
}

pub fn apply_move(piece: &mut Piece, position: Vec3, rotation: Quat, scale: Option<Vec3>, host: Option<PieceId>) {
    piece.set_pose(Pose { position, rotation, scale: scale.unwrap_or(piece.details().scale) });
    piece.host = host;
}

/// A connection numbers parties in the order that they are first spelt out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PartyName {
    Numbered(u32),
    New(Option<Owner>, Option<String>),
}

/// An [`Outcome`], in a form that postcard can read back.
#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Done { added: Vec<PieceId>, removed: Vec<PieceId>, skipped: Vec<WireSkipped> },
    Refused(#[serde(with = "WireRefusal")] Refusal),
    Invalid(String),
    UnknownItem(String),
    TooLarge(String),
}

#[derive(Serialize, Deserialize)]
pub struct WireSkipped(Placement, #[serde(with = "WireRefusal")] Refusal);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Refusal")]
struct WireRefusal {
    reason: Reason,
    message: String,
    blockers: Vec<PieceId>,
}

impl From<Outcome<Batch>> for Verdict {
    fn from(outcome: Outcome<Batch>) -> Self {
        match outcome {
            Ok(Batch { added, removed, skipped }) => {
                let skipped = skipped.into_iter().map(|it| WireSkipped(it.placement, it.refusal)).collect();
                Self::Done { added, removed, skipped }
            }
            Err(Failure::Refused(refusal)) => Self::Refused(refusal),
            Err(Failure::Error(Error { code, message })) => match code {
                ErrorCode::InvalidArgument => Self::Invalid(message),
                ErrorCode::UnknownItem => Self::UnknownItem(message),
                ErrorCode::TooLarge => Self::TooLarge(message),
                // The fault is the host's, and its details are not for clients.
                _ => Self::Refused(Refusal::veto("The server could not do this.")),
            },
        }
    }
}

impl From<Verdict> for Outcome<Batch> {
    fn from(verdict: Verdict) -> Self {
        let (code, message) = match verdict {
            Verdict::Done { added, removed, skipped } => {
                let skipped = skipped.into_iter().map(|it| Skipped { placement: it.0, refusal: it.1 }).collect();
                return Ok(Batch { added, removed, skipped });
            }
            Verdict::Refused(refusal) => return Err(refusal.into()),
            Verdict::Invalid(message) => (ErrorCode::InvalidArgument, message),
            Verdict::UnknownItem(message) => (ErrorCode::UnknownItem, message),
            Verdict::TooLarge(message) => (ErrorCode::TooLarge, message),
        };
        Err(Error::new(code, message).into())
    }
}

use std::fmt;

use serde::Serialize;

use super::PieceId;
use crate::names::named_enum;
use crate::{Error, ErrorCode};

named_enum! {
    /// Why a rule said no. [`FineReason`] has the reasons that came later.
    #[cfg_attr(feature = "wasm", tsify(rename = "BroadReason"))]
    Reason {
        Vetoed = "vetoed",
        OutOfBounds = "outOfBounds",
        OutOfReach = "outOfReach",
        NoBuildZone = "noBuildZone",
        Claimed = "claimed",
        Occupied = "occupied",
        Misaligned = "misaligned",
        NoSupport = "noSupport",
        MissingPillar = "missingPillar",
        NoGround = "noGround",
        Underground = "underground",
        Obstructed = "obstructed",
        IdsExhausted = "idsExhausted",
        NotFound = "notFound",
        NotOwner = "notOwner",
        Invulnerable = "invulnerable",
        Unrepairable = "unrepairable",
        Unpickupable = "unpickupable",
        RateLimited = "rateLimited",
        NotAllowed = "notAllowed",
    }
}

named_enum! {
    /// A more exact reason than a [`Reason`], which cannot get new variants. JavaScript sees one list of both.
    #[non_exhaustive]
    FineReason {
        TooManyClaims = "tooManyClaims",
        TooManyPieces = "tooManyPieces",
        Locked = "locked",
        Incompatible = "incompatible",
        Unstable = "unstable",
    }
}

impl FineReason {
    /// A [`Refusal`] cannot get a new field either, so each of these is known by a sentence of its own. That also lets
    /// older programs and clients take it for the nearest reason that they know. Neither part may ever change.
    fn wording(self) -> (Reason, &'static str) {
        match self {
            Self::TooManyClaims => (Reason::NotAllowed, "You have as many claims as you may."),
            Self::TooManyPieces => (Reason::NotAllowed, "You have as many pieces as you may."),
            Self::Locked => (Reason::NotOwner, "This is locked."),
            Self::Incompatible => (Reason::Misaligned, "That doesn't fit in this piece's place."),
            Self::Unstable => (Reason::NoSupport, "This would not be stable enough."),
        }
    }
}

impl From<FineReason> for Refusal {
    fn from(fine: FineReason) -> Self {
        let (reason, message) = fine.wording();
        Self::new(reason, message)
    }
}

/// A rule said no. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// For programs.
    pub reason: Reason,
    /// A sentence for a player.
    pub message: String,
    /// The pieces in the way.
    pub blockers: Vec<PieceId>,
}

impl Refusal {
    /// A refusal with nothing in the way.
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), blockers: Vec::new() }
    }

    /// What a hook returns to stop a command.
    pub fn veto(message: impl Into<String>) -> Self {
        Self::new(Reason::Vetoed, message)
    }

    /// The exact reason, where [`Self::reason`] is only the nearest.
    pub fn fine_reason(&self) -> Option<FineReason> {
        FineReason::ALL.iter().copied().find(|fine| fine.wording() == (self.reason, &self.message))
    }

    /// Refuses if anything is in the way.
    pub(crate) fn if_any(blockers: Vec<PieceId>, reason: Reason, message: &str) -> Result<(), Self> {
        if blockers.is_empty() { Ok(()) } else { Err(Self { reason, message: message.to_owned(), blockers }) }
    }

    /// Refuses unless the condition holds.
    pub(super) fn unless(condition: bool, reason: Reason, message: &str) -> Result<(), Self> {
        if condition { Ok(()) } else { Err(Self::new(reason, message)) }
    }
}

impl Serialize for Refusal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Refusal", 4)?;
        fields.serialize_field("ok", &false)?;
        match self.fine_reason() {
            Some(fine) => fields.serialize_field("reason", &fine)?,
            None => fields.serialize_field("reason", &self.reason)?,
        }
        fields.serialize_field("message", &self.message)?;
        if !self.blockers.is_empty() {
            fields.serialize_field("blockers", &self.blockers)?;
        }
        fields.end()
    }
}

/// Why a command did not happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A rule said no: tell the player.
    Refused(Refusal),
    /// The caller made a mistake: tell the programmer.
    Error(Error),
}

/// What a command gives back. If it is an `Err`, nothing has changed.
pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    /// The reason, if a rule said no.
    pub fn reason(&self) -> Option<Reason> {
        match self {
            Self::Refused(refusal) => Some(refusal.reason),
            Self::Error(_) => None,
        }
    }

    /// Separates a refusal, which the caller may shrug off, from an error, which it may not.
    pub(crate) fn split<T>(outcome: Outcome<T>) -> Result<Result<T, Refusal>, Error> {
        match outcome {
            Ok(value) => Ok(Ok(value)),
            Err(Self::Refused(refusal)) => Ok(Err(refusal)),
            Err(Self::Error(error)) => Err(error),
        }
    }
}

/// What a command can fail with.
pub(crate) trait FromFailure: From<Error> {
    fn from_failure(failure: Failure) -> Self;
}

impl FromFailure for Failure {
    fn from_failure(failure: Failure) -> Self {
        failure
    }
}

/// For what has no refusals of its own, and can only be stopped by a `commit` hook.
impl FromFailure for Error {
    fn from_failure(failure: Failure) -> Self {
        match failure {
            Failure::Refused(refusal) => Self::new(ErrorCode::Vetoed, refusal.message),
            Failure::Error(error) => error,
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => formatter.write_str(&refusal.message),
            Self::Error(error) => error.fmt(formatter),
        }
    }
}

impl std::error::Error for Failure {}

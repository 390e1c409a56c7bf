use std::fmt;

use serde::Serialize;

use super::PieceId;
use crate::Error;
use crate::catalog::named_enum;

named_enum! {
    /// Why a rule said no.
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

    /// Refuses if anything is in the way.
    pub(super) fn if_any(blockers: Vec<PieceId>, reason: Reason, message: &str) -> Result<(), Self> {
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
        fields.serialize_field("reason", &self.reason)?;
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

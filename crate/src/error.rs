//! Mistakes by the caller, and faults in files.

use std::fmt;

use serde::Serialize;

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The wasm module has not been loaded yet.
    NotInitialized,
    /// The world has been freed.
    Freed,
    /// The call is not allowed during a hook or a transaction.
    Busy,
    /// The world is a replica.
    ReadOnly,
    /// An argument has a wrong type or value.
    InvalidArgument,
    /// The catalog has no such item.
    UnknownItem,
    /// The bytes are another kind of file.
    WrongFormat,
    /// The file is damaged.
    Corrupt,
    /// The file comes from a later version.
    UnsupportedVersion,
    /// The input is past one of the [`limits`](crate::limits).
    TooLarge,
    /// The target format cannot hold something in the world.
    NotRepresentable,
    /// A `commit` hook stopped something that has no other way to refuse, such as a transaction or an undo.
    Vetoed,
}

/// A caller's mistake or a bad file. The call that returns one has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What kind of fault it is.
    pub code: ErrorCode,
    /// A sentence that names the cause.
    pub message: String,
}

impl Error {
    /// An error of any kind.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidArgument, message)
    }

    /// Says which part of a larger input the fault is in.
    pub(crate) fn within(self, place: &str) -> Self {
        Self::new(self.code, format!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Something worth telling the user that did not stop the work.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Problem {
    /// What is wrong.
    pub message: String,
    /// The file it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// The line it is on, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The byte it starts at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u32>,
    /// The ids of the pieces it concerns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<u32>,
}

impl Problem {
    /// A problem with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}

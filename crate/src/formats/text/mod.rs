//! The game's text files, read into one kind of tree.

mod dat;
mod json;

use std::borrow::Cow;

pub(super) use dat::parse_dat;
pub(super) use json::parse_json;

use super::sniff::{other_than_a_save, wrong_format};
use crate::{Error, ErrorCode, Problem, limits};

/// A key and what follows it, or an element of a list, whose key is empty.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub key: String,
    pub line: u32,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// A key alone.
    Flag,
    Text(String),
    Dictionary(Vec<Node>),
    List(Vec<Node>),
}

/// What is wrong with a text file. It never quotes a line, since a config can hold a login token.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TextError {
    pub code: ErrorCode,
    pub line: u32,
    pub message: String,
}

impl TextError {
    pub fn at(line: u32, message: impl Into<String>) -> Self {
        Self { code: ErrorCode::Corrupt, line, message: message.into() }
    }

    fn too_deep(line: u32) -> Self {
        let message = format!("it is nested more than {} deep", limits::TEXT_FILE_DEPTH);
        Self { code: ErrorCode::TooLarge, line, message }
    }

    pub fn to_error(&self, path: &str) -> Error {
        Error::new(self.code, format!("{path}, line {}: {}", self.line, self.message))
    }

    pub fn to_problem(&self, path: &str) -> Problem {
        Problem { path: Some(path.into()), line: Some(self.line), ..Problem::new(self.to_error(path).message) }
    }
}

/// Decodes UTF-8, or UTF-16 with a byte order mark, as the game does.
pub(super) fn decode<'a>(path: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Error> {
    if bytes.len() > limits::TEXT_FILE_BYTES {
        let message = format!("{path} is larger than the limit of {} MiB", limits::TEXT_FILE_BYTES >> 20);
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = units.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    let text = match bytes {
        [0xff, 0xfe, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => utf16(units, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    };
    if text.contains('\0') {
        let found = other_than_a_save(bytes).filter(|found| !found.contains("text"));
        return Err(wrong_format(path, "a text file in UTF-8 or UTF-16", found.or(super::game::name_of_save(bytes))));
    }
    Ok(text)
}

impl Node {
    fn root(value: Value) -> Self {
        Self { key: String::new(), line: 1, value }
    }

    pub fn children(&self) -> &[Node] {
        match &self.value {
            Value::Dictionary(nodes) | Value::List(nodes) => nodes,
            Value::Flag | Value::Text(_) => &[],
        }
    }

    /// Keys ignore case, and the last of a repeated key counts.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.children().iter().rfind(|node| node.key.eq_ignore_ascii_case(key))
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value without a comment after it. The game takes that as part of an unquoted value, but nobody means it so.
    pub fn word(&self) -> Option<&str> {
        self.text()?.split("//").next().map(str::trim).filter(|word| !word.is_empty())
    }

    /// `None` for a key with no value.
    pub fn parse<T>(&self, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, TextError> {
        match (self.word(), &self.value) {
            (Some(word), _) => parse(word).map(Some).ok_or_else(|| self.invalid(expected)),
            (None, Value::Flag | Value::Text(_)) => Ok(None),
            (None, _) => Err(self.invalid(expected)),
        }
    }

    pub fn number(&self) -> Result<Option<f64>, TextError> {
        self.parse("a number, with a point before any decimals", |word| {
            word.parse().ok().filter(|n: &f64| n.is_finite())
        })
    }

    pub fn invalid(&self, expected: &str) -> TextError {
        let found = self.word().map(|word| format!(", not \"{}\"", word.chars().take(40).collect::<String>()));
        TextError::at(self.line, format!("{} must be {expected}{}", self.key, found.unwrap_or_default()))
    }
}

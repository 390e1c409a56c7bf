//! The tree that a text file is read into.

use crate::{Error, ErrorCode, Problem, limits};

/// A key and what follows it, or an element of a list, whose key is empty.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::unturned) struct Node {
    pub key: String,
    pub line: u32,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::unturned) enum Value {
    /// A key alone.
    Flag,
    Text(String),
    Dictionary(Vec<Node>),
    List(Vec<Node>),
}

/// What is wrong with a text file. It never quotes a line, since a config can hold a login token.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::unturned) struct TextError {
    pub code: ErrorCode,
    pub line: u32,
    pub message: String,
}

impl TextError {
    pub fn at(line: u32, message: impl Into<String>) -> Self {
        Self { code: ErrorCode::Corrupt, line, message: message.into() }
    }

    pub(super) fn too_deep(line: u32) -> Self {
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

impl Node {
    pub(super) fn root(value: Value) -> Self {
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

    /// The value without blanks around it. A comment after an unquoted value is part of it, as in the game.
    pub fn word(&self) -> Option<&str> {
        self.text().map(str::trim).filter(|word| !word.is_empty())
    }

    /// The game drops commas before the point, so `0,5` is 5.
    pub fn number(&self) -> Option<f64> {
        let word = self.word().filter(|word| !word.starts_with(','))?;
        let (whole, rest) = word.split_at(word.find(['.', 'e', 'E']).unwrap_or(word.len()));
        (whole.replace(',', "") + rest).parse().ok().filter(|&number: &f64| (number as f32).is_finite())
    }

    /// Also one that is written as `900.00` or `9e2`.
    pub fn whole_number<T: TryFrom<i64>>(&self) -> Option<T> {
        T::try_from(self.number().filter(|number| number.fract() == 0.0)? as i64).ok()
    }

    pub fn boolean(&self) -> Option<bool> {
        match self.word()?.to_ascii_lowercase().as_str() {
            "true" | "t" | "yes" | "y" | "1" => Some(true),
            "false" | "f" | "no" | "n" | "0" => Some(false),
            _ => None,
        }
    }
}

use std::fmt;

use serde::de;
use wasm_bindgen::JsValue;

use crate::{Error, ErrorCode};

/// What is wrong with a value: a code, the path to it, and a complaint. Boxed, to keep the many results small.
#[derive(Debug)]
pub struct Fault(Box<(ErrorCode, String, String)>);

impl Fault {
    pub fn new(complaint: String) -> Self {
        Self(Box::new((ErrorCode::InvalidArgument, String::new(), complaint)))
    }

    pub fn too_large(limit: usize, unit: &str) -> Self {
        Self(Box::new((ErrorCode::TooLarge, String::new(), format!(" has more than the limit of {limit} {unit}"))))
    }

    pub fn unreadable(_: JsValue) -> Self {
        Self::new(" could not be read".to_owned())
    }

    pub fn at(mut self, step: fmt::Arguments) -> Self {
        self.0.1.insert_str(0, &step.to_string());
        self
    }

    /// Where it lists the fields that the value itself can have, these belong there too.
    pub fn with_more_fields(mut self, fields: &[&str]) -> Self {
        let (_, path, complaint) = &mut *self.0;
        if path.is_empty() && complaint.contains("; there are ") {
            *complaint = format!("{complaint}, {}", fields.join(", "));
        }
        self
    }

    pub fn into_error(self, name: &str) -> Error {
        let (code, path, complaint) = *self.0;
        Error::new(code, format!("{name}{path}{complaint}"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.2)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(format!(": {message}"))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(format!(".{field} is missing"))
    }
}

/// As much of a caller's text as a message quotes.
pub fn shortened(text: &str) -> String {
    text.chars().take(60).collect()
}

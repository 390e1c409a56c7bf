use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// An item's 128-bit name. Its bytes are in the order they are written as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Guid(pub [u8; 16]);

impl FromStr for Guid {
    type Err = Error;

    /// Reads 32 hexadecimal digits in either case, with or without hyphens.
    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = || Error::invalid("a GUID must have 32 hexadecimal digits");
        let mut digits = text.chars().filter(|&letter| letter != '-');
        let mut value = 0u128;
        for _ in 0..32 {
            let digit = digits.next().and_then(|letter| letter.to_digit(16)).ok_or_else(invalid)?;
            value = value << 4 | u128::from(digit);
        }
        if digits.next().is_some() { Err(invalid()) } else { Ok(Self(value.to_be_bytes())) }
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

impl TryFrom<String> for Guid {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Guid> for String {
    fn from(guid: Guid) -> Self {
        guid.to_string()
    }
}

//! The game's text files, read into one kind of tree.

mod dat;
mod json;
mod node;

use std::borrow::Cow;

pub(super) use dat::{lines, parse_dat};
pub(super) use json::parse_json;
pub(super) use node::{Node, TextError, Value};

use super::sniff::other_than_a_save;
use crate::codec::wrong_format;
use crate::{Error, ErrorCode, limits};

/// Decodes UTF-8, or UTF-16 with a byte order mark, as the game does.
pub(super) fn decode<'a>(path: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Error> {
    decode_up_to(limits::TEXT_FILE_BYTES, path, bytes)
}

pub(super) fn decode_up_to<'a>(limit: usize, path: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Error> {
    if bytes.len() > limit {
        let message = format!("{path} is larger than the limit of {} MiB", limit >> 20);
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

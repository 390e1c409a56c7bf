//! Cuts a notice into messages of bounded size, and joins them again, so that it still takes effect all at once.

use super::{VERSION, check_version, malformed};
use crate::Error;

/// No message from an authority is longer. It is what every WebRTC data channel carries.
pub const FRAME_BYTES: usize = 64 << 10;

const HEADER_BYTES: usize = 2;
const CONTINUES: u8 = 1;
const UNFINISHED: u8 = 2;

pub fn frames(notice: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let parts = notice.chunks(FRAME_BYTES - HEADER_BYTES);
    let count = parts.len();
    parts.enumerate().map(move |(index, part)| {
        let flags = if index > 0 { CONTINUES } else { 0 } | if index + 1 < count { UNFINISHED } else { 0 };
        [&[VERSION, flags], part].concat()
    })
}

#[derive(Debug, Default)]
pub struct Assembler(Vec<u8>);

impl Assembler {
    /// Gives back a notice once it is whole. A new one replaces what a dropped connection left unfinished.
    pub fn add(&mut self, message: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        let (&flags, part) = check_version(message)?.split_first().ok_or_else(malformed)?;
        if flags > CONTINUES | UNFINISHED || (flags & CONTINUES != 0 && self.0.is_empty()) {
            return Err(malformed());
        }
        if flags & CONTINUES == 0 {
            self.0.clear();
        }
        self.0.extend_from_slice(part);
        Ok((flags & UNFINISHED == 0).then(|| std::mem::take(&mut self.0)))
    }
}

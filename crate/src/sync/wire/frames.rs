//! Cuts a notice into messages of bounded size, and joins them again, so that it still takes effect all at once.

use super::version::{VERSION, check_version, malformed};
use crate::Error;

/// No message from an authority is longer. It is what every WebRTC data channel carries.
pub const FRAME_BYTES: usize = 64 << 10;

const HEADER_BYTES: usize = 2;
const CONTINUES: u8 = 1;
const UNFINISHED: u8 = 2;
/// The first byte of an aside. No notice starts with it.
const ASIDE: u8 = 0x7f;

pub fn frames(notice: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let parts = notice.chunks(FRAME_BYTES - HEADER_BYTES);
    let count = parts.len();
    parts.enumerate().map(move |(index, part)| {
        let flags = if index > 0 { CONTINUES } else { 0 } | if index + 1 < count { UNFINISHED } else { 0 };
        [&[VERSION, flags], part].concat()
    })
}

/// An aside goes with the next notice, and holds what a client can do without. It is framed as a notice that never
/// ends, which the first release's clients drop in silence.
pub fn aside_frames(aside: &[u8]) -> Vec<Vec<u8>> {
    let mut messages: Vec<_> = frames(&[&[ASIDE], aside].concat()).collect();
    messages.iter_mut().for_each(|message| message[1] |= UNFINISHED);
    messages
}

#[derive(Debug, Default)]
pub struct Assembler {
    notice: Vec<u8>,
    /// The aside of the notice that is being joined, or was last given back.
    pub aside: Option<Vec<u8>>,
}

impl Assembler {
    /// Gives back a notice once it is whole. A new one replaces what a dropped connection left unfinished.
    pub fn add(&mut self, message: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        let (&flags, part) = check_version(message)?.split_first().ok_or_else(malformed)?;
        if flags > CONTINUES | UNFINISHED || (flags & CONTINUES != 0 && self.notice.is_empty()) {
            return Err(malformed());
        }
        if flags & CONTINUES == 0 {
            self.aside = self.notice.strip_prefix(&[ASIDE]).map(<[u8]>::to_vec);
            self.notice.clear();
        }
        self.notice.extend_from_slice(part);
        Ok((flags & UNFINISHED == 0).then(|| std::mem::take(&mut self.notice)))
    }
}

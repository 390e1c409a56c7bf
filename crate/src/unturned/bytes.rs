//! Little-endian fields of the game's binary files.

use crate::{Error, ErrorCode, limits};

/// A place in a file. Every read gives `None` when the file ends first.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn at(bytes: &'a [u8], offset: usize) -> Self {
        Self { bytes, offset }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset..).unwrap_or_default()
    }

    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.rest().get(..length)?;
        self.offset += length;
        Some(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    pub fn f32(&mut self) -> Option<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn triple(&mut self) -> Option<[f32; 3]> {
        Some([self.f32()?, self.f32()?, self.f32()?])
    }

    /// A byte of length, and that many bytes.
    pub fn short(&mut self) -> Option<&'a [u8]> {
        self.u8().and_then(|length| self.take(length.into()))
    }

    /// Two bytes of length, and that many bytes.
    pub fn long(&mut self) -> Option<&'a [u8]> {
        self.u16().and_then(|length| self.take(length.into()))
    }

    pub fn is_at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// Reads a field that only some versions have.
    pub fn when<T>(&mut self, present: bool, read: fn(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if present { read(self).map(Some) } else { Some(None) }
    }
}

pub(super) fn put_floats(out: &mut Vec<u8>, values: &[f32]) {
    for value in values {
        out.extend(value.to_le_bytes());
    }
}

/// Turns a GUID from .NET's byte order into the order in which it is spelt, or back.
pub(super) fn swap_guid_order(mut guid: [u8; 16]) -> [u8; 16] {
    guid[..4].reverse();
    guid[4..6].reverse();
    guid[6..8].reverse();
    guid
}

pub(super) fn leading_zeros(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte == 0).count()
}

pub(super) fn trailing_zeros(bytes: &[u8]) -> usize {
    bytes.iter().rev().take_while(|&&byte| byte == 0).count()
}

pub(super) fn too_many_pieces(name: &str) -> Error {
    Error::new(ErrorCode::TooLarge, format!("{name} holds more than the limit of {} pieces", limits::PIECES))
}

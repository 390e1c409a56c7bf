//! Version 1 of the stored types. They are frozen: postcard is positional, so any change needs a new version.
//!
//! Each type's `restore` checks what it gives back, or leaves that to [`Loader`](crate::world::Loader).

mod items;
mod pieces;
mod rows;
mod settings;

use postcard::de_flavors::Slice;
use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};

pub(crate) use self::items::StoredItem;
pub(crate) use self::pieces::{PieceList, put_pieces};
pub(crate) use self::settings::{StoredCounters, StoredProvenance, StoredSettings};
use crate::{Error, ErrorCode};

/// Appends a value in postcard's encoding.
#[inline]
pub(crate) fn put<T: Serialize + ?Sized>(out: &mut Vec<u8>, value: &T) {
    postcard::serialize_with_flavor(value, Appender(out)).expect("stored types have known lengths");
}

struct Appender<'a>(&'a mut Vec<u8>);

impl Flavor for Appender<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Reads postcard values one after another.
pub(crate) struct Reader<'a>(postcard::Deserializer<'a, Slice<'a>>);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(postcard::Deserializer::from_bytes(bytes))
    }

    #[inline]
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T, Error> {
        T::deserialize(&mut self.0).map_err(|_| malformed())
    }

    /// Refuses bytes that are left over.
    pub fn finish(self) -> Result<(), Error> {
        if self.0.finalize().is_ok_and(<[u8]>::is_empty) { Ok(()) } else { Err(malformed()) }
    }
}

#[cold]
fn malformed() -> Error {
    Error::new(ErrorCode::Corrupt, "its contents are malformed")
}

/// Enums are stored as their numbers.
fn variant<T>(number: u8, from_byte: fn(u8) -> Option<T>) -> Result<T, Error> {
    from_byte(number).ok_or_else(malformed)
}

fn optional_variant<T>(number: Option<u8>, from_byte: fn(u8) -> Option<T>) -> Result<Option<T>, Error> {
    number.map(|number| variant(number, from_byte)).transpose()
}

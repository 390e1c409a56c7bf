//! postcard, one value after another: the encoding of everything that is stored or sent.

use postcard::de_flavors::Slice;
use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Error, ErrorCode};

/// Appends a value.
#[inline]
pub(crate) fn put<T: Serialize + ?Sized>(out: &mut Vec<u8>, value: &T) {
    postcard::serialize_with_flavor(value, Appender(out)).expect("stored types have known lengths");
}

/// A value's bytes.
pub(crate) fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    put(&mut bytes, value);
    bytes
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

/// Reads values one after another.
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    #[inline]
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T, Error> {
        let mut deserializer = postcard::Deserializer::<Slice>::from_bytes(self.0);
        let value = T::deserialize(&mut deserializer).map_err(|_| malformed())?;
        self.0 = deserializer.finalize().map_err(|_| malformed())?;
        Ok(value)
    }

    /// What [`Self::take`] gives for floats, at once.
    #[inline(always)]
    pub fn take_floats<const COUNT: usize>(&mut self) -> Result<[f32; COUNT], Error> {
        let (bytes, rest) = self.0.split_at_checked(4 * COUNT).ok_or_else(malformed)?;
        self.0 = rest;
        Ok(std::array::from_fn(|index| f32::from_le_bytes(bytes.as_chunks().0[index])))
    }

    pub fn is_at_end(&self) -> bool {
        self.0.is_empty()
    }

    /// Refuses bytes that are left over.
    pub fn finish(self) -> Result<(), Error> {
        if self.is_at_end() { Ok(()) } else { Err(malformed()) }
    }
}

#[cold]
pub(crate) fn malformed() -> Error {
    Error::new(ErrorCode::Corrupt, "its contents are malformed")
}

/// Reads an enum that is stored as its number.
pub(crate) fn variant<T>(number: u8, from_byte: fn(u8) -> Option<T>) -> Result<T, Error> {
    from_byte(number).ok_or_else(malformed)
}

/// For `deserialize_with`: tells a field that is `null` from one that is missing. postcard always stores which it is.
pub(crate) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(field: D) -> Result<Option<T>, D::Error> {
    if field.is_human_readable() { T::deserialize(field).map(Some) } else { Option::deserialize(field) }
}

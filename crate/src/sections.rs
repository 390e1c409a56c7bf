//! Room for formats to grow: values under numbered tags.
//!
//! What is not used is not written, so a world that uses nothing new keeps its bytes and its digest. A reader refuses a
//! tag that it doesn't know, so nothing is ever dropped.

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};

use crate::encoding::{Reader, encode, malformed, put};
use crate::{Error, ErrorCode};

/// Stored as a count, and then a tag, a length and the bytes of each, by ascending tag.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sections(Vec<(u32, Vec<u8>)>);

impl Sections {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, tag: u32, bytes: Vec<u8>) {
        self.0.insert(self.0.partition_point(|section| section.0 < tag), (tag, bytes));
    }

    /// Adds a value, unless it is the default.
    pub fn add_value<T: Serialize + Default + PartialEq>(&mut self, tag: u32, value: &T) {
        if !is_default(value) {
            self.add(tag, encode(value));
        }
    }

    /// Adds sections within a section, unless there are none.
    pub fn add_sections(&mut self, tag: u32, inner: &Self) {
        if !inner.is_empty() {
            self.add(tag, inner.bytes());
        }
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        put(out, &self.0.len());
        for (tag, bytes) in &self.0 {
            put(out, &(tag, bytes.len()));
            out.extend_from_slice(bytes);
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        bytes
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Error> {
        let mut sections: Vec<(u32, Vec<u8>)> = Vec::new();
        for _ in 0..reader.take::<u32>()? {
            let (tag, bytes) = reader.take::<(u32, &[u8])>()?;
            if sections.last().is_some_and(|last| last.0 >= tag) {
                return Err(malformed());
            }
            sections.push((tag, bytes.to_vec()));
        }
        Ok(Self(sections))
    }

    /// Takes a section out, and reads all of it.
    pub fn take<T>(&mut self, tag: u32, read: fn(&mut Reader) -> Result<T, Error>) -> Result<Option<T>, Error> {
        let Some(index) = self.0.iter().position(|section| section.0 == tag) else { return Ok(None) };
        let (_, bytes) = self.0.remove(index);
        let mut reader = Reader::new(&bytes);
        let value = read(&mut reader)?;
        reader.finish().map(|()| Some(value))
    }

    pub fn take_value<T: DeserializeOwned + Default>(&mut self, tag: u32) -> Result<T, Error> {
        Ok(self.take(tag, |reader| reader.take())?.unwrap_or_default())
    }

    pub fn take_sections(&mut self, tag: u32) -> Result<Self, Error> {
        Ok(self.take(tag, Self::read)?.unwrap_or_default())
    }

    /// Refuses the sections that nobody has taken.
    pub fn finish(self) -> Result<(), Error> {
        let Some((tag, _)) = self.0.first() else { return Ok(()) };
        let message = format!("it uses a feature of a later release (section {tag}): update Basewright");
        Err(Error::new(ErrorCode::UnsupportedVersion, message))
    }
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What [`extras!`] defines.
pub(crate) trait Extras: Default + PartialEq + Serialize + DeserializeOwned {
    /// As JavaScript spells them.
    #[cfg(all(feature = "wasm-core", target_arch = "wasm32"))]
    fn field_names() -> &'static [&'static str];
}

/// A struct and its extras, which serialize as one object.
pub(crate) struct WithExtras<'a, T, X>(pub T, pub &'a X);

impl<T: Serialize, X: Extras> Serialize for WithExtras<'_, T, X> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Both<'a, T, X> {
            #[serde(flatten)]
            own: &'a T,
            #[serde(flatten)]
            extras: &'a X,
        }
        // Flattening is slow, and seldom needed.
        let Self(own, extras) = self;
        if is_default(*extras) {
            own.serialize(serializer)
        } else {
            Both { own, extras: *extras }.serialize(serializer)
        }
    }
}

/// Defines a struct that can get new fields in any release.
///
/// A line `tag => field: Type` is all that a field needs to be saved, journalled, sent, and seen by JavaScript. A tag,
/// and the encoding of its type, must never change. A field that has its default is left out everywhere.
macro_rules! extras {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $tag:literal => $field:ident: $type:ty,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(hashmap_as_object))]
        #[serde(default, rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "crate::sections::is_default")] pub $field: $type,)+
        }

        impl $crate::sections::Extras for $name {
            #[cfg(all(feature = "wasm-core", target_arch = "wasm32"))]
            fn field_names() -> &'static [&'static str] {
                #[derive(strum::VariantNames)]
                #[strum(serialize_all = "camelCase")]
                #[allow(non_camel_case_types, dead_code, reason = "it is only here for its names")]
                enum Fields { $($field,)+ }
                <Fields as strum::VariantNames>::VARIANTS
            }
        }

        impl $name {
            pub(crate) fn to_sections(&self) -> $crate::sections::Sections {
                let mut sections = $crate::sections::Sections::default();
                $(sections.add_value($tag, &self.$field);)+
                sections
            }

            pub(crate) fn from_sections(mut sections: $crate::sections::Sections) -> Result<Self, $crate::Error> {
                let extras = Self { $($field: sections.take_value($tag)?,)+ };
                sections.finish().map(|()| extras)
            }
        }
    };
}

pub(crate) use extras;

#[cfg(test)]
mod tests {
    use super::*;

    extras! {
        /// As one release has it.
        Old {
            /// Its only field.
            2 => size: u32,
        }
    }

    extras! {
        /// As a later one has it.
        New {
            /// As before.
            2 => size: u32,
            /// Added.
            1 => name: String,
        }
    }

    fn reread(sections: Sections) -> Sections {
        Sections::read(&mut Reader::new(&sections.bytes())).unwrap()
    }

    #[test]
    fn a_field_that_is_not_used_changes_no_byte() {
        let new = New { size: 7, name: String::new() };
        assert_eq!(new.to_sections().bytes(), Old { size: 7 }.to_sections().bytes());
        assert_eq!(Old::from_sections(reread(new.to_sections())), Ok(Old { size: 7 }));
    }

    #[test]
    fn a_field_that_the_reader_does_not_know_is_refused() {
        let new = New { size: 7, name: "gate".into() };
        assert_eq!(Old::from_sections(reread(new.to_sections())).unwrap_err().code, ErrorCode::UnsupportedVersion);
        assert_eq!(New::from_sections(reread(new.to_sections())), Ok(new));
    }

    #[test]
    fn repeated_tags_and_spare_bytes_are_refused() {
        assert!(Sections::read(&mut Reader::new(&[2, 1, 0, 1, 0])).is_err());
        let padded = Sections::read(&mut Reader::new(&[1, 2, 2, 7, 0])).unwrap();
        assert_eq!(Old::from_sections(padded).unwrap_err().code, ErrorCode::Corrupt);
    }
}

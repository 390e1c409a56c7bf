//! Reads JavaScript values strictly. `serde-wasm-bindgen` lets NaN and misspelt keys through, and doesn't say where a
//! wrong value is.

mod access;
mod deserializer;
mod fault;
mod reader;
mod spare;

use std::fmt;

use access::Elements;
use fault::Fault;
pub use fault::shortened;
use js_sys::{Float32Array, Float64Array, Object, Reflect, Uint32Array};
use reader::Reader;
use serde::de::{self, DeserializeOwned, Deserializer, Visitor};
use wasm_bindgen::prelude::*;

use super::writing::key;
#[cfg(feature = "unturned")]
use crate::formats::NamedFile;
use crate::sections::Extras;
use crate::world::PieceId;
use crate::{Error, limits};

/// Reads an argument. `name` is what errors call it.
pub fn read<T: DeserializeOwned>(value: &JsValue, name: &str) -> Result<T, Error> {
    T::deserialize(Reader(value.clone())).map_err(|fault| fault.into_error(name))
}

/// Reads one object that has the fields of a struct and of its extras.
pub fn read_with_extras<T: DeserializeOwned, X: Extras>(value: &JsValue, name: &str) -> Result<(T, X), Error> {
    let has = |field: &&&'static str| value.is_object() && Reflect::has(value, &key(field)).unwrap_or(false);
    let read_own = |own: &JsValue| {
        T::deserialize(Reader(own.clone())).map_err(|fault| fault.with_more_fields(X::field_names()).into_error(name))
    };
    if !X::field_names().iter().any(|field| has(&field)) {
        return Ok((read_own(value)?, X::default()));
    }
    let (own, extras) = (Object::new(), Object::new());
    for each in Reader(value.clone()).own_keys().map_err(|fault| fault.into_error(name))? {
        let is_extra = X::field_names().iter().any(|field| key(field) == each);
        let found = Reflect::get(value, &each).map_err(|thrown| Fault::unreadable(thrown).into_error(name))?;
        _ = Reflect::set(if is_extra { &extras } else { &own }, &each, &found);
    }
    Ok((read_own(&own)?, read(&extras, name)?))
}

/// Reads each element of an array in its own way. `read_one` gets the element and its name.
pub fn read_each<T>(
    list: &JsValue,
    name: &str,
    read_one: fn(&JsValue, &str) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let count = Elements::of(Reader(list.clone()), None).map_err(|fault| fault.into_error(name))?.length;
    (0..count)
        .map(|index| read_one(&Reflect::get_u32(list, index).unwrap_or_default(), &format!("{name}[{index}]")))
        .collect()
}

/// The type of a field that is read apart, with [`field`].
#[derive(serde::Deserialize)]
pub struct Apart;

/// A field of an object, or `undefined`.
pub fn field(object: &JsValue, name: &'static str) -> JsValue {
    Reflect::get(object, &key(name)).unwrap_or_default()
}

/// Reads a list of numbers, at once if it is a typed array of floats. The caller checks that they are finite.
pub fn read_floats(value: &JsValue, name: &str) -> Result<Vec<f32>, Error> {
    let fits = |length: u32| (1..=limits::TERRAIN_POINTS).contains(&(length as usize));
    match (value.dyn_ref::<Float32Array>(), value.dyn_ref::<Float64Array>()) {
        (Some(floats), _) if fits(floats.length()) => Ok(floats.to_vec()),
        (_, Some(doubles)) if fits(doubles.length()) => Ok(Float32Array::new(doubles).to_vec()),
        _ => read(value, name),
    }
}

/// Copies a file's bytes in, unless there are too many.
pub fn read_bytes(value: &JsValue, name: &str) -> Result<Vec<u8>, Error> {
    read(value, name).map(|Bytes(bytes)| bytes)
}

/// Reads a list of the package's `NamedFile`.
#[cfg(feature = "unturned")]
pub fn read_files(value: &JsValue, name: &str) -> Result<Vec<NamedFile>, Error> {
    #[derive(serde::Deserialize)]
    struct File {
        path: String,
        bytes: Bytes,
    }
    Ok(read::<Vec<File>>(value, name)?.into_iter().map(|file| NamedFile::new(file.path, file.bytes.0)).collect())
}

/// Reads a list of ids, at once if it is a `Uint32Array`.
pub fn read_ids(value: &JsValue, name: &str) -> Result<Vec<PieceId>, Error> {
    let typed = value.dyn_ref::<Uint32Array>().filter(|ids| (1..=limits::PIECES).contains(&(ids.length() as usize)));
    typed.map_or_else(|| read(value, name), |ids| Ok(ids.to_vec()))
}

/// A field that is a `Uint8Array` or an `ArrayBuffer`.
#[derive(Default)]
pub struct Bytes(pub Vec<u8>);

impl<'de> de::Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(Self::default())
    }
}

impl Visitor<'_> for Bytes {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("bytes")
    }

    fn visit_byte_buf<E>(self, bytes: Vec<u8>) -> Result<Self, E> {
        Ok(Self(bytes))
    }
}

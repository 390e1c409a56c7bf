//! Reads JavaScript values strictly. `serde-wasm-bindgen` lets NaN and misspelt keys through, and doesn't say where a
//! wrong value is.

mod access;
mod deserializer;
mod fault;
mod reader;
mod spare;

use std::fmt;

use js_sys::Uint32Array;
use reader::Reader;
use serde::de::{self, DeserializeOwned, Deserializer, Visitor};
use wasm_bindgen::prelude::*;

use crate::formats::NamedFile;
use crate::world::PieceId;
use crate::{Error, limits};

/// Reads an argument. `name` is what errors call it.
pub fn read<T: DeserializeOwned>(value: &JsValue, name: &str) -> Result<T, Error> {
    T::deserialize(Reader(value.clone())).map_err(|fault| fault.into_error(name))
}

/// Copies a file's bytes in, unless there are too many.
pub fn read_bytes(value: &JsValue, name: &str) -> Result<Vec<u8>, Error> {
    read(value, name).map(|Bytes(bytes)| bytes)
}

/// Reads a list of the package's `NamedFile`.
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

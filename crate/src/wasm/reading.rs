//! Reads JavaScript values strictly. `serde-wasm-bindgen` lets NaN and misspelt keys through, and doesn't say where a
//! wrong value is.

use std::fmt;

use js_sys::{Array, ArrayBuffer, Reflect, Uint8Array, Uint32Array};
use serde::de::value::{MapAccessDeserializer, StringDeserializer, U64Deserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};
use wasm_bindgen::prelude::*;

use super::writing::key;
use crate::formats::NamedFile;
use crate::world::PieceId;
use crate::{Error, ErrorCode, limits};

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

/// The types let a program pass an object that is more than what is asked for. Any other extra key is a misspelling.
fn is_spare(type_name: &str, field: &str, object: &JsValue) -> bool {
    match (type_name, field) {
        ("Owner", "group" | "position") | ("Item", "confidence") | ("Transform", "item") => true,
        ("Placement" | "Spawn" | "Transform", _) => Reflect::has(object, &key("healthPercent")).unwrap_or(false),
        _ => false,
    }
}

#[derive(Debug)]
struct Fault(Box<(ErrorCode, String, String)>);

impl Fault {
    fn new(complaint: String) -> Self {
        Self(Box::new((ErrorCode::InvalidArgument, String::new(), complaint)))
    }

    fn too_large(limit: usize, unit: &str) -> Self {
        Self(Box::new((ErrorCode::TooLarge, String::new(), format!(" has more than the limit of {limit} {unit}"))))
    }

    fn unreadable(_: JsValue) -> Self {
        Self::new(" could not be read".to_owned())
    }

    fn at(mut self, step: fmt::Arguments) -> Self {
        self.0.1.insert_str(0, &step.to_string());
        self
    }

    fn into_error(self, name: &str) -> Error {
        let (code, path, complaint) = *self.0;
        Error::new(code, format!("{name}{path}{complaint}"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.2)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(format!(": {message}"))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(format!(".{field} is missing"))
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(60).collect()
}

struct Reader(JsValue);

impl Reader {
    fn wrong(&self, wanted: &str) -> Fault {
        let found = match (self.0.as_f64(), self.0.as_string()) {
            (Some(number), _) if number.is_infinite() => if number > 0.0 { "Infinity" } else { "-Infinity" }.to_owned(),
            (Some(number), _) if number.abs() >= 1e21 => "a huge number".to_owned(),
            (Some(number), _) => number.to_string(),
            (_, Some(text)) => format!("\"{}\"", shortened(&text)),
            _ if self.0.is_null() => "null".to_owned(),
            _ if self.0.is_undefined() => "undefined".to_owned(),
            _ => match self.list_length() {
                Some(length) => format!("a list of {length}"),
                None => format!("a value of type {}", self.0.js_typeof().as_string().unwrap_or_default()),
            },
        };
        Fault::new(format!(" must be {wanted}, not {found}"))
    }

    fn number(&self) -> Result<f64, Fault> {
        self.0.as_f64().filter(|number| number.is_finite()).ok_or_else(|| self.wrong("a finite number"))
    }

    fn integer(&self, min: f64, max: f64) -> Result<f64, Fault> {
        let fits = |number: &f64| (min..=max).contains(number) && number.trunc() == *number;
        self.0.as_f64().filter(fits).ok_or_else(|| self.wrong(&format!("a whole number from {min} to {max}")))
    }

    fn string(&self) -> Result<String, Fault> {
        let text = self.0.dyn_ref::<js_sys::JsString>().ok_or_else(|| self.wrong("a string"))?;
        if text.length() as usize > limits::TEXT_FILE_BYTES {
            return Err(Fault::too_large(limits::TEXT_FILE_BYTES, "characters"));
        }
        Ok(text.into())
    }

    fn list_length(&self) -> Option<u32> {
        let is_list = Array::is_array(&self.0) || ArrayBuffer::is_view(&self.0);
        Some(is_list.then(|| Reflect::get(&self.0, &key("length")))?.ok()?.as_f64()? as u32)
    }

    fn elements(self, exactly: Option<usize>) -> Result<Elements, Fault> {
        match (self.list_length(), exactly) {
            (Some(length), None) if length as usize > limits::TERRAIN_POINTS => {
                Err(Fault::too_large(limits::TERRAIN_POINTS, "entries"))
            }
            (Some(length), _) if exactly.is_none_or(|wanted| wanted == length as usize) => {
                Ok(Elements { list: self.0, next: 0, length })
            }
            (_, None) => Err(self.wrong("an array")),
            (_, Some(wanted)) => Err(self.wrong(&format!("an array of {wanted} numbers"))),
        }
    }

    fn own_keys(&self) -> Result<Array, Fault> {
        if !self.0.is_object() || Array::is_array(&self.0) || ArrayBuffer::is_view(&self.0) {
            return Err(self.wrong("an object"));
        }
        keys(&self.0).map_err(Fault::unreadable)
    }

    fn fields(self, type_name: &str, names: &'static [&'static str]) -> Result<Fields, Fault> {
        let own_keys = self.own_keys()?;
        let mut found = Vec::with_capacity(names.len());
        for (index, &name) in names.iter().enumerate().rev() {
            let value = Reflect::get(&self.0, &key(name)).map_err(Fault::unreadable)?;
            found.extend((!value.is_undefined()).then_some((Key::Field(index, name), value)));
        }
        // Strings are slow to bring across, so the keys are only looked at when there are too many.
        if own_keys.length() as usize != found.len() {
            let mut given = own_keys.iter().filter_map(|name| name.as_string());
            if let Some(name) =
                given.find(|name| !names.contains(&name.as_str()) && !is_spare(type_name, name, &self.0))
            {
                return Err(Fault::new(format!(".{} is not known; there are {}", shortened(&name), names.join(", "))));
            }
        }
        Ok(Fields { waiting: found })
    }

    fn entries(self) -> Result<Fields, Fault> {
        if self.0.is_instance_of::<js_sys::Map>() {
            return Err(Fault::new(" must be a plain object, not a Map".to_owned()));
        }
        let entry = |name: JsValue| {
            let value = Reflect::get(&self.0, &name).map_err(Fault::unreadable)?;
            Ok((Key::Text(Reader(name).string()?), value))
        };
        Ok(Fields { waiting: self.own_keys()?.iter().map(entry).collect::<Result<_, _>>()? })
    }

    /// A variant is its name, or an object whose one key is its name.
    fn variant(self, names: &'static [&'static str]) -> Result<Fields, Fault> {
        let only_key = self.own_keys().ok().filter(|keys| keys.length() == 1).map(|keys| keys.get(0));
        let name = only_key.clone().map_or(Reader(self.0.clone()), Reader);
        let index = name.0.as_string().and_then(|name| names.iter().position(|known| *known == name));
        let index = index.ok_or_else(|| name.wrong(&format!("one of {}", names.join(", "))))?;
        let value = only_key.map_or(Ok(JsValue::UNDEFINED), |key| Reflect::get(&self.0, &key));
        Ok(Fields { waiting: vec![(Key::Field(index, names[index]), value.map_err(Fault::unreadable)?)] })
    }
}

#[wasm_bindgen]
extern "C" {
    /// A proxy can throw here, and an exception must not unwind through wasm.
    #[wasm_bindgen(catch, js_namespace = Object)]
    fn keys(object: &JsValue) -> Result<Array, JsValue>;
}

macro_rules! integers {
    ($($method:ident: $visit:ident as $type:ty, $min:expr, $max:expr;)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit(self.integer($min.into(), $max.into())? as $type)
        }
    )+};
}

impl<'de> Deserializer<'de> for Reader {
    type Error = Fault;

    integers! {
        deserialize_u8: visit_u8 as u8, 0, u8::MAX;
        deserialize_u16: visit_u16 as u16, 0, u16::MAX;
        deserialize_u32: visit_u32 as u32, 0, u32::MAX;
        deserialize_i32: visit_i32 as i32, i32::MIN, i32::MAX;
        deserialize_u64: visit_u64 as u64, 0, js_sys::Number::MAX_SAFE_INTEGER;
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 i128 u128 char bytes unit_struct identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(self.wrong("of a type that the boundary can read"))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| self.wrong("true or false"))?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f32((self.number()? as f32).clamp(f32::MIN, f32::MAX))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_string(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_string(self.string()?)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_byte_buf(bytes_of(&self)?)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0.is_undefined() { visitor.visit_unit() } else { Err(self.wrong("left out")) }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(self.elements(None)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(self.elements(Some(length))?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(Entries(self.entries()?))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_map(self.fields(name, fields)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(MapAccessDeserializer::new(self.variant(variants)?))
    }
}

/// The tag is checked instead of the class, so that bytes from another realm, as in a test runner, are taken too.
fn bytes_of(reader: &Reader) -> Result<Vec<u8>, Fault> {
    let tag = Reflect::get(&reader.0, &js_sys::Symbol::to_string_tag()).ok().and_then(|tag| tag.as_string());
    let length = Reflect::get(&reader.0, &key("byteLength")).ok().and_then(|length| length.as_f64());
    let is_buffer = tag.as_deref() == Some("ArrayBuffer");
    match length.filter(|_| is_buffer || (tag.as_deref() == Some("Uint8Array") && ArrayBuffer::is_view(&reader.0))) {
        None => Err(reader.wrong("a Uint8Array")),
        Some(length) if length > limits::FILE_BYTES as f64 => Err(Fault::too_large(limits::FILE_BYTES, "bytes")),
        // A buffer that was handed to a worker has no bytes, and cannot be viewed.
        Some(0.0) => Ok(Vec::new()),
        Some(_) if is_buffer => Ok(Uint8Array::new(&reader.0).to_vec()),
        Some(_) => Ok(reader.0.unchecked_ref::<Uint8Array>().to_vec()),
    }
}

struct Elements {
    list: JsValue,
    next: u32,
    length: u32,
}

impl Elements {
    fn advance(&mut self) -> Option<Reader> {
        let index = Some(self.next).filter(|&next| next < self.length)?;
        self.next += 1;
        Some(Reader(Reflect::get_u32(&self.list, index).unwrap_or_default()))
    }

    fn locate(&self, fault: Fault) -> Fault {
        fault.at(format_args!("[{}]", self.next - 1))
    }
}

impl<'de> de::SeqAccess<'de> for Elements {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Fault> {
        self.advance().map(|reader| seed.deserialize(reader).map_err(|fault| self.locate(fault))).transpose()
    }
}

enum Key {
    Field(usize, &'static str),
    Text(String),
}

impl Key {
    fn locate(&self, fault: Fault) -> Fault {
        match self {
            Self::Field(_, name) => fault.at(format_args!(".{name}")),
            Self::Text(name) => fault.at(format_args!(".{}", shortened(name))),
        }
    }
}

/// The fields of a struct. They are named by number, which leaves the code that matches names out of the module.
struct Fields {
    waiting: Vec<(Key, JsValue)>,
}

impl<'de> de::MapAccess<'de> for Fields {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        let Some(&(Key::Field(index, _), _)) = self.waiting.last() else { return Ok(None) };
        seed.deserialize(U64Deserializer::new(index as u64)).map(Some)
    }

    #[inline(never)]
    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Fault> {
        let (key, value) = self.waiting.pop().ok_or_else(|| Fault::unreadable(JsValue::UNDEFINED))?;
        seed.deserialize(Reader(value)).map_err(|fault| key.locate(fault))
    }
}

/// The entries of a map.
struct Entries(Fields);

impl<'de> de::MapAccess<'de> for Entries {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        let Some((Key::Text(name), _)) = self.0.waiting.last() else { return Ok(None) };
        seed.deserialize(StringDeserializer::new(name.clone())).map(Some)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Fault> {
        self.0.next_value_seed(seed)
    }
}

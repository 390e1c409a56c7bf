//! Hands serde the parts of a list, a struct or a map, and adds each part's name to its faults.

use js_sys::Reflect;
use serde::de::value::{StringDeserializer, U64Deserializer};
use serde::de::{self, DeserializeSeed};
use wasm_bindgen::prelude::*;

use super::fault::{Fault, shortened};
use super::reader::Reader;
use super::spare::Spare;
use crate::limits;
use crate::wasm::writing::key;

pub struct Elements {
    list: JsValue,
    next: u32,
    pub length: u32,
}

impl Elements {
    pub fn of(reader: Reader, exactly: Option<usize>) -> Result<Self, Fault> {
        match (reader.list_length(), exactly) {
            (Some(length), None) if length as usize > limits::TERRAIN_POINTS => {
                Err(Fault::too_large(limits::TERRAIN_POINTS, "entries"))
            }
            (Some(length), _) if exactly.is_none_or(|wanted| wanted == length as usize) => {
                Ok(Self { list: reader.0, next: 0, length })
            }
            (_, None) => Err(reader.wrong("an array")),
            (_, Some(wanted)) => Err(reader.wrong(&format!("an array of {wanted} numbers"))),
        }
    }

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
pub struct Fields {
    waiting: Vec<(Key, JsValue)>,
}

impl Fields {
    pub fn of_struct(reader: Reader, names: &'static [&'static str], spare: Spare) -> Result<Self, Fault> {
        let own_keys = reader.own_keys()?;
        let mut found = Vec::with_capacity(names.len());
        for (index, &name) in names.iter().enumerate().rev() {
            let value = Reflect::get(&reader.0, &key(name)).map_err(Fault::unreadable)?;
            found.extend((!value.is_undefined()).then_some((Key::Field(index, name), value)));
        }
        // Strings are slow to bring across, so the keys are only looked at when there are too many.
        if own_keys.length() as usize != found.len() {
            let mut given = own_keys.iter().filter_map(|name| name.as_string());
            if let Some(name) = given.find(|name| !names.contains(&name.as_str()) && !spare.allows(name, &reader.0)) {
                return Err(Fault::new(format!(".{} is not known; there are {}", shortened(&name), names.join(", "))));
            }
        }
        Ok(Self { waiting: found })
    }

    /// A variant is its name, or an object whose one key is its name.
    pub fn of_variant(reader: Reader, names: &'static [&'static str]) -> Result<Self, Fault> {
        let only_key = reader.own_keys().ok().filter(|keys| keys.length() == 1).map(|keys| keys.get(0));
        let name = only_key.clone().map_or(Reader(reader.0.clone()), Reader);
        let index = name.0.as_string().and_then(|name| names.iter().position(|known| *known == name));
        let index = index.ok_or_else(|| name.wrong(&format!("one of {}", names.join(", "))))?;
        let value = only_key.map_or(Ok(JsValue::UNDEFINED), |key| Reflect::get(&reader.0, &key));
        Ok(Self { waiting: vec![(Key::Field(index, names[index]), value.map_err(Fault::unreadable)?)] })
    }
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
pub struct Entries(Fields);

impl Entries {
    pub fn of(reader: Reader) -> Result<Self, Fault> {
        if reader.0.is_instance_of::<js_sys::Map>() {
            return Err(Fault::new(" must be a plain object, not a Map".to_owned()));
        }
        let entry = |name: JsValue| {
            let value = Reflect::get(&reader.0, &name).map_err(Fault::unreadable)?;
            Ok((Key::Text(Reader(name).string()?), value))
        };
        Ok(Self(Fields { waiting: reader.own_keys()?.iter().map(entry).collect::<Result<_, _>>()? }))
    }
}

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

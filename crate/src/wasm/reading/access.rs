//! Hands serde the parts of a list, a struct or a map, and adds each part's name to its faults.

use js_sys::Reflect;
use serde::de::value::{StringDeserializer, U64Deserializer};
use serde::de::{self, DeserializeSeed};
use wasm_bindgen::JsValue;

use super::fault::{Fault, shortened};
use super::reader::Reader;

pub struct Elements {
    pub list: JsValue,
    pub next: u32,
    pub length: u32,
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

pub enum Key {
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
    pub waiting: Vec<(Key, JsValue)>,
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
pub struct Entries(pub Fields);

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

use js_sys::{Array, ArrayBuffer, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use super::fault::{Fault, shortened};
use crate::limits;
use crate::wasm::writing::key;

/// Takes one JavaScript value as the type that is asked for, or says what it is instead.
pub struct Reader(pub JsValue);

impl Reader {
    pub fn wrong(&self, wanted: &str) -> Fault {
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

    pub fn number(&self) -> Result<f64, Fault> {
        self.0.as_f64().filter(|number| number.is_finite()).ok_or_else(|| self.wrong("a finite number"))
    }

    pub fn integer(&self, min: f64, max: f64) -> Result<f64, Fault> {
        let fits = |number: &f64| (min..=max).contains(number) && number.trunc() == *number;
        self.0.as_f64().filter(fits).ok_or_else(|| self.wrong(&format!("a whole number from {min} to {max}")))
    }

    pub fn string(&self) -> Result<String, Fault> {
        let text = self.0.dyn_ref::<js_sys::JsString>().ok_or_else(|| self.wrong("a string"))?;
        if text.length() as usize > limits::TEXT_FILE_BYTES {
            return Err(Fault::too_large(limits::TEXT_FILE_BYTES, "characters"));
        }
        Ok(text.into())
    }

    pub fn list_length(&self) -> Option<u32> {
        let is_list = Array::is_array(&self.0) || ArrayBuffer::is_view(&self.0);
        Some(is_list.then(|| Reflect::get(&self.0, &key("length")))?.ok()?.as_f64()? as u32)
    }

    pub fn own_keys(&self) -> Result<Array, Fault> {
        if !self.0.is_object() || Array::is_array(&self.0) || ArrayBuffer::is_view(&self.0) {
            return Err(self.wrong("an object"));
        }
        keys(&self.0).map_err(Fault::unreadable)
    }
}

/// The tag is checked instead of the class, so that bytes from another realm, as in a test runner, are taken too.
pub fn bytes_of(reader: &Reader) -> Result<Vec<u8>, Fault> {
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

#[wasm_bindgen]
extern "C" {
    /// A proxy can throw here, and an exception must not unwind through wasm.
    #[wasm_bindgen(catch, js_namespace = Object)]
    fn keys(object: &JsValue) -> Result<Array, JsValue>;
}

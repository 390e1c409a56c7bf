//! Makes JavaScript values of results, refusals and errors.

use std::cell::RefCell;

use js_sys::{Function, Object, Reflect};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::world::{Batch, Failure, Outcome, Price};
use crate::{Error, ErrorCode};

thread_local! {
    static KEYS: RefCell<FxHashMap<*const str, JsValue>> = RefCell::default();
    static MAKE_ERROR: RefCell<Option<Function>> = const { RefCell::new(None) };
    /// What a callback threw, while the error that stands for it passes through the core.
    static THROWN: RefCell<Option<JsValue>> = const { RefCell::new(None) };
}

const CALLBACK_THREW: &str = "a callback threw an exception";

/// A property's name. Each is decoded only once.
pub fn key(name: &'static str) -> JsValue {
    KEYS.with_borrow_mut(|keys| keys.entry(name).or_insert_with(|| name.into()).clone())
}

/// Makes plain data of a value. `None` becomes `null`.
pub fn write<T: Serialize + ?Sized>(value: &T) -> JsValue {
    // It only fails for an integer that a JavaScript number cannot hold, and no result has one.
    value.serialize(&Serializer::json_compatible().serialize_bytes_as_arrays(false)).unwrap_or_default()
}

/// Like [`write`], for what people wrote themselves: a field that they left out is `undefined`.
pub fn write_as_given<T: Serialize>(value: &T) -> JsValue {
    value.serialize(&Serializer::json_compatible().serialize_missing_as_null(false)).unwrap_or_default()
}

/// An object with these fields.
pub fn object(fields: &[(&'static str, JsValue)]) -> JsValue {
    extend(Object::new().into(), fields)
}

pub fn extend(object: JsValue, fields: &[(&'static str, JsValue)]) -> JsValue {
    for (name, value) in fields {
        // Setting a field of a plain object cannot fail.
        _ = Reflect::set(&object, &key(name), value);
    }
    object
}

/// A `Result` of the package: the given object, or an empty one for `undefined`, with `ok: true`; or a refusal.
pub fn write_outcome(outcome: Outcome<JsValue>) -> Result<JsValue, Error> {
    Ok(match Failure::split(outcome)? {
        Ok(fields) if fields.is_object() => {
            Object::assign(object(&[("ok", JsValue::TRUE)]).unchecked_ref(), fields.unchecked_ref::<Object>()).into()
        }
        Ok(_) => object(&[("ok", JsValue::TRUE)]),
        Err(refusal) => write(&refusal),
    })
}

/// Adds `cost` and `refund` to an object.
pub fn with_price(fields: JsValue, Price { cost, refund }: &Price) -> JsValue {
    extend(fields, &[("cost", write(cost)), ("refund", write(refund))])
}

/// A `BatchResult` of the package.
pub fn write_priced(outcome: Outcome<(Batch, Price)>) -> Result<JsValue, Error> {
    write_outcome(outcome.map(|(batch, price)| with_price(write(&batch), &price)))
}

/// An error that turns back into what a callback threw when it reaches JavaScript.
pub fn pass_through(thrown: JsValue) -> Error {
    THROWN.set(Some(thrown));
    // Not the code of a caller's mistake, so that an authority doesn't blame its client.
    Error::new(ErrorCode::Busy, CALLBACK_THREW)
}

/// What a callback threw, where its error doesn't reach JavaScript.
pub fn take_thrown() -> Option<JsValue> {
    THROWN.take()
}

/// Gives the module a way to make a `BasewrightError` from a code and a message.
#[wasm_bindgen(js_name = setErrorMaker)]
pub fn set_error_maker(make: Function) {
    MAKE_ERROR.set(Some(make));
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        if let Some(thrown) = THROWN.take().filter(|_| error.message.ends_with(CALLBACK_THREW)) {
            return thrown;
        }
        let (make, message) = (MAKE_ERROR.with_borrow(Clone::clone), Self::from(error.message));
        make.and_then(|make| make.call2(&Self::NULL, &write(&error.code), &message).ok()).unwrap_or(message)
    }
}

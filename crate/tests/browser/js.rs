//! Lets a test read like JavaScript: `call!(world.damage(1, { "amount": 5 }))`.

use std::fmt;

use js_sys::{Array, Function, JSON, Promise, Reflect, Uint8Array};
use serde_json::Value;
use wasm_bindgen::prelude::*;

// The test runner serves the generated module under this name.
#[wasm_bindgen(inline_js = "
    import * as api from '/wasm-bindgen-test';
    export const exported = () => api;
    export async function loadAgain() {
        const again = await import('/wasm-bindgen-test?again');
        await again.default({ module_or_path: '/wasm-bindgen-test_bg.wasm' });
        return again;
    }
    export const toJson = (value) => JSON.stringify(value ?? null, (_, it) => ArrayBuffer.isView(it) ? [...it] : it);
")]
extern "C" {
    fn exported() -> JsValue;
    #[wasm_bindgen(js_name = loadAgain)]
    fn load_again() -> Promise;
    #[wasm_bindgen(js_name = toJson)]
    fn to_json(value: &JsValue) -> String;
}

/// An object or an array in JSON's notation, `null`, or an expression that is [`ToJs`].
macro_rules! js {
    ({ $($json:tt)* }) => { js!(serde_json::json!({ $($json)* })) };
    ([ $($json:tt)* ]) => { js!(serde_json::json!([ $($json)* ])) };
    (null) => { js!(serde_json::Value::Null) };
    ($value:expr) => { $crate::js::ToJs::to_js(&$value) };
}

/// Calls a method, and gives back what it returns or throws.
macro_rules! attempt {
    ($object:ident $(.$name:ident)+ ($($argument:tt),*)) => {
        $object.call(&[$(stringify!($name)),+], &[$(js!($argument)),*])
    };
}

/// Calls a method that must not throw.
macro_rules! call {
    ($($call:tt)+) => { attempt!($($call)+).expect("the call threw") };
}

/// Asserts that a value fits a pattern, in which an object may leave fields out.
macro_rules! assert_js {
    ($value:expr, $($pattern:tt)+) => {{
        let (value, pattern) = ($value.json(), serde_json::json!($($pattern)+));
        assert!($crate::js::fits(&value, &pattern), "\n{value}\ndoes not fit\n{pattern}");
    }};
}

/// Any JavaScript value.
#[derive(Clone, PartialEq)]
pub struct Js(pub JsValue);

/// The module's exports.
pub fn api() -> Js {
    Js(exported())
}

/// The exports of a second instance, in which nothing has run yet.
pub async fn fresh_api() -> Js {
    Js(wasm_bindgen_futures::JsFuture::from(load_again()).await.unwrap())
}

/// The value of a JavaScript expression.
pub fn evaluate(source: &str) -> Js {
    Js(Function::new_no_args(&format!("return {source}")).call0(&JsValue::NULL).unwrap())
}

impl Js {
    pub fn get(&self, key: impl ToJs) -> Self {
        Self(Reflect::get(&self.0, &key.to_js().0).unwrap())
    }

    pub fn call(&self, path: &[&str], arguments: &[Self]) -> Result<Self, Self> {
        let (name, holders) = path.split_last().unwrap();
        let this = holders.iter().fold(self.clone(), |object, holder| object.get(holder));
        let method: Function = this.get(name).0.dyn_into().unwrap_or_else(|_| panic!("{name} is not a function"));
        method.apply(&this.0, &arguments.iter().map(|it| &it.0).collect()).map(Self).map_err(Self)
    }

    /// Empty for `undefined`.
    pub fn elements(&self) -> Vec<Self> {
        if self.0.is_undefined() { Vec::new() } else { Array::from(&self.0).iter().map(Self).collect() }
    }

    /// A typed array becomes a list, and `undefined` becomes `null`.
    pub fn json(&self) -> Value {
        serde_json::from_str(&to_json(&self.0)).unwrap()
    }
}

impl fmt::Debug for Js {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

pub trait ToJs {
    fn to_js(&self) -> Js;
}

impl<T: ToJs + ?Sized> ToJs for &T {
    fn to_js(&self) -> Js {
        (**self).to_js()
    }
}

macro_rules! to_js {
    ($($type:ty: |$it:ident| $value:expr;)+) => {$(
        impl ToJs for $type {
            fn to_js(&self) -> Js {
                let $it = self;
                Js($value)
            }
        }
    )+};
}

to_js! {
    Js: |it| it.0.clone();
    Value: |it| JSON::parse(&it.to_string()).unwrap();
    [u8]: |it| Uint8Array::from(it).into();
    str: |it| it.into();
    bool: |it| (*it).into();
    i32: |it| (*it).into();
    f64: |it| (*it).into();
}

/// Numbers may differ by what an `f32` loses.
pub fn fits(value: &Value, pattern: &Value) -> bool {
    match (value, pattern) {
        (Value::Object(fields), Value::Object(wanted)) => {
            wanted.iter().all(|(name, pattern)| fields.get(name).is_some_and(|field| fits(field, pattern)))
        }
        (Value::Array(list), Value::Array(wanted)) => {
            list.len() == wanted.len() && list.iter().zip(wanted).all(|(element, pattern)| fits(element, pattern))
        }
        (Value::Number(a), Value::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-4,
        _ => value == pattern,
    }
}

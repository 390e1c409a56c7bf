//! The TypeScript types let a program pass an object that has more than is asked for, such as an actor for an owner.

use std::any::TypeId;

use js_sys::Reflect;
use wasm_bindgen::JsValue;

use crate::catalog::Item;
use crate::wasm::writing::key;
use crate::world::{Owner, Placement, Spawn, Transform};

/// The extra keys that a struct ignores. Any other extra key is a misspelling.
#[derive(Clone, Copy)]
pub struct Spare {
    keys: &'static [&'static str],
    /// Whether a whole piece may be given in its place.
    takes_piece: bool,
}

impl Spare {
    /// The compiler works this out for each type. `typeid` is needed because serde's types need not be `'static`.
    #[inline(always)]
    pub fn of<T>() -> Self {
        let (keys, takes_piece): (&[&str], bool) = match typeid::of::<T>() {
            // An actor.
            id if id == TypeId::of::<Owner>() => (&["group", "position"], false),
            // A guessed item.
            id if id == TypeId::of::<Item>() => (&["confidence"], false),
            // A placement, or a piece.
            id if id == TypeId::of::<Transform>() => (&["item"], true),
            id if id == TypeId::of::<Placement>() || id == TypeId::of::<Spawn>() => (&[], true),
            _ => (&[], false),
        };
        Self { keys, takes_piece }
    }

    pub fn allows(self, name: &str, object: &JsValue) -> bool {
        self.keys.contains(&name) || (self.takes_piece && is_piece(object))
    }
}

fn is_piece(object: &JsValue) -> bool {
    Reflect::has(object, &key("healthPercent")).unwrap_or(false)
}

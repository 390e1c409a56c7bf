use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use super::{WorldHandle, read_bytes};
use crate::{Error, sync};

/// A function of an entry and whether it may be refused. It refuses by returning `false`.
pub struct ScriptJournal(pub Function);

impl ScriptJournal {
    fn call(&self, entry: &[u8], is_refusable: bool) -> bool {
        self.0.call2(&JsValue::NULL, &Uint8Array::from(entry), &is_refusable.into()).is_ok_and(|it| it.is_truthy())
    }
}

impl sync::Journal for ScriptJournal {
    fn try_append(&mut self, entry: &[u8]) -> bool {
        self.call(entry, true)
    }

    fn append(&mut self, entry: &[u8]) {
        self.call(entry, false);
    }
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    pub fn replay(&self, entry: &JsValue) -> Result<(), Error> {
        let entry = read_bytes(entry, "entry")?;
        sync::replay(&mut *self.world_mut()?, &entry)
    }
}

//! Hands events to JavaScript once a call is over, so that its listeners are free to give commands.

use js_sys::{Array, Uint32Array};
use strum::VariantNames;
use wasm_bindgen::prelude::*;

use super::reading::{field, shortened};
use super::writing::{key, with_price};
use super::{WorldHandle, object, read, write};
use crate::Error;
use crate::world::{Actor, Event, PieceId, Receipt};

const CHANGED: &str = "changed";
const RECONFIGURED: &str = "reconfigured";

/// All that a listener can hear of.
fn names() -> impl Iterator<Item = &'static str> {
    Event::VARIANTS.iter().copied().chain([CHANGED, RECONFIGURED])
}

fn bit_of(name: &str) -> Option<u32> {
    names().position(|known| known == name).map(|place| 1 << place)
}

pub fn write_receipt(Receipt { added, updated, removed, price, .. }: &Receipt) -> JsValue {
    let ids = |ids: &[PieceId]| Uint32Array::from(ids).into();
    with_price(object(&[("added", ids(added)), ("updated", ids(updated)), ("removed", ids(removed))]), price)
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    /// Starts collecting events, and gives back the bit that stands for this name in `takeEvents`.
    pub fn listen(&self, name: &JsValue) -> Result<u32, Error> {
        let name: String = read(name, "the event's name")?;
        let unknown = || {
            let known = names().collect::<Vec<_>>().join(", ");
            Error::invalid(format!("the event's name must be one of {known}, not \"{}\"", shortened(&name)))
        };
        bit_of(&name).ok_or_else(unknown).inspect(|_| self.collect_events())
    }

    /// The wanted events since the last call: a name, an event and an actor for each.
    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&self, wanted: u32) -> Array {
        let commits = self.events.borrow().as_ref().map(|queue| queue.poll()).unwrap_or_default();
        if wanted == 0 {
            self.events.take();
        } else {
            self.collect_events();
        }
        let entries = Array::new();
        let add = |name: &'static str, event: &dyn Fn() -> JsValue, by: Option<&Actor>| {
            if bit_of(name).is_some_and(|bit| wanted & bit != 0) {
                entries.push(&Array::of3(&key(name), &event(), &write(&by)));
            }
        };
        for commit in commits {
            // First, so that a renderer has the new geometry before it hears of the pieces.
            if commit.reconfigured {
                add(RECONFIGURED, &|| object(&[]), None);
            }
            for (event, by) in &commit.events {
                add(event.into(), &|| field(&write(event), event.into()), by.as_deref());
            }
            for receipt in &commit.receipts {
                add(CHANGED, &|| write_receipt(receipt), receipt.by.as_deref());
            }
        }
        entries
    }

    /// During a hook this has to wait until the command is over.
    fn collect_events(&self) {
        let mut queue = self.events.borrow_mut();
        if queue.is_none() {
            *queue = self.world_mut_even_if_read_only().ok().map(|mut world| world.event_queue());
        }
    }
}

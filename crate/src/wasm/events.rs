//! Hands events to JavaScript once a call is over, so that its listeners are free to give commands.

use js_sys::{Array, Uint32Array};
use wasm_bindgen::prelude::*;

use super::writing::key;
use super::{WorldHandle, object, read, write};
use crate::Error;
use crate::catalog::named_enum;
use crate::world::{Actor, Change, Event, PieceRecord};

named_enum! {
    /// Something that a listener can hear of.
    EventName {
        Spawned = "spawned",
        Damaged = "damaged",
        Repaired = "repaired",
        Removed = "removed",
        Moved = "moved",
        OwnerChanged = "ownerChanged",
        DataChanged = "dataChanged",
        Changed = "changed",
        Reconfigured = "reconfigured",
    }
}

fn name_of(event: &Event) -> EventName {
    match event {
        Event::Spawned(_) => EventName::Spawned,
        Event::Damaged { .. } => EventName::Damaged,
        Event::Repaired { .. } => EventName::Repaired,
        Event::Removed(_) => EventName::Removed,
        Event::Moved { .. } => EventName::Moved,
        Event::OwnerChanged { .. } => EventName::OwnerChanged,
        Event::DataChanged { .. } => EventName::DataChanged,
    }
}

fn describe(event: &Event) -> JsValue {
    match event {
        Event::Spawned(piece) => object(&[("piece", write(&PieceRecord::from(piece)))]),
        Event::Damaged { id, amount, origin } => {
            object(&[("id", (*id).into()), ("amount", (*amount).into()), ("origin", (**origin).into())])
        }
        Event::Repaired { id, amount } => object(&[("id", (*id).into()), ("amount", (*amount).into())]),
        Event::Removed(removal) => object(&[
            ("piece", write(&PieceRecord::from(&removal.piece))),
            ("cause", key(removal.cause.name())),
            ("pickedUp", removal.picked_up().into()),
            ("ragdoll", write(&(removal.ragdoll + 0.0))),
            ("drops", write(&removal.drops)),
            ("effect", write(&removal.effect)),
        ]),
        Event::Moved { id, pose, links } => object(&[
            ("id", (*id).into()),
            ("position", write(&pose.position)),
            ("rotation", write(&pose.rotation)),
            ("scale", write(&pose.scale)),
            ("links", write(links)),
        ]),
        Event::OwnerChanged { id, party } => {
            object(&[("id", (*id).into()), ("owner", write(&party.owner)), ("group", write(&party.group))])
        }
        Event::DataChanged { id } => object(&[("id", (*id).into())]),
    }
}

fn summarize(changes: &[Change]) -> JsValue {
    let ids = |was_there: bool, is_there: bool| {
        let wanted = changes.iter().filter(|it| (it.before.is_some(), it.after.is_some()) == (was_there, is_there));
        Uint32Array::from(&wanted.map(|change| change.id).collect::<Vec<_>>()[..]).into()
    };
    object(&[("added", ids(false, true)), ("updated", ids(true, true)), ("removed", ids(true, false))])
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    /// Starts collecting events, and gives back the bit that stands for this name in `takeEvents`.
    pub fn listen(&self, name: &JsValue) -> Result<u32, Error> {
        let name: EventName = read(name, "the event's name")?;
        self.collect_events();
        Ok(1 << name as u32)
    }

    /// The wanted events since the last call: a name, an event and an actor for each.
    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&self, wanted: u32) -> Array {
        let commits = self.feed.borrow().as_ref().map(|feed| feed.take()).unwrap_or_default();
        if wanted == 0 {
            self.feed.take();
        } else {
            self.collect_events();
        }
        let entries = Array::new();
        let add = |name: EventName, event: &dyn Fn() -> JsValue, by: Option<&Actor>| {
            if wanted & 1 << name as u32 != 0 {
                entries.push(&Array::of3(&key(name.name()), &event(), &write(&by)));
            }
        };
        for commit in commits {
            // First, so that a renderer has the new geometry before it hears of the pieces.
            if commit.reconfigured {
                add(EventName::Reconfigured, &|| object(&[]), None);
            }
            commit.events.iter().for_each(|(event, by)| add(name_of(event), &|| describe(event), by.as_deref()));
            if !commit.changes.is_empty() {
                add(EventName::Changed, &|| summarize(&commit.changes), commit.by.as_deref());
            }
        }
        entries
    }

    /// During a hook this has to wait until the command is over.
    fn collect_events(&self) {
        let mut feed = self.feed.borrow_mut();
        if feed.is_none() {
            *feed = self.world_mut_even_if_read_only().ok().map(|mut world| world.feed());
        }
    }
}

//! The authority and the replica. Messages are handed back, not sent, so that no transport runs during a borrow.

use std::cell::{RefCell, RefMut};

use glam::Vec3;
use js_sys::{Array, Function, Uint8Array};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::writing::{key, take_thrown};
use super::{WorldHandle, object, read, read_bytes, write, write_outcome};
use crate::sync::{
    self, Allowed, Answer, Authority, AuthorityOptions, ConnectionId, Interest, Replica, Request, Status,
};
use crate::world::{Actor, World, present};
use crate::{Error, ErrorCode};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    interest: Option<u16>,
    allow: Vec<Allowed>,
    trust_position: bool,
    requests_per_second: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ActorUpdate {
    position: Option<Vec3>,
    #[serde(deserialize_with = "present")]
    group: Option<Option<String>>,
}

/// A function of an entry and whether it may be refused. It refuses by returning `false`.
struct ScriptJournal(Function);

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

#[wasm_bindgen]
pub struct AuthorityHandle(RefCell<Authority>);

impl AuthorityHandle {
    fn authority(&self) -> Result<RefMut<'_, Authority>, Error> {
        self.0.try_borrow_mut().map_err(|_| Error::new(ErrorCode::Busy, "the authority is deciding a request"))
    }
}

#[wasm_bindgen]
impl AuthorityHandle {
    pub fn create(
        world: &WorldHandle,
        options: &JsValue,
        sees_all: bool,
        journal: Option<Function>,
    ) -> Result<Self, Error> {
        let (given, usual) = (read::<Options>(options, "options")?, AuthorityOptions::default());
        let options = AuthorityOptions {
            interest: if sees_all { Interest::All } else { given.interest.map_or(usual.interest, Interest::Regions) },
            allow: given.allow,
            trust_position: given.trust_position,
            requests_per_second: given.requests_per_second.unwrap_or(usual.requests_per_second),
        };
        let mut authority = Authority::new(&mut *world.world_mut()?, options)?;
        if let Some(journal) = journal {
            authority.set_journal(ScriptJournal(journal));
        }
        Ok(Self(authority.into()))
    }

    /// Whether no request, hook or transaction is under way.
    #[wasm_bindgen(js_name = isIdle)]
    pub fn is_idle(&self, world: &WorldHandle) -> bool {
        self.authority().is_ok() && world.check_idle("").is_ok()
    }

    pub fn connect(&self, actor: &JsValue, editor: bool) -> Result<ConnectionId, Error> {
        let actor = Actor { editor, ..read(actor, "actor")? };
        self.authority()?.connect(actor)
    }

    pub fn update(&self, id: ConnectionId, actor: &JsValue) -> Result<(), Error> {
        let ActorUpdate { position, group } = read(actor, "actor")?;
        let mut authority = self.authority()?;
        // The group goes first: it alone can be refused, since reading has checked the position.
        group.map_or(Ok(()), |group| authority.set_group(id, group))?;
        position.map_or(Ok(()), |position| authority.set_position(id, position))
    }

    pub fn sees(&self, id: ConnectionId, point: &JsValue) -> Result<bool, Error> {
        let point = read(point, "point")?;
        Ok(self.authority()?.sees(id, point))
    }

    pub fn close(&self, id: ConnectionId, reason: Option<String>) -> Result<(), Error> {
        self.authority().map(|mut authority| authority.close(id, reason.as_deref()))
    }

    /// Gives back the reason, if the message closed its connection.
    pub fn receive(
        &self,
        world: &WorldHandle,
        id: ConnectionId,
        message: &[u8],
        now: f64,
    ) -> Result<Option<String>, Error> {
        let received = self.authority()?.receive(&mut *world.world_mut()?, id, message, now);
        if let Some(thrown) = take_thrown() {
            log_error("A Basewright hook threw, so a client's request was refused:", thrown);
        }
        Ok(received.err().map(|error| error.message))
    }

    /// A connection and a message in turn, if there are any.
    pub fn flush(&self, world: &WorldHandle) -> Result<Option<Array>, Error> {
        let outbox = self.authority()?.flush(&*world.world_mut()?);
        let list = (!outbox.is_empty()).then(Array::new);
        for (list, outgoing) in list.iter().cycle().zip(outbox) {
            list.push(&outgoing.to.into());
            list.push(&Uint8Array::from(&outgoing.message[..]));
        }
        Ok(list)
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str, thrown: JsValue);
}

#[wasm_bindgen]
#[derive(Default)]
pub struct ReplicaHandle(Replica);

/// A ticket, and a result or an error, for each.
fn write_answers(answers: Vec<Answer>) -> Array {
    let list = Array::new();
    for Answer { ticket, outcome } in answers {
        let result = write_outcome(outcome.map(|batch| write(&batch))).unwrap_or_else(Into::into);
        list.push(&Array::of2(&ticket.into(), &result));
    }
    list
}

#[wasm_bindgen]
impl ReplicaHandle {
    pub fn create() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = emptyWorld)]
    pub fn empty_world() -> WorldHandle {
        WorldHandle::read_only(World::default())
    }

    pub fn status(&self) -> JsValue {
        key(match self.0.status() {
            Status::Waiting => "waiting",
            Status::Loading => "loading",
            Status::Ready => "ready",
            Status::Closed(_) => "closed",
        })
    }

    /// The reason if it is closed, its actor, and what it may do.
    pub fn state(&self) -> JsValue {
        let reason = if let Status::Closed(reason) = self.0.status() { Some(reason) } else { None };
        object(&[
            ("reason", write(&reason)),
            ("actor", write(&self.0.actor())),
            ("editor", self.0.actor().is_some_and(|actor| actor.editor).into()),
            ("canUndo", self.0.can_undo().into()),
            ("canRedo", self.0.can_redo().into()),
        ])
    }

    /// Gives back a ticket and a message.
    pub fn request(&mut self, world: &WorldHandle, kind: &str, subject: &JsValue) -> Result<Array, Error> {
        let request = match kind {
            "undo" => Request::Undo,
            "redo" => Request::Redo,
            "look" => Request::Look(read(subject, "position")?),
            _ => Request::Run(read(subject, "commands")?),
        };
        let mut world = world.world_mut_even_if_read_only()?;
        let (ticket, message) = self.0.request(&request)?;
        if let ("predict", Request::Run(commands)) = (kind, &request) {
            self.0.predict(&mut world, ticket, commands);
        }
        Ok(Array::of2(&ticket.into(), &Uint8Array::from(&message[..])))
    }

    pub fn receive(&mut self, world: &WorldHandle, message: &[u8]) -> Result<Array, Error> {
        self.0.receive(&mut *world.world_mut_even_if_read_only()?, message).map(write_answers)
    }

    pub fn close(&mut self, world: &WorldHandle, reason: &str) -> Result<Array, Error> {
        Ok(write_answers(self.0.close(&mut *world.world_mut_even_if_read_only()?, reason)))
    }
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    pub fn replay(&self, entry: &JsValue) -> Result<(), Error> {
        let entry = read_bytes(entry, "entry")?;
        sync::replay(&mut *self.world_mut()?, &entry)
    }

    #[wasm_bindgen(js_name = restartOverdueDecay)]
    pub fn restart_overdue_decay(&self) -> Result<(), Error> {
        self.world_mut()?.restart_overdue_decay()
    }
}

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::writing::key;
use super::{WorldHandle, object, read, write, write_priced};
use crate::Error;
use crate::sync::{Answer, Replica, Request, Status};
use crate::world::{Price, World};

#[wasm_bindgen]
#[derive(Default)]
pub struct ReplicaHandle(Replica);

/// A ticket, and a result or an error, for each.
fn write_answers(answers: Vec<Answer>, price: &Price) -> Array {
    let list = Array::new();
    for Answer { ticket, outcome } in answers {
        let result = write_priced(outcome.map(|batch| (batch, price.clone()))).unwrap_or_else(Into::into);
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
        let answers = self.0.receive(&mut *world.world_mut_even_if_read_only()?, message)?;
        Ok(write_answers(answers, self.0.last_price()))
    }

    pub fn close(&mut self, world: &WorldHandle, reason: &str) -> Result<Array, Error> {
        Ok(write_answers(self.0.close(&mut *world.world_mut_even_if_read_only()?, reason), &Price::default()))
    }
}

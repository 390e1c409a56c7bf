//! Messages are handed back, not sent, so that no transport runs during a borrow.

use std::cell::{RefCell, RefMut};

use glam::Vec3;
use js_sys::{Array, Function, Uint8Array};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::journal::ScriptJournal;
use super::writing::take_thrown;
use super::{WorldHandle, read};
use crate::encoding::present;
use crate::sync::{Authority, AuthorityOptions, ConnectionId, Interest};
use crate::world::{Actor, CommandName};
use crate::{Error, ErrorCode};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    interest: Option<u16>,
    allow: Vec<CommandName>,
    deny: Vec<CommandName>,
    forbid: Vec<CommandName>,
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
            allow: Vec::new(),
            trust_position: given.trust_position,
            requests_per_second: given.requests_per_second.unwrap_or(usual.requests_per_second),
        };
        let mut authority = Authority::new(&mut *world.world_mut()?, options)?;
        given
            .allow
            .into_iter()
            .try_for_each(|command| authority.allow(command))
            .map_err(|it| it.within("options.allow"))?;
        given.deny.into_iter().for_each(|command| authority.deny(command));
        given.forbid.into_iter().for_each(|command| authority.forbid(command));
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

    pub fn connect(&self, actor: &JsValue, editor: bool, is_paced: Option<bool>) -> Result<ConnectionId, Error> {
        let actor = Actor { editor, ..read(actor, "actor")? };
        let mut authority = self.authority()?;
        let id = authority.connect(actor)?;
        if is_paced == Some(true) {
            authority.pace(id);
        }
        Ok(id)
    }

    pub fn release(&self, id: ConnectionId) -> Result<(), Error> {
        self.authority().map(|mut authority| authority.release(id))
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

    /// A connection and a message in turn, if there are any. Null stands for the message of one that has begun to gather.
    pub fn flush(&self, world: &WorldHandle) -> Result<Option<Array>, Error> {
        let mut authority = self.authority()?;
        let (outbox, waiting) = (authority.flush(&*world.world_mut()?), authority.take_waiting());
        let list = (outbox.len() + waiting.len() > 0).then(Array::new);
        for (list, outgoing) in list.iter().cycle().zip(outbox) {
            list.push(&outgoing.to.into());
            list.push(&Uint8Array::from(&outgoing.message[..]));
        }
        for (list, id) in list.iter().cycle().zip(waiting) {
            list.push(&id.into());
            list.push(&JsValue::NULL);
        }
        Ok(list)
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str, thrown: JsValue);
}

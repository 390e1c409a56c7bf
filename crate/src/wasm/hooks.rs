//! Lets JavaScript functions be a world's hooks and conditions.

use std::rc::Rc;

use js_sys::Function;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::callbacks::{Callbacks, HookName};
use super::events::write_receipt;
use super::writing::pass_through;
use super::{WorldHandle, object, read, write};
use crate::Error;
use crate::world::{
    Actor, DamageRequest, DataRequest, Hooks, MoveRequest, Outcome, PieceId, PlaceRequest, Receipt, Refusal,
    RepairRequest, UpgradeRequest, UseRequest, World,
};

struct ScriptHooks(Rc<Callbacks>);

impl ScriptHooks {
    /// Gives back the request as the hooks left it, if there are any.
    fn call(
        &self,
        name: HookName,
        world: &World,
        request: &dyn Fn() -> JsValue,
        by: Option<&Actor>,
    ) -> Outcome<Option<JsValue>> {
        let Some(callback) = self.0.by_name.borrow()[name as usize].clone() else { return Ok(None) };
        self.ask(&callback, world, request(), by).map(Some)
    }

    fn ask(&self, callback: &Function, world: &World, request: JsValue, by: Option<&Actor>) -> Outcome<JsValue> {
        self.0.lent_history.set((world.can_undo(), world.can_redo()));
        self.0.lent.replace(Some(world.fork()));
        let verdict = callback.call2(&JsValue::NULL, &request, &write(&by));
        self.0.lent.take();
        match verdict.map_err(pass_through)?.as_string() {
            Some(message) => Err(Refusal::veto(message).into()),
            None => Ok(request),
        }
    }

    fn revise<T: Serialize + DeserializeOwned>(
        &self,
        name: HookName,
        world: &World,
        request: &mut T,
        by: Option<&Actor>,
    ) -> Outcome {
        if let Some(revised) = self.call(name, world, &|| write(request), by)? {
            *request = read(&revised, "after the hooks, request")?;
        }
        Ok(())
    }
}

impl Hooks for ScriptHooks {
    fn place(&mut self, world: &World, request: &mut PlaceRequest, by: Option<&Actor>) -> Outcome {
        self.revise(HookName::Place, world, request, by)
    }

    fn damage(&mut self, world: &World, request: &mut DamageRequest, by: Option<&Actor>) -> Outcome {
        self.revise(HookName::Damage, world, request, by)
    }

    fn repair(&mut self, world: &World, request: &mut RepairRequest, by: Option<&Actor>) -> Outcome {
        self.revise(HookName::Repair, world, request, by)
    }

    fn salvage(&mut self, world: &World, id: PieceId, by: Option<&Actor>) -> Outcome {
        self.call(HookName::Salvage, world, &|| object(&[("id", id.into())]), by).map(drop)
    }

    fn move_piece(&mut self, world: &World, request: &mut MoveRequest, by: Option<&Actor>) -> Outcome {
        self.revise(HookName::Move, world, request, by)
    }

    fn set_data(&mut self, world: &World, request: &mut DataRequest, by: Option<&Actor>) -> Outcome {
        self.revise(HookName::SetData, world, request, by)
    }

    fn use_piece(&mut self, world: &World, request: &UseRequest, by: Option<&Actor>) -> Outcome {
        self.call(HookName::Use, world, &|| write(request), by).map(drop)
    }

    fn upgrade(&mut self, world: &World, request: &UpgradeRequest, by: Option<&Actor>) -> Outcome {
        self.call(HookName::Upgrade, world, &|| write(request), by).map(drop)
    }

    fn commit(&mut self, world: &World, receipt: &Receipt, by: Option<&Actor>) -> Outcome {
        self.call(HookName::Commit, world, &|| write_receipt(receipt), by).map(drop)
    }
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    #[wasm_bindgen(js_name = setHook)]
    pub fn set_hook(&self, name: &JsValue, callback: Option<Function>) -> Result<(), Error> {
        let name: HookName = read(name, "the hook's name")?;
        if !self.callbacks.is_installed.get() {
            self.world_mut_even_if_read_only()?.add_hooks(ScriptHooks(self.callbacks.clone()));
            self.callbacks.is_installed.set(true);
        }
        self.callbacks.by_name.borrow_mut()[name as usize] = callback;
        Ok(())
    }

    /// During a command, a condition that is no longer needed stays until the next call, and asks nobody.
    #[wasm_bindgen(js_name = setConditions)]
    pub fn set_conditions(&self, callback: Option<Function>) -> Result<(), Error> {
        let (hooks, world) = (ScriptHooks(self.callbacks.clone()), self.world_mut_even_if_read_only());
        match (callback.is_some(), self.callbacks.condition.get()) {
            (true, None) => self.callbacks.condition.set(Some(world?.add_condition(move |world, placement, by| {
                let Some(callback) = hooks.0.conditions.borrow().clone() else { return Ok(()) };
                hooks.ask(&callback, world, write(placement), by).map(drop)
            }))),
            (false, Some(condition)) => world.into_iter().for_each(|mut world| {
                world.remove_condition(condition);
                self.callbacks.condition.take();
            }),
            _ => {}
        }
        self.callbacks.conditions.replace(callback);
        Ok(())
    }
}

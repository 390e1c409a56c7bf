use wasm_bindgen::prelude::*;

use super::{WorldHandle, object, read, read_ids, write, write_outcome, write_priced};
use crate::world::{Actor, Command, FromFailure, Outcome, Owner, Party, PieceId};
use crate::{Error, ErrorCode, limits};

fn actor(by: &JsValue) -> Result<Option<Actor>, Error> {
    read(by, "by")
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct RunOptions {
    untrusted: bool,
}

/// The actor of a list of commands, and whether it is untrusted.
fn giver(by: &JsValue, options: &JsValue) -> Result<(Option<Actor>, bool), Error> {
    let (by, RunOptions { untrusted }) = (actor(by)?, read::<Option<_>>(options, "options")?.unwrap_or_default());
    if untrusted && by.is_none() {
        return Err(Error::invalid("untrusted commands need an actor, to be held to its access"));
    }
    Ok((by, untrusted))
}

fn done(outcome: Outcome) -> Result<JsValue, Error> {
    write_outcome(outcome.map(|()| JsValue::UNDEFINED))
}

fn added(outcome: Outcome<PieceId>) -> Result<JsValue, Error> {
    write_outcome(outcome.map(|id| object(&[("id", id.into())])))
}

fn removed(ids: Vec<PieceId>) -> JsValue {
    object(&[("removed", write(&ids))])
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    pub fn place(&self, placement: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let (placement, by) = (read(placement, "placement")?, actor(by)?);
        added(self.world_mut()?.place(&placement, by.as_ref()))
    }

    pub fn spawn(&self, piece: &JsValue) -> Result<JsValue, Error> {
        let piece = read(piece, "piece")?;
        added(self.world_mut()?.spawn(&piece))
    }

    pub fn damage(&self, id: &JsValue, damage: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let _measure = super::profiling::measure_collapse(self);
        let (id, damage, by) = (read(id, "id")?, read(damage, "damage")?, actor(by)?);
        write_outcome(self.world_mut()?.damage(id, &damage, by.as_ref()).map(|result| write(&result)))
    }

    pub fn explode(&self, blast: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let _measure = super::profiling::measure_collapse(self);
        let (blast, by) = (read(blast, "blast")?, actor(by)?);
        Ok(write(&self.world_mut()?.explode(&blast, by.as_ref())?))
    }

    pub fn repair(&self, id: &JsValue, repair: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let (id, repair, by) = (read(id, "id")?, read(repair, "repair")?, actor(by)?);
        write_outcome(self.world_mut()?.repair(id, &repair, by.as_ref()).map(|result| write(&result)))
    }

    pub fn salvage(&self, id: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let _measure = super::profiling::measure_collapse(self);
        let (id, by) = (read(id, "id")?, actor(by)?);
        write_outcome(self.world_mut()?.salvage(id, by.as_ref()).map(|result| write(&result)))
    }

    pub fn remove(&self, id: &JsValue) -> Result<JsValue, Error> {
        let _measure = super::profiling::measure_collapse(self);
        let id = read(id, "id")?;
        write_outcome(self.world_mut()?.remove(id).map(removed))
    }

    #[wasm_bindgen(js_name = "move")]
    pub fn move_piece(&self, id: &JsValue, to: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let (id, to, by) = (read(id, "id")?, read(to, "to")?, actor(by)?);
        done(self.world_mut()?.move_piece(id, &to, by.as_ref()))
    }

    #[wasm_bindgen(js_name = setTransform)]
    pub fn set_transform(&self, id: &JsValue, to: &JsValue) -> Result<JsValue, Error> {
        let (id, to) = (read(id, "id")?, read(to, "to")?);
        done(self.world_mut()?.set_transform(id, &to))
    }

    #[wasm_bindgen(js_name = setOwner)]
    pub fn set_owner(&self, id: &JsValue, owner: &JsValue, group: &JsValue) -> Result<JsValue, Error> {
        if owner.is_undefined() {
            return Err(Error::invalid("owner must be an object, or null for nobody, not undefined"));
        }
        let (id, party) = (read(id, "id")?, Party { owner: read(owner, "owner")?, group: read(group, "group")? });
        done(self.world_mut()?.set_owner(id, party))
    }

    #[wasm_bindgen(js_name = setData)]
    pub fn set_data(&self, id: &JsValue, data: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let (id, data, by) = (read(id, "id")?, read(data, "data")?, actor(by)?);
        done(self.world_mut()?.set_data(id, &data, by.as_ref()))
    }

    #[wasm_bindgen(js_name = "use")]
    pub fn use_piece(&self, id: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let (id, by) = (read(id, "id")?, actor(by)?);
        write_outcome(self.world_mut()?.use_piece(id, by.as_ref()).map(|open| object(&[("open", open.into())])))
    }

    #[wasm_bindgen(js_name = setLocked)]
    pub fn set_locked(&self, id: &JsValue, locked: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let (id, locked, by) = (read(id, "id")?, read(locked, "locked")?, actor(by)?);
        done(self.world_mut()?.set_locked(id, locked, by.as_ref()))
    }

    #[wasm_bindgen(js_name = setGuests)]
    pub fn set_guests(&self, id: &JsValue, guests: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let (id, guests, by): (_, Vec<Actor>, _) = (read(id, "id")?, read(guests, "guests")?, actor(by)?);
        let guests: Vec<Owner> = guests.iter().map(Actor::owner).collect();
        done(self.world_mut()?.set_guests(id, &guests, by.as_ref()))
    }

    pub fn upgrade(&self, id: &JsValue, item: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let (id, item, by): (_, String, _) = (read(id, "id")?, read(item, "item")?, actor(by)?);
        done(self.world_mut()?.upgrade(id, &item, by.as_ref()))
    }

    #[wasm_bindgen(js_name = touchPieces)]
    pub fn touch_pieces(&self, ids: &JsValue) -> Result<(), Error> {
        let ids = read_ids(ids, "ids")?;
        self.world_mut()?.touch_pieces(&ids)
    }

    pub fn advance(&self, seconds: &JsValue) -> Result<JsValue, Error> {
        let _measure = super::profiling::measure_collapse(self);
        let seconds = read(seconds, "seconds")?;
        self.world_mut()?.advance(seconds).map(removed)
    }

    pub fn touch(&self, actor: &JsValue) -> Result<(), Error> {
        let actor = read(actor, "actor")?;
        self.world_mut()?.touch(&actor)
    }

    #[wasm_bindgen(js_name = restartOverdueDecay)]
    pub fn restart_overdue_decay(&self) -> Result<(), Error> {
        self.world_mut()?.restart_overdue_decay()
    }

    pub fn resume(&self, downtime: &JsValue) -> Result<(), Error> {
        let downtime = read(downtime, "downtime")?;
        self.world_mut()?.resume(downtime)
    }

    pub fn run(&self, commands: &JsValue, by: &JsValue, options: &JsValue) -> Result<JsValue, Error> {
        let _measure = super::profiling::measure_collapse(self);
        let (commands, (by, is_untrusted)): (Vec<Command>, _) = (read(commands, "commands")?, giver(by, options)?);
        let mut world = self.world_mut()?;
        let outcome = match &by {
            Some(actor) if is_untrusted => world.run_untrusted(&commands, actor),
            _ => world.run_priced(&commands, by.as_ref()),
        };
        write_priced(outcome)
    }

    pub fn preview(&self, commands: &JsValue, by: &JsValue, options: &JsValue) -> Result<JsValue, Error> {
        let (commands, (by, is_untrusted)): (Vec<Command>, _) = (read(commands, "commands")?, giver(by, options)?);
        let mut world = self.world_mut_even_if_read_only()?;
        let outcome = match &by {
            Some(actor) if is_untrusted => world.preview_untrusted(&commands, actor),
            _ => world.preview_priced(&commands, by.as_ref()),
        };
        write_priced(outcome)
    }

    /// Opens a transaction, and gives back the depth to end it at.
    pub fn begin(&self) -> Result<usize, Error> {
        let writer = &mut self.world_mut()?.writer;
        if writer.depth() >= limits::NESTED_TRANSACTIONS {
            let message = format!("transactions can be nested at most {} deep", limits::NESTED_TRANSACTIONS);
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        writer.begin(None);
        Ok(writer.depth() - 1)
    }

    pub fn end(&self, keep: bool, depth: usize) -> Result<(), Error> {
        let mut world = self.world_mut()?;
        let verdict = if keep { world.writer.review() } else { Ok(()) };
        world.writer.end(depth, keep && verdict.is_ok());
        world.publish();
        verdict.map_err(Error::from_failure)
    }

    pub fn undo(&self) -> Result<bool, Error> {
        self.world_mut()?.undo()
    }

    pub fn redo(&self) -> Result<bool, Error> {
        self.world_mut()?.redo()
    }
}

use js_sys::Array;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::casting::vector;
use super::writing::extend;
use super::{WorldHandle, object, read, read_ids, write, write_outcome};
use crate::Error;
use crate::grid::Ray;
use crate::world::{Actor, Described, Failure, Owner, PieceId, Placement, SnapOptions, World};

#[derive(Default, Deserialize)]
#[serde(default)]
struct SnapFields {
    turn: f64,
    lift: f32,
    by: Option<Actor>,
    taken: bool,
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    pub fn size(&self) -> Result<usize, Error> {
        Ok(self.world()?.len())
    }

    pub fn time(&self) -> Result<f64, Error> {
        Ok(self.world()?.time())
    }

    pub fn problems(&self) -> Result<JsValue, Error> {
        Ok(write(&self.world()?.problems()))
    }

    #[wasm_bindgen(js_name = canUndo)]
    pub fn can_undo(&self) -> bool {
        self.history().0
    }

    #[wasm_bindgen(js_name = canRedo)]
    pub fn can_redo(&self) -> bool {
        self.history().1
    }

    pub fn get(&self, id: &JsValue) -> Result<JsValue, Error> {
        let id = read(id, "id")?;
        Ok(self.world()?.get(id).map(write).unwrap_or_default())
    }

    pub fn ids(&self) -> Result<Vec<PieceId>, Error> {
        Ok(self.world()?.state().store.ids())
    }

    pub fn records(&self) -> Result<Array, Error> {
        let world = self.world()?;
        Ok(world.records().zip(world.pieces()).map(|(record, piece)| write(&Described(record, piece))).collect())
    }

    #[wasm_bindgen(js_name = inRegion)]
    pub fn in_region(&self, x: &JsValue, z: &JsValue) -> Result<Vec<PieceId>, Error> {
        let region = [read(x, "x")?, read(z, "z")?];
        Ok(self.world()?.in_region(region))
    }

    #[wasm_bindgen(js_name = ownedBy)]
    pub fn owned_by(&self, owner: &JsValue) -> Result<Vec<PieceId>, Error> {
        let owner = read_owner(owner)?;
        Ok(self.world()?.owned_by(&owner))
    }

    #[wasm_bindgen(js_name = hasAccess)]
    pub fn has_access(&self, id: &JsValue, actor: &JsValue) -> Result<bool, Error> {
        let (id, actor): (PieceId, Actor) = (read(id, "id")?, read(actor, "actor")?);
        actor.validate()?;
        Ok(self.world()?.get(id).is_some_and(|piece| actor.has_access(&piece.party)))
    }

    #[wasm_bindgen(js_name = groundHeight)]
    pub fn ground_height(&self, x: &JsValue, z: &JsValue) -> Result<Option<f32>, Error> {
        let (x, z) = (read(x, "x")?, read(z, "z")?);
        self.world()?.ground_height(x, z)
    }

    #[wasm_bindgen(js_name = shelterAt)]
    pub fn shelter_at(&self, x: f64, y: f64, z: f64) -> Result<JsValue, Error> {
        Ok(write(&self.world()?.shelter_at(vector(x, y, z))?))
    }

    pub fn stability(&self, id: &JsValue) -> Result<Option<f64>, Error> {
        let id = read(id, "id")?;
        Ok(self.world()?.stability(id))
    }

    #[wasm_bindgen(js_name = stabilityAt)]
    pub fn stability_at(&self, placement: &JsValue) -> Result<Option<f64>, Error> {
        let placement = read(placement, "placement")?;
        self.world()?.stability_at(&placement)
    }

    pub fn claimed(&self, id: &JsValue) -> Result<Vec<PieceId>, Error> {
        let id = read(id, "id")?;
        Ok(self.world()?.claimed(id))
    }

    #[wasm_bindgen(js_name = nextId)]
    pub fn next_id(&self) -> Result<f64, Error> {
        Ok(f64::from(self.world()?.counters().last_id) + 1.0)
    }

    pub fn slots(&self, id: &JsValue) -> Result<JsValue, Error> {
        let id = read(id, "id")?;
        Ok(write(&self.world()?.typed_slots(id)))
    }

    pub fn links(&self, id: &JsValue) -> Result<JsValue, Error> {
        let id = read(id, "id")?;
        Ok(write(&self.world()?.links(id)))
    }

    pub fn floating(&self) -> Result<Vec<PieceId>, Error> {
        Ok(self.world()?.floating())
    }

    pub fn connected(&self, id: &JsValue) -> Result<Vec<PieceId>, Error> {
        let id = read(id, "id")?;
        Ok(self.world()?.connected(id))
    }

    #[wasm_bindgen(js_name = wouldFall)]
    pub fn would_fall(&self, ids: &JsValue) -> Result<Vec<PieceId>, Error> {
        let ids = read_ids(ids, "ids")?;
        Ok(self.world()?.would_fall(&ids))
    }

    pub fn snap(&self, item: &JsValue, ray: &JsValue, options: &JsValue) -> Result<JsValue, Error> {
        let (item, ray): (String, Ray) = (read(item, "item")?, read(ray, "ray")?);
        let SnapFields { turn, lift, by, taken } = read::<Option<_>>(options, "options")?.unwrap_or_default();
        let snap = if taken { World::snap_aimed } else { World::snap };
        let Some(snap) = snap(&*self.world()?, &item, &ray, SnapOptions { turn, lift, by: by.as_ref() })? else {
            return Ok(JsValue::NULL);
        };
        let verdict = write_outcome(snap.verdict.map(|()| JsValue::UNDEFINED).map_err(Failure::from))?;
        let stability = self.world()?.stability_at(&snap.placement)?.map(|stability| ("stability", stability.into()));
        Ok(extend(object(&[("placement", write(&snap.placement)), ("verdict", verdict)]), stability.as_slice()))
    }

    pub fn spots(&self, item: &JsValue, near: &JsValue, radius: &JsValue) -> Result<JsValue, Error> {
        let (item, near, radius): (String, _, _) = (read(item, "item")?, read(near, "near")?, read(radius, "radius")?);
        Ok(write(&self.world()?.spots(&item, near, radius)?))
    }

    pub fn check(&self, placement: &JsValue, by: &JsValue) -> Result<JsValue, Error> {
        let (placement, by): (_, Option<Actor>) = (read(placement, "placement")?, read(by, "by")?);
        write_outcome(self.world()?.check(&placement, by.as_ref()).map(|()| JsValue::UNDEFINED))
    }

    pub fn blueprint(&self, ids: &JsValue) -> Result<JsValue, Error> {
        let ids = read_ids(ids, "ids")?;
        Ok(write(&self.world()?.blueprint(&ids)))
    }

    pub fn arrange(&self, placements: &JsValue, how: &JsValue) -> Result<JsValue, Error> {
        let (placements, how): (Vec<Placement>, _) = (read(placements, "placements")?, read(how, "arrangement")?);
        Ok(write(&self.world()?.arrange(&placements, &how)?))
    }

    #[wasm_bindgen(js_name = pillarsFor)]
    pub fn pillars_for(&self, wall: &JsValue, pillar: &JsValue) -> Result<JsValue, Error> {
        let (wall, pillar): (_, String) = (read(wall, "wall")?, read(pillar, "pillar")?);
        Ok(write(&self.world()?.pillars_for(&wall, &pillar)?))
    }

    pub fn fill(&self, from: &JsValue, to: &JsValue) -> Result<JsValue, Error> {
        let (from, to) = (read(from, "from")?, read(to, "to")?);
        Ok(write(&self.world()?.fill(&from, to)?))
    }
}

/// Gives back a checked copy of an owner.
#[wasm_bindgen(js_name = checkOwner)]
pub fn check_owner(owner: &JsValue) -> Result<JsValue, Error> {
    Ok(write(&read_owner(owner)?))
}

fn read_owner(owner: &JsValue) -> Result<Owner, Error> {
    let owner: Owner = read(owner, "owner")?;
    owner.validate().map(|()| owner)
}

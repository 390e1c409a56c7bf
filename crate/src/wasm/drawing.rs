//! What a renderer asks for: an item's solids, and many pieces at once as typed arrays.

use std::sync::Arc;

use js_sys::{Array, Float32Array, Uint8Array, Uint32Array};
use rustc_hash::FxHashMap;
use wasm_bindgen::prelude::*;

use super::{WorldHandle, object, read, read_ids, write};
use crate::catalog::{Form, FormCorner, GRID_CORNER, Item, Kind};
use crate::grid::{Corner, Geometry, SlotFrame, SlotShape, Solid};
use crate::world::Archetype;
use crate::{Error, validate};

const UNKNOWN: u8 = u8::MAX;

/// Numbers the distinct shared values of a column, and describes each once.
#[derive(Default)]
struct Table {
    numbers: FxHashMap<usize, u32>,
    entries: Array,
    column: Vec<u32>,
}

impl Table {
    fn push(&mut self, address: usize, describe: &dyn Fn() -> JsValue) {
        self.column.push(*self.numbers.entry(address).or_insert_with(|| self.entries.push(&describe()) - 1));
    }
}

fn name(archetype: &Archetype) -> [(&'static str, JsValue); 2] {
    [("item", archetype.item.key.as_str().into()), ("kind", write(&archetype.kind))]
}

#[wasm_bindgen(js_class = WorldHandle)]
impl WorldHandle {
    pub fn model(&self, item: &JsValue, kind: &JsValue) -> Result<JsValue, Error> {
        let (key, kind): (String, Option<Kind>) = (read(item, "item")?, read(kind, "kind")?);
        validate::name("item", &key)?;
        let world = self.world()?;
        let item = world.catalog().definition(&key).unwrap_or_else(|| Arc::new(Item::unknown_key(&key)).into());
        let template = world.state().settings.template_of(&item, kind.or(item.kind()).unwrap_or(Kind::Structure));
        let Geometry { corners, slots, opened, .. } = &template.geometry;
        let solid =
            |it: &Solid| object(&[("profile", write(&it.wound_profile())), ("extrusion", write(&it.extrusion()))]);
        let own_corners = template.extras.form.as_ref().map_or(&[][..], Form::corners);
        let corner = |(index, corner): (usize, &Corner)| {
            object(&[
                ("at", write(&corner.at)),
                ("type", own_corners.get(index).map_or(GRID_CORNER, FormCorner::kind).into()),
            ])
        };
        let slot = |slot: &SlotShape| {
            let SlotFrame { center, opening, .. } = slot.frame;
            object(&[
                ("type", write(&slot.kind)),
                ("center", write(&center)),
                ("size", write(&opening)),
                ("yaws", write(&slot.yaws())),
            ])
        };
        let [item, kind] = name(&template);
        Ok(object(&[
            item,
            kind,
            ("known", template.is_known().into()),
            ("solids", template.model.solids.iter().map(solid).collect::<Array>().into()),
            ("corners", corners.iter().enumerate().map(corner).collect::<Array>().into()),
            ("slots", slots.iter().map(slot).collect::<Array>().into()),
            ("opens", write(&opened.as_ref().map(|opened| opened.swing))),
        ]))
    }

    pub fn instances(&self, ids: &JsValue) -> Result<JsValue, Error> {
        let (wanted, world) = (read_ids(ids, "ids")?, self.world()?);
        let (mut models, mut owners) = (Table::default(), Table::default());
        let (mut ids, mut transforms, mut health, mut support) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut open, mut stability) = (Vec::new(), Vec::new());
        for piece in world.state().store.all(wanted) {
            ids.push(piece.id);
            models.push(Arc::as_ptr(&piece.archetype).addr(), &|| object(&name(&piece.archetype)));
            owners.push(Arc::as_ptr(&piece.party).addr(), &|| write(&piece.party.owner));
            transforms.extend(piece.position.to_array());
            transforms.extend(piece.rotation.to_array());
            transforms.extend(piece.details().scale.to_array());
            health.push(piece.health_percent().unwrap_or(UNKNOWN));
            support.push(world.support(piece) as u8);
            open.push(u8::from(piece.is_open()));
            stability.push(world.state().stability(piece).map_or(UNKNOWN, |share| (share * 254.0).round() as u8));
        }
        Ok(object(&[
            ("ids", Uint32Array::from(&ids[..]).into()),
            ("models", models.entries.into()),
            ("model", Uint32Array::from(&models.column[..]).into()),
            ("transforms", Float32Array::from(&transforms[..]).into()),
            ("health", Uint8Array::from(&health[..]).into()),
            ("owners", owners.entries.into()),
            ("owner", Uint32Array::from(&owners.column[..]).into()),
            ("support", Uint8Array::from(&support[..]).into()),
            ("open", Uint8Array::from(&open[..]).into()),
            ("stability", Uint8Array::from(&stability[..]).into()),
        ]))
    }
}

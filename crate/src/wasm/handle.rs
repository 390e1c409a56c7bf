use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::callbacks::Callbacks;
use super::options::loader_for;
use super::{CatalogHandle, read_with_extras};
use crate::world::{EventQueue, World};
use crate::{Error, ErrorCode};

/// A world, as the package's `World` holds it. Every method takes `&self`, so that a hook can call back in.
#[wasm_bindgen]
pub struct WorldHandle {
    world: RefCell<World>,
    is_read_only: bool,
    pub(super) callbacks: Rc<Callbacks>,
    /// There while JavaScript has listeners.
    pub(super) events: RefCell<Option<EventQueue>>,
}

fn busy() -> Error {
    Error::new(ErrorCode::Busy, "a hook may read the world, but not give it commands")
}

impl From<World> for WorldHandle {
    fn from(world: World) -> Self {
        Self { world: world.into(), is_read_only: false, callbacks: Rc::default(), events: RefCell::default() }
    }
}

impl WorldHandle {
    /// A replica's world: commands from JavaScript throw `readOnly`.
    pub(super) fn read_only(world: World) -> Self {
        Self { is_read_only: true, ..world.into() }
    }

    /// For a query. During a hook or a condition, this is the fork that it was lent.
    pub(super) fn world(&self) -> Result<Ref<'_, World>, Error> {
        let lent = Ref::filter_map(self.callbacks.lent.borrow(), Option::as_ref);
        lent.or_else(|_| self.world.try_borrow().map_err(|_| busy()))
    }

    /// Whether it can undo, and whether it can redo.
    pub(super) fn history(&self) -> (bool, bool) {
        self.world.try_borrow().map_or(self.callbacks.lent_history.get(), |world| (world.can_undo(), world.can_redo()))
    }

    /// For a command.
    pub(super) fn world_mut(&self) -> Result<RefMut<'_, World>, Error> {
        if self.is_read_only {
            return Err(Error::new(ErrorCode::ReadOnly, "this world is a replica: ask through the Replica instead"));
        }
        self.world_mut_even_if_read_only()
    }

    /// For what a replica may do too: previews, listening, and taking the authority's changes.
    pub(super) fn world_mut_even_if_read_only(&self) -> Result<RefMut<'_, World>, Error> {
        self.world.try_borrow_mut().map_err(|_| busy())
    }
}

#[wasm_bindgen]
impl WorldHandle {
    pub fn create(options: &JsValue, catalog: &CatalogHandle) -> Result<Self, Error> {
        Ok(World::from(loader_for(options, catalog)?.finish()?).into())
    }

    /// Reads one record at a time, so that they are never all in memory twice.
    #[wasm_bindgen(js_name = fromRecords)]
    pub fn from_records(records: &JsValue, options: &JsValue, catalog: &CatalogHandle) -> Result<Self, Error> {
        let records: &Array = records.dyn_ref().ok_or_else(|| Error::invalid("records must be an array"))?;
        let mut loader = loader_for(options, catalog)?;
        loader.expect(records.length() as usize)?;
        for (index, record) in records.iter().enumerate() {
            let added =
                read_with_extras(&record, "record").and_then(|(record, extras)| loader.add_record(record, extras));
            added.map_err(|error| error.within(&format!("records[{index}]")))?;
        }
        Ok(World::from(loader.finish()?).into())
    }

    pub fn fork(&self) -> Result<Self, Error> {
        Ok(self.world()?.fork().into())
    }

    /// Throws `busy` unless nothing is under way.
    #[wasm_bindgen(js_name = checkIdle)]
    pub fn check_idle(&self, call: &str) -> Result<(), Error> {
        self.world_mut_even_if_read_only()?.writer.forbid_in_transaction(call)
    }
}

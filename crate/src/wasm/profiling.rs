//! Shows long operations as `performance.measure` entries, when asked to.

use std::cell::Cell;

use wasm_bindgen::prelude::*;
use web_sys::Performance;

use super::{WorldHandle, read};
use crate::Error;

thread_local! {
    static IS_ON: Cell<bool> = const { Cell::new(false) };
    /// Operations can nest, through a hook that uses another world, so each has a mark of its own.
    static NEXT_MARK: Cell<u32> = const { Cell::new(0) };
}

#[wasm_bindgen]
extern "C" {
    /// `web-sys` reaches it only through a window or a worker, and Node has neither.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: Performance;
}

#[wasm_bindgen(js_name = setProfiling)]
pub fn set_profiling(enabled: &JsValue) -> Result<(), Error> {
    read(enabled, "enabled").map(|enabled| IS_ON.set(enabled))
}

/// An operation under way. Dropping it makes the entry, if `is_wanted` then says so.
pub struct Measure<F: Fn() -> bool> {
    name: &'static str,
    mark: String,
    is_wanted: F,
}

/// Measures until the result is dropped, as `basewright:<name>`.
pub fn measure(name: &'static str) -> Option<Measure<fn() -> bool>> {
    Measure::start(name, || true)
}

/// Measures a command, but only keeps the entry if it removed more than one piece.
pub fn measure_collapse(handle: &WorldHandle) -> Option<Measure<impl Fn() -> bool>> {
    let size = || handle.world().ok().map(|world| world.len());
    let before = IS_ON.get().then(size)??;
    Measure::start("collapse", move || size().is_some_and(|after| after + 1 < before))
}

impl<F: Fn() -> bool> Measure<F> {
    fn start(name: &'static str, is_wanted: F) -> Option<Self> {
        let mark = IS_ON.get().then(|| format!("basewright:start:{}", NEXT_MARK.get()))?;
        NEXT_MARK.set(NEXT_MARK.get().wrapping_add(1));
        PERFORMANCE.with(|performance| performance.mark(&mark)).ok()?;
        Some(Self { name, mark, is_wanted })
    }
}

impl<F: Fn() -> bool> Drop for Measure<F> {
    fn drop(&mut self) {
        PERFORMANCE.with(|performance| {
            if (self.is_wanted)() {
                // It fails if a hook has cleared the marks, which is no reason to fail the operation.
                _ = performance.measure_with_start_mark(&format!("basewright:{}", self.name), &self.mark);
            }
            performance.clear_marks_with_mark_name(&self.mark);
        });
    }
}

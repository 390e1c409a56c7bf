import { fullEngine, load, loading, type Source } from './engines.js';
import * as bindings from './wasm/basewright.js';

/**
 * Loads the wasm module. It is safe to call twice, and can be tried again after a failure.
 * With no argument it works in Node, bundlers, workers and plain pages.
 */
export function init(source?: Source): Promise<void> {
  return loading.full ?? load('full', bindings, source ?? new URL('./wasm/basewright_bg.wasm', import.meta.url));
}

/** For a library that works with `basewright/core` too: waits for the `init()` that the game has called, or else calls this one. */
export function ready(): Promise<void> {
  return loading.full ?? loading.core ?? init();
}

/** @internal Throws unless the full module is loaded. */
export function checkReady(): void {
  fullEngine();
}

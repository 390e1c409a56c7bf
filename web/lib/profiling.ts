import { checkReady } from './init.js';
import { setProfiling as setInCore } from './wasm/basewright.js';

/**
 * While it is on, long operations in this thread leave `performance.measure` entries, which profilers show:
 * `basewright:load`, `basewright:import`, `basewright:collapse` and `basewright:raid`. It starts off.
 */
export function setProfiling(enabled: boolean): void {
  checkReady();
  setInCore(enabled);
}

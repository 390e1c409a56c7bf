import { anyEngine, loaded } from './engines.js';

/**
 * While it is on, long operations in this thread leave `performance.measure` entries, which profilers show:
 * `basewright:load`, `basewright:import`, `basewright:collapse` and `basewright:raid`. It starts off.
 */
export function setProfiling(enabled: boolean): void {
  anyEngine().setProfiling(enabled);
  loaded.core?.setProfiling(enabled);
}

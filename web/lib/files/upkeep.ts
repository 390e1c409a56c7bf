/** Looking after a server's save. */
import type { DecayForecast, PieceId, PruneFilter, Pruning, Summary } from '../wasm/basewright.js';
import { World } from '../world.js';

/** Counts a world's pieces by kind, item, owner and oddity. */
export function summarize(world: World): Summary {
  return World.coreOf(world).handle.summarize();
}

/** Counts the pieces that the game's next save leaves out, and says when downtime resets their ages. */
export function forecastDecay(world: World): DecayForecast {
  return World.coreOf(world).handle.forecastDecay();
}

/** Finds the pieces that match every field of a filter, and what removing them would leave behind. */
export function selectForPruning(world: World, filter: PruneFilter): Pruning {
  return World.coreOf(world).handle.selectForPruning(filter);
}

/** Removes those of the pieces that exist, as one step and whatever the rules: nothing falls or goes with its host. */
export function prune(world: World, ids: readonly PieceId[] | Uint32Array): void {
  const core = World.coreOf(world);
  core.notify(core.handle.prune(ids));
}

/** Looking after a server's save. */
import { asObject } from '../arguments.js';
import type { NamedFile } from '../types.js';
import type {
  Cleaned,
  CleanUpOptions,
  DecayForecast,
  HandedOver,
  HandOverOptions,
  PieceId,
  PruneFilter,
  Pruning,
  Summary,
} from '../wasm/basewright.js';
import { readKeepList as readKeepFile } from '../wasm/basewright.js';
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

/**
 * Removes what a filter matches, also on vehicles, as one step and whatever the rules. It can keep bases whole, and
 * spare some. To see what would go, give it a fork.
 */
export function cleanUp(world: World, options: CleanUpOptions): Cleaned {
  const core = World.coreOf(world);
  return core.notify(core.handle.cleanUp(options));
}

/** Reads the owners and groups in a text file, as people type it or export it, for `cleanUp` to keep. */
export function readKeepList(file: NamedFile): string[] {
  return readKeepFile(asObject(file, 'file'));
}

/** Gives all of a player's pieces and barricades on vehicles to another, with their locks, as one step. */
export function handOver(world: World, options: HandOverOptions): HandedOver {
  const core = World.coreOf(world);
  return core.notify(core.handle.handOver(options));
}

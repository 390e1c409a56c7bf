/** Two saves of one server. */
import type { Copied, CopyOptions, Diff } from '../wasm/basewright.js';
import { World } from '../world.js';

/** What was built, destroyed, damaged and looted. A piece is the same in both if its item and its position are. */
export function diffWorlds(older: World, newer: World): Diff {
  return World.coreOf(newer).handle.diffFrom(World.coreOf(older).handle);
}

/**
 * Copies pieces with their health, owners and contents, as one step and whatever the rules. One with the same item and
 * position as a piece that is there is not copied, so this also restores a raided base from a backup.
 */
export function copyBase(from: World, into: World, options: CopyOptions): Copied {
  const core = World.coreOf(into);
  return core.notify(core.handle.copyFrom(World.coreOf(from).handle, options));
}

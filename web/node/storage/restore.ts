import { BasewrightError, World } from 'basewright';
import { replay } from 'basewright/net';
import { ServerError } from '../error.js';
import type { StoredWorld } from './world-store.js';

/** `name` is for the error, if the world is damaged. */
export function restore({ snapshot, entries }: StoredWorld, name: string): World {
  const world = naming(name, () => World.load(snapshot));
  try {
    naming(`The journal of ${name}`, () => world.transaction(() => entries.map((entry) => replay(world, entry))));
    return world;
  } catch (error) {
    world.free();
    throw error;
  }
}

/** One snapshot that holds the entries too. */
export function merge(stored: StoredWorld, name: string): Uint8Array {
  if (stored.entries.length === 0) return stored.snapshot;
  const world = restore(stored, name);
  try {
    return world.save();
  } finally {
    world.free();
  }
}

function naming<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof BasewrightError)) throw error;
    const code = error.code === 'unsupportedVersion' ? error.code : 'corrupt';
    throw new ServerError(code, `${name}: ${error.message}. Nothing has been changed.`, { cause: error });
  }
}

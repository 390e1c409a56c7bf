/** `basewright/core`: worlds without the stock catalog, game files, analyses and the authority, in a smaller download. */
import { coreEngine, type Engine, load, loading, type Source } from './engines.js';
import * as bindings from './wasm-core/basewright.js';
import { World as AnyWorld } from './world.js';

export * from './common.js';

/** Loads the smaller wasm module. Otherwise it is like the `init` of `basewright`. */
export function init(source?: Source): Promise<void> {
  return loading.core ?? load('core', bindings, source ?? new URL('./wasm-core/basewright_bg.wasm', import.meta.url));
}

/** The `World` of `basewright`, with the same blobs and digests. Its default catalog is empty. */
export class World extends AnyWorld {
  /** @internal */
  static override engine(): Engine {
    return coreEngine();
  }

  static override load: typeof AnyWorld.load = (blob, options) => World.loadIn(coreEngine(), blob, options);

  static override fromRecords: typeof AnyWorld.fromRecords = (records, options) =>
    World.fromRecordsIn(coreEngine(), records, options);

  /** A world is one however it was made: by `load`, or by a replica. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a game's own subclass inherits this method.
    return Object.prototype.isPrototypeOf.call((this === World ? AnyWorld : this).prototype, Object(value));
  }
}

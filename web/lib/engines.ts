/** The two wasm modules, of `basewright` and of `basewright/core`. The same classes work with either, or with both. */
import { BasewrightError } from './error.js';
import type * as Bindings from './wasm/basewright.js';

/** What both modules have. The core's handles lack the methods for game files, analyses and journals. */
export type Engine = Pick<
  typeof Bindings,
  | 'CatalogHandle'
  | 'ReplicaHandle'
  | 'WorldHandle'
  | 'checkOwner'
  | 'hitNumber'
  | 'setErrorMaker'
  | 'setProfiling'
  | 'snapToGrid'
>;

export type Source = URL | string | Response | BufferSource | WebAssembly.Module;

type Name = 'full' | 'core';

export const loading: Partial<Record<Name, Promise<void> | undefined>> = {};
export const loaded: Partial<Record<Name, Engine>> = {};

/** Loads a module once, or again after a failure. */
export function load(name: Name, bindings: Engine & Pick<typeof Bindings, 'default'>, source: Source): Promise<void> {
  async function instantiate(): Promise<void> {
    await bindings.default({ module_or_path: readFromDisk(source) ?? source });
    bindings.setErrorMaker((code: Bindings.ErrorCode, message: string) => new BasewrightError(code, message));
    loaded[name] = bindings;
  }
  loading[name] ??= instantiate().catch((cause: unknown) => {
    loading[name] = undefined;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new BasewrightError('notInitialized', `the wasm module could not be loaded: ${reason}`, { cause });
  });
  return loading[name];
}

/** Node cannot fetch a file. Its module is asked for in a way that bundlers don't follow. */
function readFromDisk(source: Source): BufferSource | undefined {
  const files = globalThis.process?.getBuiltinModule?.('node:fs');
  const location = source instanceof URL ? source.href : source;
  if (!files || typeof location !== 'string' || /^(?:https?|data|blob):/.test(location)) return undefined;
  return files.readFileSync(location.startsWith('file:') ? new URL(location) : location);
}

function missing(entry: string): never {
  const isOtherLoaded = Object.keys(loaded).length > 0;
  const advice = isOtherLoaded
    ? `this needs the \`init()\` of "${entry}"`
    : 'call `await init()` before using Basewright';
  throw new BasewrightError('notInitialized', advice);
}

export const fullEngine = (): Engine => loaded.full ?? missing('basewright');
export const coreEngine = (): Engine => loaded.core ?? missing('basewright/core');

/** For what either can do. */
export const anyEngine = (): Engine => loaded.full ?? loaded.core ?? missing('basewright');

/** The module that a handle belongs to, or `undefined` if it is no such handle. */
export function engineOf(handle: unknown, kind: 'CatalogHandle' | 'WorldHandle'): Engine | undefined {
  return Object.values(loaded).find((engine) => handle instanceof engine[kind]);
}

import { BasewrightError } from './error.js';
import instantiate, { type ErrorCode, setErrorMaker } from './wasm/basewright.js';

type Source = URL | string | Response | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;
let isReady = false;

/**
 * Loads the wasm module. It is safe to call twice, and can be tried again after a failure.
 * With no argument it works in Node, bundlers, workers and plain pages.
 */
export function init(source?: Source): Promise<void> {
  loading ??= load(source).catch((cause: unknown) => {
    loading = undefined;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new BasewrightError('notInitialized', `the wasm module could not be loaded: ${reason}`, { cause });
  });
  return loading;
}

/** @internal */
export function checkReady(): void {
  if (!isReady) throw new BasewrightError('notInitialized', 'call `await init()` before using Basewright');
}

async function load(source: Source = new URL('./wasm/basewright_bg.wasm', import.meta.url)): Promise<void> {
  await instantiate({ module_or_path: readFromDisk(source) ?? source });
  setErrorMaker((code: ErrorCode, message: string) => new BasewrightError(code, message));
  isReady = true;
}

/** Node cannot fetch a file. Its module is asked for in a way that bundlers don't follow. */
function readFromDisk(source: Source): BufferSource | undefined {
  const files = globalThis.process?.getBuiltinModule?.('node:fs');
  const location = source instanceof URL ? source.href : source;
  if (!files || typeof location !== 'string' || /^(?:https?|data|blob):/.test(location)) return undefined;
  return files.readFileSync(location.startsWith('file:') ? new URL(location) : location);
}

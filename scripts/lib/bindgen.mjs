// Writes the JavaScript that goes with a wasm: by wasm-bindgen's command line if the tests have installed it, or else
// by scripts/bindgen, which does the same and is much quicker to compile.
import { run, startInBackground } from './shell.mjs';
import { hasWasmBindgen } from './toolchain.mjs';

const OWN = ['--quiet', '--manifest-path', 'scripts/bindgen/Cargo.toml', '--target-dir', '.tools/bindgen'];

/** Compiling the crate keeps only one core busy, so this can go on beside it. */
export function prepareBindgen() {
  if (!hasWasmBindgen()) startInBackground('cargo', 'build', ...OWN);
}

/**
 * @param {string} wasm
 * @param {string} folder
 */
export function bindgen(wasm, folder) {
  if (hasWasmBindgen()) run('wasm-bindgen', wasm, '--target', 'web', '--omit-default-module-path', '--out-dir', folder);
  else run('cargo', 'run', ...OWN, '--', wasm, folder);
}

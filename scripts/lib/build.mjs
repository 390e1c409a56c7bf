// The three stages of the build: Rust to wasm, TypeScript to the package, and the planner's bundle.
import { chmodSync, cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fail, output, root, run, say } from './shell.mjs';
import { unlessFresh } from './stamps.mjs';
import { ensurePackages, ensureRust, ensureWasmBindgen, WASM_TARGET } from './toolchain.mjs';

const BINDINGS = 'web/lib/wasm';
const CONFIGS = ['package-lock.json', 'tsconfig.json', 'scripts/lib/build.mjs'];

/** @param {string[]} folders */
function remove(folders) {
  for (const folder of folders) rmSync(join(root, folder), { recursive: true, force: true });
}

/** @param {{ dev?: boolean }} options `dev` builds incrementally, into a larger and slower module. */
export function buildWasm({ dev = false } = {}) {
  ensurePackages();
  ensureRust();
  ensureWasmBindgen();

  say('Compiling the core to wasm (about two minutes the first time)');
  // Cargo skips link-time optimisation if it builds an rlib alongside, so ask for the cdylib alone.
  const library = ['--package', 'basewright', '--lib', '--crate-type', 'cdylib', '--features', 'wasm'];
  run('cargo', 'rustc', ...library, '--target', WASM_TARGET, '--profile', dev ? 'dev' : 'release');
  const { target_directory } = JSON.parse(output('cargo', 'metadata', '--format-version', '1', '--no-deps'));
  const compiled = join(target_directory, WASM_TARGET, dev ? 'debug' : 'release', 'basewright.wasm');

  unlessFresh('wasm', { inputs: [compiled, ...CONFIGS], outputs: [BINDINGS] }, () => {
    remove([BINDINGS]);
    run('wasm-bindgen', compiled, '--target', 'web', '--out-dir', BINDINGS, '--out-name', 'basewright');
    if (dev) return;
    say('Optimising the wasm (under a minute)');
    const wasm = `${BINDINGS}/basewright_bg.wasm`;
    run('wasm-opt', wasm, '-O3', '--strip-debug', '--strip-producers', '-o', wasm);
  });
}

export function buildPackage() {
  ensurePackages();
  if (!existsSync(join(root, BINDINGS))) fail(`${BINDINGS} is missing. Run: npm run build`);
  const parts = ['lib', 'three', 'node'];
  const inputs = [...parts.map((part) => `web/${part}`), 'tsconfig.build.json', ...CONFIGS];
  const outputs = parts.map((part) => `dist/${part}`);
  unlessFresh('package', { inputs, outputs }, () => {
    say('Compiling the package');
    remove(outputs);
    cpSync(join(root, BINDINGS), join(root, 'dist/lib/wasm'), { recursive: true });
    run('tsc', '--project', 'tsconfig.build.json');
    const command = join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.basewright);
    if (existsSync(command)) chmodSync(command, 0o755);
  });
}

export function buildPlanner() {
  unlessFresh('planner', { inputs: ['web', 'vite.config.ts', ...CONFIGS], outputs: ['dist/planner'] }, () => {
    say('Bundling the planner');
    run('vite', 'build', '--logLevel', 'warn');
  });
}

export function buildAll() {
  buildWasm();
  buildPackage();
  buildPlanner();
}

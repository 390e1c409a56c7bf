// The three stages of the build: Rust to wasm, TypeScript to the package, and the planner's bundle.
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fail, output, root, run, say } from './shell.mjs';
import { unlessFresh } from './stamps.mjs';
import { ensurePackages, ensureRust, ensureWasmBindgen, WASM_TARGET } from './toolchain.mjs';

const BINDINGS = 'web/lib/wasm';
/** Rust has inlined what pays. Doing more makes huge functions, which compress badly and are slow to compile. */
const WASM_OPT = [
  '-Os',
  '--one-caller-inline-max-function-size=20',
  '--reorder-functions-by-name',
  '--strip-debug',
  '--strip-producers',
];
const CONFIGS = ['package-lock.json', 'tsconfig.json', 'scripts/lib/build.mjs'];

/** @param {string[]} folders */
function remove(folders) {
  for (const folder of folders) rmSync(join(root, folder), { recursive: true, force: true });
}

/**
 * Panic messages name source files, and the published wasm should not say where this machine keeps its crates.
 * @param {{ source: string | null, manifest_path: string }[]} packages
 */
function hidingPaths(packages) {
  const folders = packages.filter(({ source }) => source).map(({ manifest_path }) => dirname(dirname(manifest_path)));
  const flags = [...new Set(folders)].map((folder) => `--remap-path-prefix=${folder}=crates`);
  return ['--config', `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}

/** Users never hold the handles, and these lines would make them turn on TypeScript's `esnext.disposable`. */
function dropDisposeTypes() {
  const types = join(root, BINDINGS, 'basewright.d.ts');
  writeFileSync(types, readFileSync(types, 'utf8').replaceAll(/^ *\[Symbol\.dispose\].*\n/gm, ''));
}

/** The generated types that only the core fills in, or that the package makes `Required`. */
const RESULT_TYPES = /^(\w*Report|Piece\w+|GameFields|Problem|Refusal|Removal|StoredRecord|Weapon|FormSlot|Swing)$/;

/** The core takes `undefined` for an absent field. Under `exactOptionalPropertyTypes`, the types must say so. */
function allowUndefinedInputs() {
  const types = join(root, 'dist/lib/wasm/basewright.d.ts');
  const text = readFileSync(types, 'utf8').replaceAll(/^export interface (\w+).*\{\n(?: .*\n)*/gm, (body, name) =>
    RESULT_TYPES.test(name) ? body : body.replaceAll(/^( +\w+\?: (?!.*undefined).*);$/gm, '$1 | undefined;'),
  );
  writeFileSync(types, text);
}

/** @param {{ dev?: boolean }} options `dev` builds incrementally, into a larger and slower module. */
export function buildWasm({ dev = false } = {}) {
  ensurePackages();
  ensureRust();
  ensureWasmBindgen();

  say('Compiling the core to wasm (about two minutes the first time)');
  // Cargo skips link-time optimisation if it builds an rlib alongside, so ask for the cdylib alone.
  const library = ['--package', 'basewright', '--lib', '--crate-type', 'cdylib', '--features', 'wasm'];
  const resolving = ['--format-version', '1', '--all-features', '--filter-platform', WASM_TARGET];
  run('cargo', 'fetch', '--target', WASM_TARGET);
  const { packages, target_directory } = JSON.parse(output('cargo', 'metadata', ...resolving));
  run('cargo', 'rustc', ...library, '--target', WASM_TARGET, ...(dev ? [] : ['--release', ...hidingPaths(packages)]));
  const compiled = join(target_directory, WASM_TARGET, dev ? 'debug' : 'release', 'basewright.wasm');

  unlessFresh('wasm', { inputs: [compiled, ...CONFIGS], outputs: [BINDINGS] }, () => {
    remove([BINDINGS]);
    run('wasm-bindgen', compiled, '--target', 'web', '--out-dir', BINDINGS, '--out-name', 'basewright');
    dropDisposeTypes();
    if (dev) return;
    say('Optimising the wasm (under a minute)');
    const wasm = `${BINDINGS}/basewright_bg.wasm`;
    run('wasm-opt', wasm, ...WASM_OPT, '-o', wasm);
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
    allowUndefinedInputs();
    run('tsc', '--project', 'tsconfig.build.json');
    const command = join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.basewright);
    if (existsSync(command)) chmodSync(command, 0o755);
  });
}

export function buildPlanner() {
  unlessFresh('planner', { inputs: ['web', 'kits', 'vite.config.ts', ...CONFIGS], outputs: ['dist/planner'] }, () => {
    say('Bundling the planner');
    run('vite', 'build', '--logLevel', 'warn');
  });
}

export function buildAll() {
  buildWasm();
  buildPackage();
  buildPlanner();
}

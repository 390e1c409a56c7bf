// The three stages of the build: Rust to wasm, TypeScript to the package, and the planner's bundle.
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bindgen, prepareBindgen } from './bindgen.mjs';
import { fail, output, root, run, say } from './shell.mjs';
import { isFresh, unlessFresh } from './stamps.mjs';
import { ensurePackages, ensureRust, WASM_TARGET } from './toolchain.mjs';

/** The wasm of `basewright` and of `basewright/core`. */
const MODULES = {
  full: { feature: 'wasm', folder: 'web/lib/wasm', finishTypes: dropDisposeTypes },
  core: { feature: 'wasm-core', folder: 'web/lib/wasm-core', finishTypes: borrowTypes },
};
/** Rust has inlined what pays. Doing more makes huge functions, which compress badly and are slow to compile. */
const WASM_OPT = [
  '-Os',
  '--one-caller-inline-max-function-size=20',
  '--reorder-functions-by-name',
  '--strip-debug',
  '--strip-producers',
];
const CRATE = ['Cargo.toml', 'Cargo.lock', 'crate/Cargo.toml', 'crate/build.rs', 'crate/src'];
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
  const types = join(root, MODULES.full.folder, 'basewright.d.ts');
  writeFileSync(types, readFileSync(types, 'utf8').replaceAll(/^ *\[Symbol\.dispose\].*\n/gm, ''));
}

/** One set of types serves both modules, so that their worlds and pieces are interchangeable. */
function borrowTypes() {
  const exports = ['*', '{ default }'].map((what) => `export ${what} from '../wasm/basewright.js';\n`);
  writeFileSync(join(root, MODULES.core.folder, 'basewright.d.ts'), exports.join(''));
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

/**
 * @typedef {object} WasmOptions
 * @property {boolean} [dev] Builds incrementally, into a larger and slower module.
 * @property {boolean} [shrink] Whether to run wasm-opt, which matters only to a download.
 */

/**
 * @param {string} feature
 * @param {boolean} dev
 * @returns {string} The path of the wasm.
 */
function compile(feature, dev) {
  // Cargo skips link-time optimisation if it builds an rlib alongside, so ask for the cdylib alone.
  const library = ['--package', 'basewright', '--lib', '--crate-type', 'cdylib', '--target', WASM_TARGET];
  const resolving = ['--format-version', '1', '--all-features', '--filter-platform', WASM_TARGET];
  run('cargo', 'fetch', '--target', WASM_TARGET);
  const { packages, target_directory } = JSON.parse(output('cargo', 'metadata', ...resolving));
  const profile = dev ? [] : ['--profile', 'wasm', ...hidingPaths(packages)];
  run('cargo', 'rustc', ...library, '--no-default-features', '--features', feature, ...profile);
  return join(target_directory, WASM_TARGET, dev ? 'debug' : 'wasm', 'basewright.wasm');
}

/**
 * @param {keyof typeof MODULES} name
 * @param {WasmOptions} options
 */
export function buildModule(name, { dev = false, shrink = !dev } = {}) {
  const { feature, folder, finishTypes } = MODULES[name];
  ensurePackages();
  ensureRust();
  // Cargo keeps only one of the two modules, so left to itself it would compile both every time.
  const [files, rust] = [{ inputs: [...CRATE, ...CONFIGS], outputs: [folder] }, output('rustc', '--version')];
  // One that has been shrunk does as well as one that need not be.
  if (isFresh(name, { ...files, settings: [dev, true, rust].join() })) return;
  unlessFresh(name, { ...files, settings: [dev, shrink, rust].join() }, () => {
    say(`Compiling the ${name} wasm (a minute or two)`);
    prepareBindgen();
    const compiled = compile(feature, dev);
    remove([folder]);
    bindgen(compiled, folder);
    finishTypes();
    if (!shrink) return;
    say('Optimising it (under a minute)');
    const wasm = `${folder}/basewright_bg.wasm`;
    run('wasm-opt', wasm, ...WASM_OPT, '-o', wasm);
  });
}

/** @param {WasmOptions} options With `dev`, a core that is there already is kept. */
export function buildWasm(options = {}) {
  buildModule('full', options);
  if (!options.dev || !existsSync(join(root, MODULES.core.folder))) buildModule('core', options);
}

export function buildPackage() {
  ensurePackages();
  const folders = Object.values(MODULES).map(({ folder }) => folder);
  for (const folder of folders) if (!existsSync(join(root, folder))) fail(`${folder} is missing. Run: npm run build`);
  const parts = ['lib', 'three', 'node'];
  const inputs = [...parts.map((part) => `web/${part}`), 'tsconfig.build.json', ...CONFIGS];
  const outputs = parts.map((part) => `dist/${part}`);
  unlessFresh('package', { inputs, outputs }, () => {
    say('Compiling the package');
    remove(outputs);
    for (const folder of folders)
      cpSync(join(root, folder), join(root, folder.replace('web', 'dist')), { recursive: true });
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

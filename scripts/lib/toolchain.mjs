// Finds or installs the build tools. One on the PATH is used if its version fits; the others go into .tools.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installFromConda, useCondaEnvironment } from './conda.mjs';
import { attempt, fail, output, root, run, say, toolsFolder, which } from './shell.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';

/** @param {string} path */
const read = (path) => readFileSync(join(root, path), 'utf8');

/**
 * The first version number that `program --version` prints.
 * @param {string} program
 */
const versionOf = (program) => output(program, '--version').match(/\d+\.\d+\.\d+/)?.[0];

/**
 * @param {string | undefined} version
 * @param {string} minimum
 */
const isAtLeast = (version, minimum) =>
  version !== undefined && version.localeCompare(minimum, 'en', { numeric: true }) >= 0;

function packagesMatchLock() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(join(root, record))) return false;
  const installed = JSON.parse(read(record)).packages;
  // The optional ones are binaries for other platforms.
  return Object.entries(JSON.parse(read('package-lock.json')).packages).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

export function ensurePackages() {
  const oldestNode = JSON.parse(read('package.json')).engines.node.replace('>=', '');
  if (!isAtLeast(process.versions.node, oldestNode)) {
    fail(`Node ${oldestNode} or later is needed, and this is ${process.versions.node}.`);
  }
  if (packagesMatchLock()) return;
  say('Installing the npm packages (about 20 seconds)');
  // An outer `npm pack --dry-run` or NODE_ENV=production would otherwise be inherited.
  run('npm', 'ci', '--include=dev', '--ignore-scripts', '--no-dry-run', '--no-audit', '--no-fund');
}

const hasWasmTarget = () => existsSync(output('rustc', '--print', 'target-libdir', '--target', WASM_TARGET));

/** Makes `cargo` a Rust that is new enough and can compile to wasm. */
export function ensureRust() {
  useCondaEnvironment('rust');
  const version = versionOf('rustc');
  const oldest = read('crate/Cargo.toml').match(/^rust-version = "(.+)"/m)?.[1] ?? '1';
  if (!version) fail('Found no Rust. Install it from https://rustup.rs and try again.');
  if (!isAtLeast(version, oldest))
    fail(`Rust ${oldest} or later is needed, and this is ${version}. Run: rustup update`);
  if (hasWasmTarget()) return;

  say("Adding Rust's wasm target (a few seconds)");
  if (!attempt('rustup', 'target', 'add', WASM_TARGET)) {
    installFromConda('rust', [`rust=${version}`, `rust-std-${WASM_TARGET}=${version}`]);
  }
  if (!hasWasmTarget()) fail(`Could not add Rust's wasm target. Run: rustup target add ${WASM_TARGET}`);
}

export function ensureRustLinters() {
  if (output('cargo', 'clippy', '--version') && output('cargo', 'fmt', '--version')) return;
  say('Adding clippy and rustfmt (a few seconds)');
  run('rustup', 'component', 'add', 'clippy', 'rustfmt');
}

/**
 * Compiles a tool, since the prebuilt ones come from sites that a locked-down machine can't reach.
 * @param {string} crate
 * @param {string} version
 * @param {number} minutes
 * @param {string[]} flags
 */
export function cargoInstall(crate, version, minutes, ...flags) {
  say(`Compiling ${crate} into .tools (only this once: about ${minutes} minutes on two cores)`);
  const install = ['install', crate, '--version', version, '--root', toolsFolder, '--force', ...flags];
  // The newest versions of a tool's dependencies may need a newer Rust than this one.
  const fitting = ['--config', 'resolver.incompatible-rust-versions="fallback"'];
  run('cargo', ...install, ...fitting, '--config', 'profile.release.opt-level=1');
}

function linkedWasmBindgen() {
  const version = read('Cargo.lock').match(/name = "wasm-bindgen"\s+version = "(.+)"/)?.[1];
  return version ?? fail('Cargo.lock does not list wasm-bindgen.');
}

/** The command line tools must be of exactly the version that the crate links. */
export const hasWasmBindgen = () => versionOf('wasm-bindgen') === linkedWasmBindgen();

export function ensureWasmBindgen() {
  if (!hasWasmBindgen() || !which('wasm-bindgen-test-runner')) cargoInstall('wasm-bindgen-cli', linkedWasmBindgen(), 4);
}

export function ensureWasmPack() {
  useCondaEnvironment('wasm-pack');
  if (isAtLeast(versionOf('wasm-pack'), '0.14') || installFromConda('wasm-pack', ['wasm-pack'])) return;
  // One version with its own lock: later ones and their dependencies may need a newer Rust, or be missing from a mirror.
  cargoInstall('wasm-pack', '0.15.0', 2, '--locked');
}

// `npm test`: runs every check, or the groups that are named, as in `npm test -- lint rust`.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ensureBrowsers, ensureGeckodriver } from './lib/browsers.mjs';
import { buildAll, buildWasm } from './lib/build.mjs';
import { runRustTests, runVitest, runWasmTests } from './lib/runners.mjs';
import { ensureServices } from './lib/services.mjs';
import { attempt, fail, root, say } from './lib/shell.mjs';
import { ensureRust, ensureRustLinters, ensureWasmBindgen, ensureWasmPack, WASM_TARGET } from './lib/toolchain.mjs';

/** @typedef {import('./lib/runners.mjs').Outcome} Outcome */
/** @typedef {import('./lib/runners.mjs').Counts} Counts */
/**
 * @typedef {object} Group
 * @property {Parameters<typeof ensureBrowsers>} [browsers]
 * @property {(() => void)[]} setUp
 * @property {Record<string, () => Outcome | Promise<Outcome>>} checks
 */

/** @param {string} line */
function command(line) {
  const [program, ...args] = line.split(' ');
  return () => ({ ok: attempt(program, ...args) });
}

/** Each must build without the others, and so must none. */
const FEATURES = ['', 'unturned', 'analysis', 'sync'];

/** @param {string} feature */
const clippyWith = (feature) =>
  command(`cargo clippy -p basewright --all-targets --no-default-features --features=${feature} -- -D warnings`);

const FUZZ = '--manifest-path fuzz/Cargo.toml';

/** @type {Record<string, Group>} */
const GROUPS = {
  lint: {
    // The type checker needs the declarations that are generated with the wasm.
    setUp: [ensureRustLinters, buildWasm],
    checks: {
      biome: command('biome check --error-on-warnings'),
      tsc: command('tsc'),
      rustfmt: command('cargo fmt --all --check'),
      clippy: command('cargo clippy --workspace --all-targets -- -D warnings'),
      'clippy for wasm': command(
        `cargo clippy -p basewright --features wasm --lib --test browser --target ${WASM_TARGET} -- -D warnings`,
      ),
      'clippy for core wasm': command(
        `cargo clippy -p basewright --no-default-features --features wasm-core --target ${WASM_TARGET} -- -D warnings`,
      ),
      ...Object.fromEntries(FEATURES.map((feature) => [`clippy, ${feature || 'core'} alone`, clippyWith(feature)])),
      'rustfmt for fuzz': command(`cargo fmt ${FUZZ} --check`),
      'clippy for fuzz': command(`cargo clippy ${FUZZ} --target-dir target --no-default-features -- -D warnings`),
      'cargo doc': command('cargo doc -p basewright --no-deps --config build.rustdocflags=["-Dwarnings"]'),
    },
  },
  rust: {
    setUp: [],
    checks: {
      'cargo test': () => runRustTests('cargo', ['test', '--workspace', '--no-fail-fast']),
      // A cdylib's files have no hash in their names, so in one folder this build would overwrite that of the tests.
      'cargo package': command('cargo package -p basewright --allow-dirty --target-dir target/packaged'),
    },
  },
  wasm: {
    browsers: ['chromium', 'chromedriver', 'firefox'],
    setUp: [ensureWasmPack, ensureGeckodriver],
    checks: { 'wasm in Chrome': () => runWasmTests('chrome'), 'wasm in Firefox': () => runWasmTests('firefox') },
  },
  web: {
    browsers: ['chromium', 'firefox', 'xvfb'],
    setUp: [ensureServices, buildAll],
    checks: { 'package and planner': runVitest },
  },
};

/** @param {Counts} counts */
const describe = ({ passed, failed, skipped }) => `${passed} passed, ${failed} failed, ${skipped} skipped`;

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = names.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown) fail(`No group of checks is called "${unknown}". There are: ${Object.keys(GROUPS).join(', ')}.`);
const groups = names.map((name) => GROUPS[name]);

// Browsers come first: they may need the user's help, and that should not be asked for ten minutes in.
ensureBrowsers(...new Set(groups.flatMap((group) => group.browsers ?? [])));
ensureRust();
// The build can use it too, and is then spared compiling its own.
if (names.includes('wasm')) ensureWasmBindgen();
for (const setUp of groups.flatMap((group) => group.setUp)) setUp();

const summary = [];
const total = { passed: 0, failed: 0, skipped: 0 };
for (const [name, check] of groups.flatMap((group) => Object.entries(group.checks))) {
  say(name);
  const started = performance.now();
  const { ok, counts } = await check();
  const seconds = `${Math.round((performance.now() - started) / 1000)} s`.padStart(6);
  summary.push(`${ok ? 'ok    ' : 'FAILED'} ${name.padEnd(24)}${seconds}  ${counts ? describe(counts) : ''}`.trimEnd());
  total.passed += counts?.passed ?? 0;
  total.skipped += counts?.skipped ?? 0;
  // A linter's complaint or a runner's crash is one failure, so that the last line never hides it.
  total.failed += ok ? 0 : counts?.failed || 1;
}

console.log(`\n${summary.join('\n')}\n`);
const data = resolve(root, '../shared/data');
if (!existsSync(data)) console.log(`SKIPPED: the tests that read real saves, because ${data} is absent\n`);
console.log(describe(total));
process.exitCode = total.failed === 0 ? 0 : 1;

// Runs the three test runners, and reads their counts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium, findFirefox } from './browsers.mjs';
import { attempt, root, say } from './shell.mjs';

/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */
/** @typedef {{ ok: boolean, counts?: Counts }} Outcome */

/** @param {string} name */
function resultFile(name) {
  mkdirSync(join(root, 'test-results'), { recursive: true });
  return join(root, 'test-results', name);
}

/**
 * A runner that finds no tests exits with success, so the count decides as well.
 * @param {boolean} succeeded
 * @param {Counts} counts
 * @returns {Outcome}
 */
function outcome(succeeded, counts) {
  if (succeeded && counts.passed === 0) say('No test ran, which counts as a failure');
  return { ok: succeeded && counts.passed > 0, counts };
}

/**
 * Runs a program that reports as `cargo test` does.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 */
export async function runRustTests(program, args, env = {}) {
  const child = spawn(program, args, { cwd: root, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 2] });
  let printed = '';
  child.stdout?.on('data', (chunk) => {
    printed += chunk;
    process.stdout.write(chunk);
  });
  const [status] = await once(child, 'close');

  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const [, passed, failed, ignored] of printed.matchAll(
    /test result: .*?(\d+) passed; (\d+) failed; (\d+) ign/g,
  )) {
    counts.passed += Number(passed);
    counts.failed += Number(failed);
    counts.skipped += Number(ignored);
  }
  return outcome(status === 0, counts);
}

/** @param {'chrome' | 'firefox'} browser */
export function runWasmTests(browser) {
  const capabilities = {
    'goog:chromeOptions': { binary: findChromium(), args: ['--disable-background-networking'] },
    // On Linux the driver finds the real program behind a distribution's launch script by itself.
    'moz:firefoxOptions': process.platform === 'linux' && !process.env.FIREFOX_BIN ? {} : { binary: findFirefox() },
  };
  const settings = resultFile('webdriver.json');
  writeFileSync(settings, JSON.stringify(capabilities));
  const args = ['test', '--headless', `--${browser}`, '--mode', 'no-install', 'crate'];
  return runRustTests('wasm-pack', args, {
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings,
    WASM_BINDGEN_TEST_TIMEOUT: '120',
  });
}

export function runVitest() {
  const report = resultFile('vitest.json');
  rmSync(report, { force: true });
  const succeeded = attempt('vitest', 'run', '--reporter=default', '--reporter=json', `--outputFile.json=${report}`);
  if (!existsSync(report)) return { ok: false };
  const { numPassedTests, numFailedTests, numPendingTests } = JSON.parse(readFileSync(report, 'utf8'));
  return outcome(succeeded, { passed: numPassedTests, failed: numFailedTests, skipped: numPendingTests });
}

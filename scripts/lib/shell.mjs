// Finding and running programs. Like all that set-up imports, it runs before `npm ci`, so it has no dependencies.
import { spawn as spawnAsync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const toolsFolder = join(root, '.tools');
const isWindows = process.platform === 'win32';

/** @param {string} folder */
export function prependToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * The full path of the first of these programs that is on the PATH.
 * @param {string[]} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffixes = isWindows ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => suffixes.map((suffix) => join(folder, name + suffix))))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 */
function spawn(program, args, options) {
  // Windows starts npm and its shims only through a shell.
  const shell = isWindows && which(program)?.endsWith('.cmd');
  return spawnSync(program, args, { cwd: root, shell, ...options });
}

/**
 * Runs a program on the user's terminal, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 */
export function attempt(program, ...args) {
  // Progress goes to stderr, because stdout belongs to the caller: `npm pack --json` runs the build.
  return spawn(program, args, { stdio: ['inherit', 2, 2] }).status === 0;
}

/**
 * Runs a program on the user's terminal, and stops if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
  if (!attempt(program, ...args)) fail(`\`${[program, ...args].join(' ')}\` failed.`);
}

/**
 * Starts a program whose work a later step would otherwise do itself, and whose failure that step would report.
 * @param {string} program
 * @param {string[]} args
 */
export function startInBackground(program, ...args) {
  spawnAsync(program, args, { cwd: root, stdio: 'ignore' });
}

/**
 * What a program prints, or '' when it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, ...args) {
  const { status, stdout } = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'], maxBuffer: Infinity });
  return status === 0 ? String(stdout).trim() : '';
}

/** @param {string} message */
export function say(message) {
  console.error(`==> ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

prependToPath(join(root, 'node_modules', '.bin'));
prependToPath(join(toolsFolder, 'bin'));

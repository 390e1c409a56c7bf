// Skips work that is up to date. Contents are compared and not times, which a checkout or a copy changes.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { root, toolsFolder } from './shell.mjs';

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** @param {string[]} paths */
function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap((path) => filesUnder(resolve(root, path)))) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/** @typedef {{ inputs: string[], outputs: string[], settings?: string }} Files */

/** @param {string} name */
const stampOf = (name) => join(toolsFolder, 'stamps', name);

/**
 * Whether a work's inputs and outputs are as they were when it last finished.
 * @param {string} name
 * @param {Files} files
 */
export function isFresh(name, { inputs, outputs, settings = '' }) {
  const stamp = stampOf(name);
  return existsSync(stamp) && readFileSync(stamp, 'utf8') === settings + fingerprint(inputs) + fingerprint(outputs);
}

/**
 * @param {string} name
 * @param {Files} files
 * @param {() => void} work
 */
export function unlessFresh(name, { inputs, outputs, settings = '' }, work) {
  if (isFresh(name, { inputs, outputs, settings })) return;
  const [stamp, before] = [stampOf(name), settings + fingerprint(inputs)];
  work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, before + fingerprint(outputs));
}

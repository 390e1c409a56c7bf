import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { projectPath } from './paths.js';

/** Real saves are other people's files, so they live beside the project and not in it. */
const folder = resolve(projectPath('../shared/data'));

/** For `describe.skipIf(!hasData)` and `test.skipIf(!hasData)`. */
export const hasData: boolean = existsSync(folder);

if (!hasData) process.stderr.write(`SKIPPED: the tests that read real saves, because ${folder} is absent\n`);

export function dataPath(...parts: string[]): string {
  return join(folder, ...parts);
}

export function readData(...parts: string[]): Uint8Array {
  return new Uint8Array(readFileSync(dataPath(...parts)));
}

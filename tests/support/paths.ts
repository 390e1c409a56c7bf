import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));

export function projectPath(...parts: string[]): string {
  return join(root, ...parts);
}

/** A place for screenshots and other output that is worth a look after the run. */
export function resultPath(...parts: string[]): string {
  const path = projectPath('test-results', ...parts);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** An empty folder outside the checkout, removed when the running test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'basewright-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

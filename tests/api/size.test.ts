import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { projectPath } from '../support/paths.js';

// The limits are a little above today's sizes. The targets are lower, and docs/performance.md says why they are missed.
test.each([
  ['wasm', 820],
  ['wasm-core', 490],
])('a guard against growth: %s stays under %i KB gzipped', (folder, limit) => {
  const wasm = readFileSync(projectPath('dist/lib', folder, 'basewright_bg.wasm'));
  expect(gzipSync(wasm).length).toBeLessThanOrEqual(limit * 1000);
});

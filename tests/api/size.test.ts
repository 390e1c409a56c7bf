import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { projectPath } from '../support/paths.js';

// The limit is a little above today's size. The target is lower, and docs/performance.md says why it is missed.
test('a guard against growth: the wasm stays under 935 KB gzipped', () => {
  const wasm = readFileSync(projectPath('dist/lib/wasm/basewright_bg.wasm'));
  expect(gzipSync(wasm).length).toBeLessThanOrEqual(935_000);
});

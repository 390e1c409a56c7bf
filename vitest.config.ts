import { defineConfig } from 'vitest/config';
import { sourceAliases } from './vite.config.js';

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    include: ['tests/**/*.test.ts'],
    // Headless WebGL is software rendering, so more browsers at once would starve each other on a small machine.
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
});

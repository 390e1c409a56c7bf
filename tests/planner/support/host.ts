import { cpSync } from 'node:fs';
import { preview } from 'vite';
import { onTestFinished } from 'vitest';
import { projectPath, scratchFolder } from '../../support/paths.js';

/** Serves a copy of the built planner until the test ends. The test may change the files in its folder. */
export async function hostCopy(): Promise<{ folder: string; url: string; close(): Promise<void> }> {
  const folder = scratchFolder();
  cpSync(projectPath('dist/planner'), folder, { recursive: true });
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => server.close());
  return { folder, url: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}

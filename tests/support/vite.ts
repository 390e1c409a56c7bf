import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'vite';
import { sourceAliases } from '../../vite.config.js';
import { projectPath } from './paths.js';

export interface Site {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a folder of the project on loopback with Vite's dev server, where 'basewright' resolves to its sources. */
export async function serveSources(root: string): Promise<Site> {
  const cacheDir = mkdtempSync(join(tmpdir(), 'basewright-vite-'));
  const server = await createServer({
    configFile: false,
    root,
    cacheDir,
    logLevel: 'warn',
    resolve: { alias: sourceAliases },
    // A dependency that is discovered late would reload the page in the middle of a test.
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0, watch: null, fs: { allow: [projectPath()] } },
  });
  await server.listen();
  return {
    url: server.resolvedUrls?.local[0] ?? '',
    async close() {
      await server.close();
      rmSync(cacheDir, { recursive: true, force: true });
    },
  };
}

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUILT_PLANNER = fileURLToPath(new URL('../planner', import.meta.url));
const WASM = new URL('../lib/wasm/basewright_bg.wasm', import.meta.url);
const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
};

/** The built planner's files by the path of their URL. Empty where it has not been built. */
export function readPlannerFiles(): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  if (!existsSync(join(BUILT_PLANNER, 'index.html'))) return files;
  const visit = (folder: string): void => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) visit(path);
      else files.set(`/${relative(BUILT_PLANNER, path).replaceAll(sep, '/')}`, readFileSync(path));
    }
  };
  visit(BUILT_PLANNER);
  // The tarball leaves out the planner's copy of the wasm. The service worker's list of files has its name.
  const wasm = new TextDecoder().decode(files.get('/sw.js')).match(/assets\/[\w-]+\.wasm/)?.[0];
  if (wasm && !files.has(`/${wasm}`)) files.set(`/${wasm}`, readFileSync(WASM));
  return files;
}

/** Answers from a fixed set of files, so that no request ever names a path on the disk. */
export function serveFiles(
  files: ReadonlyMap<string, Uint8Array>,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.writeHead(405, { allow: 'GET, HEAD' }).end();
    return;
  }
  const [asked = '/'] = (request.url ?? '/').split('?');
  const path = asked === '/' ? '/index.html' : asked;
  const bytes = files.get(path);
  if (!bytes) {
    response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
    return;
  }
  response.writeHead(200, {
    'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
    'content-length': bytes.length,
    'cache-control': 'no-cache',
    'x-content-type-options': 'nosniff',
  });
  response.end(request.method === 'HEAD' ? undefined : bytes);
}

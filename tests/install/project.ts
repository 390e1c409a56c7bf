import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import { preview } from 'vite';
import { onTestFinished } from 'vitest';
import { projectPath, scratchFolder } from '../support/paths.js';

/** What app/src/house.js reports when the package works. */
export const SUCCESS = 'floor_maple and pillar_maple, the same after loading';

/** A user's environment has nothing of the npm and Vitest runs that these tests are inside. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(reg|cache|user))|VITEST|NODE_ENV|INIT_CWD)/.test(name),
  ),
);

/** Runs a program to its end, and returns what it printed. Throws if it fails. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout.trim();
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`);
  }
}

/** One of the checkout's development tools. */
export function tool(name: string): string {
  return projectPath('node_modules/.bin', name);
}

/** Packs the built package into a folder, and returns the tarball's path. */
export async function pack(folder: string): Promise<string> {
  return join(
    folder,
    await run(projectPath(), 'npm', 'pack', '--ignore-scripts', '--silent', '--pack-destination', folder),
  );
}

/** Makes a project outside the checkout from a folder of sources, and installs packages into it. */
export async function createProject(sources: string, ...packages: string[]): Promise<string> {
  const project = scratchFolder();
  cpSync(projectPath(sources), project, { recursive: true });
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);
  return project;
}

/** Starts a server for the length of the test, and returns the first address that it prints. */
export function startServer(cwd: string, program: string, ...args: string[]): Promise<string> {
  // A group of its own, because npx doesn't pass signals on.
  const child = spawn(program, args, { cwd, env: { ...env, BROWSER: 'none' }, detached: true });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    if (child.pid && child.exitCode === null) process.kill(-child.pid);
    await closed;
  });
  return new Promise((resolve, reject) => {
    let printed = '';
    const read = (chunk: Buffer): void => {
      printed += stripVTControlCharacters(String(chunk));
      const url = printed.match(/(http:\/\/\S+)\s/)?.[1];
      if (url) resolve(url);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    closed.then(() => reject(new Error(`${program} stopped:\n${printed}`)), reject);
  });
}

/** Serves a folder's files as they are for the length of the test, and returns its address. */
export async function serveFiles(folder: string): Promise<string> {
  const server = await preview({
    configFile: false,
    root: folder,
    appType: 'mpa',
    logLevel: 'error',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => server.close());
  return server.resolvedUrls?.local[0] ?? '';
}

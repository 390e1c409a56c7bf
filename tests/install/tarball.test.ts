import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import webpack, { type Configuration, type Stats } from 'webpack';
import { collectErrors, launchChromium } from '../support/browser.js';
import { createProject, pack, run, SUCCESS, serveFiles, startServer, tool } from './project.js';

const folder = mkdtempSync(join(tmpdir(), 'basewright-tarball-'));
let tarball: string;
let browser: Browser;

beforeAll(async () => {
  [tarball, browser] = await Promise.all([pack(folder), launchChromium()]);
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

const install = (): Promise<string> => createProject('tests/install/app', tarball);

async function open(url: string): Promise<{ page: Page; errors: string[] }> {
  const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
  onTestFinished(() => page.close());
  const errors = collectErrors(page);
  await page.goto(url);
  return { page, errors };
}

async function expectPageAndWorkerToWork(url: string): Promise<void> {
  const { page, errors } = await open(url);
  await expect.poll(() => page.locator('p').allTextContents()).toEqual([SUCCESS, SUCCESS]);
  expect(errors).toEqual([]);
}

describe('the tarball', () => {
  test('has no complaint from publint', async () => {
    expect(await run(folder, tool('publint'), tarball, '--strict')).toContain('All good');
  });

  test('has no script that npm would run on installing it, or warn of', async () => {
    const { scripts } = JSON.parse(await run(folder, 'tar', '-xOzf', tarball, 'package/package.json'));
    expect(Object.keys(scripts).filter((name) => /^(prepare|(pre|post)?install)$/.test(name))).toEqual([]);
  });

  test('has types that resolve in Node and in bundlers', async () => {
    const options = [
      '--profile',
      'esm-only',
      '--no-definitely-typed',
      '--exclude-entrypoints',
      'basewright.wasm',
      'core.wasm',
    ];
    expect(await run(folder, tool('attw'), tarball, ...options)).toContain('basewright/three');
  });

  test('has types that compile with no other package and no skipLibCheck', async () => {
    const project = await install();
    const source = `import { World } from 'basewright';
      import * as core from 'basewright/core';
      import { Authority } from 'basewright/net';
      const small: World = core.World.load(new core.World().save());
      new Authority(new World({ rules: 'survival' }));
      // @ts-expect-error The types are real, and not \`any\`.
      new World().place({ item: 7, position: [0, 0, 0] });`;
    writeFileSync(join(project, 'typed.ts'), source);
    const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
    expect(await run(project, tool('tsc'), 'typed.ts', ...options)).toBe('');
  });

  test('holds the built files, the kits, the docs and the example, and brings a few small dependencies', async () => {
    const modules = join(await install(), 'node_modules');
    expect(readdirSync(join(modules, 'basewright'))).toEqual([
      'LICENSE',
      'README.md',
      'dist',
      'docs',
      'examples',
      'kits',
      'package.json',
    ]);
    expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual([
      'basewright',
      'commander',
      'fast-png',
      'fflate',
      'iobuffer',
      'ws',
    ]);
    const files = readdirSync(join(modules, 'basewright'), { recursive: true, encoding: 'utf8' });
    expect(files.filter((path) => path.endsWith('.wasm')).sort()).toEqual([
      'dist/lib/wasm-core/basewright_bg.wasm',
      'dist/lib/wasm/basewright_bg.wasm',
    ]);
  });
});

describe('an empty project places, saves and loads', () => {
  test('in Node, with no other package present', async () => {
    const project = await install();
    for (const name of ['ws', 'commander', 'fflate', 'fast-png'])
      rmSync(join(project, 'node_modules', name), { recursive: true });
    expect(await run(project, 'node', 'src/node.js')).toBe(SUCCESS);
  });

  test('in Node, from the exported wasm file', async () => {
    const source = `import { readFileSync } from 'node:fs';
      import * as basewright from 'basewright';
      await basewright.init(readFileSync(new URL(import.meta.resolve('basewright/basewright.wasm'))));
      console.log(new basewright.World().size);`;
    expect(await run(await install(), 'node', '--input-type=module', '--eval', source)).toBe('0');
  });

  test('in Node, with basewright/core and without the full wasm', async () => {
    const project = await install();
    rmSync(join(project, 'node_modules/basewright/dist/lib/wasm/basewright_bg.wasm'));
    const source = `import { Catalog, init, World } from 'basewright/core';
      import timber, { cottage } from 'basewright/kits/timber';
      await init();
      const world = new World({ catalog: Catalog.empty().with(timber.items), rules: timber.rules });
      for (const placement of cottage) world.place(placement);
      console.log(World.load(world.save()).size === cottage.length);`;
    expect(await run(project, 'node', '--input-type=module', '--eval', source)).toBe('true');
  });

  test("in a page and a worker on Vite's dev server", async () => {
    await expectPageAndWorkerToWork(await startServer(await install(), tool('vite'), '--host', '127.0.0.1'));
  });

  test('in a page and a worker built by Vite', async () => {
    const project = await install();
    await run(project, tool('vite'), 'build');
    await expectPageAndWorkerToWork(await serveFiles(join(project, 'dist')));
  });

  test('in a page and a worker built by webpack, whose bundle holds only the core', async () => {
    const project = await install();
    const build = promisify<Configuration, Stats | undefined>(webpack);
    const stats = await build({ context: project, mode: 'production', output: { path: join(project, 'dist') } });
    expect(stats?.compilation.errors).toEqual([]);
    // Its advice that any file over 244 KiB is large applies to the wasm.
    expect(stats?.compilation.warnings.filter(({ name }) => !/SizeLimit|NoAsyncChunks/.test(name))).toEqual([]);

    const read = [...(stats?.compilation.fileDependencies ?? [])].filter((path) => /node_modules.*\.js$/.test(path));
    expect(read).not.toEqual([]);
    expect(read.filter((path) => !/node_modules.(basewright.dist.lib|fflate|fast-png|iobuffer)/.test(path))).toEqual(
      [],
    );
    await expectPageAndWorkerToWork(`${await serveFiles(project)}webpack.html`);
  });

  test('in a page and a worker with no bundler', async () => {
    await expectPageAndWorkerToWork(`${await serveFiles(await install())}plain.html`);
  });
});

describe('the installed command line', () => {
  async function expectPlanner(url: string): Promise<void> {
    const { page, errors } = await open(url);
    await page.locator('canvas').first().waitFor();
    expect(await page.title()).toContain('Basewright');
    expect(errors).toEqual([]);
  }

  test('`npx basewright planner` serves the planner', async () => {
    await expectPlanner(await startServer(await install(), 'npx', '--no', 'basewright', 'planner', '--port', '0'));
  });

  test('`npx basewright serve` makes a world and serves the planner for it', async () => {
    const project = await install();
    await expectPlanner(await startServer(project, 'npx', '--no', 'basewright', 'serve', 'our.bwld', '--port', '0'));
    expect(existsSync(join(project, 'our.bwld'))).toBe(true);
  });
});

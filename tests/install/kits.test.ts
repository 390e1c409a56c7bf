import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import webpack, { type Configuration, type Stats } from 'webpack';
import { projectPath } from '../support/paths.js';
import { createProject, pack, run, tool } from './project.js';

const folder = mkdtempSync(join(tmpdir(), 'basewright-kits-'));
let tarball: string;

beforeAll(async () => {
  tarball = await pack(folder);
});

afterAll(() => rmSync(folder, { recursive: true }));

const install = (): Promise<string> => createProject('tests/install/timber', tarball);

test('Timber is imported with no attribute in Node, and by Vite and webpack', async () => {
  const project = await install();
  await run(project, tool('vite'), 'build', '--outDir', 'vite', '--config', 'bundle.config.js');
  const build = promisify<Configuration, Stats | undefined>(webpack);
  const stats = await build({ context: project, entry: './name.js', mode: 'none', output: { path: project } });
  expect(stats?.compilation.errors).toEqual([]);
  for (const script of ['name.js', 'vite/name.js', 'main.js']) {
    expect(await run(project, 'node', script), script).toBe('Timber stone_foundation');
  }
});

test('the raw files are exported, and the command checks a kit without three', async () => {
  const project = await install();
  const source = `for (const file of ['timber', 'timber/cottage', 'kit.schema']) require('basewright/kits/' + file + '.json');
    console.log(require.resolve('basewright/kits/timber.json'))`;
  copyFileSync(await run(project, 'node', '--input-type=commonjs', '--eval', source), join(project, 'kit.json'));
  expect(await run(project, 'npx', '--no', 'basewright', 'kit', 'kit.json')).toMatch(/^Timber: \d+ items, 0 warnings$/);
});

test('the types work under exactOptionalPropertyTypes, with only @types/three and @types/node added', async () => {
  const project = await install();
  mkdirSync(join(project, 'node_modules/@types'));
  for (const name of ['@types/three', '@types/node']) {
    symlinkSync(projectPath('node_modules', name), join(project, 'node_modules', name), 'junction');
  }
  const compilerOptions = { strict: true, exactOptionalPropertyTypes: true, module: 'nodenext', types: ['node'] };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['exact.ts'] }));
  expect(await run(project, tool('tsc'), '--noEmit')).toBe('');
});

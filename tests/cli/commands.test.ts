import { spawn as start } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { init, readGameSave, World, writeGameSave } from 'basewright';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { decode } from '../formats/save-files.js';
import { areSame, spawn } from '../formats/support.js';
import { projectPath } from '../support/paths.js';
import { COMMAND, Folder } from './run.js';

beforeAll(() => init());

const LEVEL = 'server/Level/PEI';

/** Player 1 has ten floors and a roof in the sky. Player 2 has a locker on the first floor. */
function level(): { structures: Uint8Array; barricades: Uint8Array } {
  const world = new World();
  const owner = { type: 'player', id: '76561197960265729' } as const;
  for (let x = 3; x < 60; x += 6) spawn(world, { item: 'floor_maple', position: [x, 1, 3], owner });
  spawn(world, { item: 'roof_maple', position: [300, 90, 3], owner });
  spawn(world, { item: 'locker', position: [3, 2.25, 3], owner: { type: 'player', id: '76561197960265730' } });
  const { structures = new Uint8Array(), barricades = new Uint8Array() } = writeGameSave(world, { now: 1_700_000_000 });
  return { structures, barricades };
}

function server(files: Record<string, Uint8Array | string> = {}): Folder {
  const { structures, barricades } = level();
  return new Folder({ [`${LEVEL}/structures.DAT`]: structures, [`${LEVEL}/Barricades.dat`]: barricades, ...files });
}

const cutShort = (): Uint8Array => level().structures.subarray(0, 9 + 2 * (32 * 64 + 33) + 68 * 4 + 30);

describe('every command', () => {
  test('has help, a version and conventional exit codes', () => {
    const folder = server();
    const { version } = JSON.parse(readFileSync(projectPath('package.json'), 'utf8'));
    expect(folder.run('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
    expect(folder.run('prune --help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--inactive <days>'),
    });
    expect(folder.run('inspect server --tpo 3')).toMatchObject({ status: 2, stdout: '' });
    expect(folder.run('inspect nowhere')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('nowhere: there is no such'),
    });
    expect(folder.json('inspect nowhere')).toMatchObject({ error: { code: 'ENOENT' } });
  });

  test('prints text from a file as text', () => {
    const world = new World();
    spawn(world, { item: 'floor_maple', position: [0, 0, 0], owner: { type: 'npc', id: '\x1b[2J' } });
    expect(new Folder({ 'a.bwld': world.save() }).run('inspect a.bwld').stdout).toContain('npc \\u001b[2J');
  });
});

describe('inspect', () => {
  test('finds the save in a server folder, and takes --items and --config', () => {
    const folder = server({ 'mod/Hut.dat': 'Construct Wall\nID 50001\nHealth 5', 'rules.txt': 'Structures\n{\n}' });
    expect(folder.json('inspect server --items mod --config rules.txt')).toMatchObject({
      modItems: 1,
      config: 'rules.txt',
      report: { structures: { version: 9, count: 11 }, barricades: { version: 19, count: 1 } },
      summary: {
        floating: 1,
        items: [{ item: 'floor_maple', count: 10 }, {}, {}],
        owners: [{ count: 11 }, { count: 1 }],
      },
    });
  });

  test('reports damage, with what can still be read', () => {
    const { status, stdout } = server({ [`${LEVEL}/structures.DAT`]: cutShort() }).run('inspect server');
    expect(status).toBe(1);
    expect(stdout).toMatch(/Structures +4 +version 9[\s\S]*damaged at byte offset \d+, in region \(32, 32\)/);
  });

  test('asks which map, where there are several', () => {
    const folder = server({ 'server/Level/Yukon/Structures.dat': level().structures });
    expect(folder.run('inspect server')).toMatchObject({ status: 2, stderr: expect.stringContaining('--level') });
    expect(folder.json('inspect server --level yukon')).toMatchObject({ summary: { barricades: 0 } });
  });
});

describe('convert', () => {
  test.each(['a.bwld', 'a.json'])('gives the same save back through %s', (between) => {
    const folder = server();
    expect([folder.run(`convert server ${between}`).status, folder.run(`convert ${between} out`).status]).toEqual([
      0, 0,
    ]);
    expect(areSame(folder.read('out/Structures.dat'), level().structures)).toBe(true);
    expect(areSame(folder.read('out/Barricades.dat'), level().barricades)).toBe(true);
  });

  test('lists what the target cannot hold, drops it only when told to, and removes emptied regions', () => {
    const folder = server();
    expect(folder.run('convert server out --to regions')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/1 piece .*locker.*--drop-pieces/),
    });
    expect(folder.list()).toEqual(['server']);
    folder.run('convert server out --to regions --drop-pieces');
    expect(folder.list('out')).toEqual(['Structures.counter', 'Structures_32_32.dat', 'Structures_34_32.dat']);
    folder.run('prune out --floating --write');
    expect(folder.list('out')).toEqual([
      'Structures.counter',
      'Structures_32_32.dat',
      expect.stringMatching(/^Structures_34_32.dat.*bak$/),
    ]);
  });

  test('does not put a planned base in the place of a save', () => {
    const plan = new World();
    spawn(plan, { item: 'floor_maple', position: [0, 0, 0] });
    const folder = server({ 'plan.bwld': plan.save() });
    expect(folder.run(`convert plan.bwld ${LEVEL}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--force'),
    });
    expect(folder.list(LEVEL)).toEqual(['Barricades.dat', 'structures.DAT']);
  });

  test('writes both files or neither', () => {
    const folder = server({ 'out/Barricades.dat/in-the-way': '' });
    expect(folder.run('convert server out').status).toBe(1);
    expect(folder.list('out')).toEqual(['Barricades.dat']);
  });
});

describe('prune', () => {
  const owner = '--owner 76561197960265729';

  test('only reports, and needs a filter', () => {
    const folder = server();
    expect(folder.run(`prune server ${owner}`).stdout).toMatch(
      /Would remove 11 of 12[\s\S]*without a host: 1 barricade\n +locker/,
    );
    expect(folder.run('prune server --write').status).toBe(2);
    expect(folder.list(LEVEL)).toEqual(['Barricades.dat', 'structures.DAT']);
  });

  test("removes one owner with a backup, and leaves somebody else's locker", () => {
    const folder = server();
    expect(folder.json(`prune server ${owner} --write`)).toMatchObject({ matched: 11, unhosted: [12] });
    const [, , backup, ...others] = folder.list(LEVEL);
    expect([areSame(folder.read(`${LEVEL}/${backup}`), level().structures), others]).toEqual([true, []]);
    expect(decode('structures', folder.read(`${LEVEL}/structures.DAT`)).rows).toEqual([]);
    expect(areSame(folder.read(`${LEVEL}/Barricades.dat`), level().barricades)).toBe(true);
  });

  test('takes an area with negative numbers, and writes elsewhere', () => {
    const folder = server();
    expect(folder.json('prune server --area -5,-5,10,10 --item floor_maple --out out')).toMatchObject({ ids: [1, 2] });
    expect(readGameSave({ structures: folder.read('out/Structures.dat') }).world.size).toBe(9);
  });

  test('refuses a damaged save, and points to repair', () => {
    const folder = server({ [`${LEVEL}/structures.DAT`]: cutShort() });
    expect(folder.run('prune server --floating --write')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('basewright repair'),
    });
  });
});

describe('repair', () => {
  test('says what was lost, and keeps the damaged file', () => {
    const folder = server({ [`${LEVEL}/structures.DAT`]: cutShort() });
    expect(folder.run('repair server')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/recovered 4 pieces[\s\S]*is lost/),
    });
    expect(folder.run('repair server --write').status).toBe(0);
    expect(areSame(folder.read(`${LEVEL}/${folder.list(LEVEL)[2]}`), cutShort())).toBe(true);
    expect(folder.run('repair server')).toMatchObject({ status: 0, stdout: 'No damage found in 5 pieces.\n' });
  });

  test.each(['Structures.dat~', 'Structures-backup.dat'])('fills the gap from %s', (backup) => {
    const folder = server({ [`${LEVEL}/structures.DAT`]: cutShort(), [`${LEVEL}/${backup}`]: level().structures });
    expect(folder.run(`repair ${LEVEL}/structures.DAT --use-backup --write`).stdout).toContain(
      '7 more pieces from the backup',
    );
    expect(areSame(folder.read(`${LEVEL}/structures.DAT`), level().structures)).toBe(true);
  });
});

test.skipIf(!existsSync(projectPath('dist/planner/index.html')))(
  'planner serves the page on loopback, with the input',
  async () => {
    const child = start(process.execPath, [COMMAND, 'planner', 'server', '--port', '0', '--json'], {
      cwd: server().path,
    });
    onTestFinished(() => void child.kill());
    const url = new URL(JSON.parse(String(await once(child.stdout, 'data'))).url);
    expect(url.hostname).toBe('127.0.0.1');
    expect(await (await fetch(url)).text()).toContain('<script');
    const blob = await (await fetch(new URL(url.searchParams.get('open') ?? '', url))).arrayBuffer();
    expect(World.load(new Uint8Array(blob)).size).toBe(12);
    expect((await fetch(new URL('/package.json', url))).status).toBe(404);
  },
);

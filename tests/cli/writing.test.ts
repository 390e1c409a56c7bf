import { spawnSync, spawn as start } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { init, World, writeGameSave } from 'basewright';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { spawn } from '../formats/support.js';
import { floor, start as startServer } from '../server/support.js';
import { COMMAND, Folder } from './run.js';

await init();

function runWithFault(folder: Folder, line: string, fault: object) {
  const preload = new URL('faults.mjs', import.meta.url).href;
  const env = { ...process.env, FAULT: JSON.stringify(fault) };
  const options = { cwd: folder.path, env, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, ['--import', preload, COMMAND, ...line.split(' ')], options);
}

const holding = (structures: number, barricades = 0): object => ({ summary: { structures, barricades } });
const backupIn = (folder: Folder): Uint8Array => folder.read(folder.list().find((name) => name.endsWith('.bak')) ?? '');

/** A server on `our.bwld`, whose three floors are only in the journal. */
async function running() {
  const folder = new Folder({ 'other.bwld': new World({ seed: 5 }).save() });
  const server = await startServer({ world: join(folder.path, 'our.bwld') });
  for (const number of [0, 1, 2]) server.world.place(floor(number));
  return { folder, server };
}

/** Those files, as a crash leaves them. */
async function crashed(): Promise<Folder> {
  const { folder } = await running();
  const names = ['our.bwld', 'our.bwld.journal', 'other.bwld'];
  return new Folder(Object.fromEntries(names.map((name) => [name, folder.read(name)])));
}

describe('a world with a journal', () => {
  const PRUNE = 'prune our.bwld --area 0,0,2 --write';

  test('is read whole while its server runs, also through a link', async () => {
    const { folder, server } = await running();
    symlinkSync('our.bwld', join(folder.path, 'link.bwld'));
    expect(folder.json('inspect link.bwld')).toMatchObject(holding(3));
    expect(folder.json('inspect . --level our.bwld')).toMatchObject(holding(3));
    folder.run('convert our.bwld copy.bwld');
    expect(World.load(folder.read('copy.bwld')).digest()).toBe(server.world.digest());
  });

  test('is read whole from a zip', async () => {
    const folder = await crashed();
    const files = { 'a/our.bwld': folder.read('our.bwld'), 'a/our.bwld.journal': folder.read('our.bwld.journal') };
    folder.write('backup.zip', zipSync(files));
    expect(folder.json('inspect backup.zip')).toMatchObject(holding(3));
  });

  test.each([PRUNE, 'convert other.bwld our.bwld', 'prune other.bwld --floating --out our.bwld'])(
    'is not written under its server by: %s',
    async (line) => {
      const { folder } = await running();
      const files = () => folder.list().map((name) => [name, folder.read(name)]);
      const before = files();
      expect(folder.json(line)).toMatchObject({ error: { code: 'locked' } });
      expect(files()).toEqual(before);
    },
  );

  test.each([
    [PRUNE, 2],
    ['convert our.bwld our.bwld', 3],
    ['convert other.bwld our.bwld', 0],
  ])('loses its journal to "%s", whose backup has all the changes', async (line, left) => {
    const folder = await crashed();
    expect(folder.run(line).status).toBe(0);
    expect(folder.list()).toEqual(['other.bwld', 'our.bwld', expect.stringMatching(/^our\.bwld\..*\.bak$/)]);
    expect([World.load(folder.read('our.bwld')).size, World.load(backupIn(folder)).size]).toEqual([left, 3]);
  });

  test.each([
    ['before', 3],
    ['after', 2],
  ])('still serves when a write is killed %s its rename', async (moment, left) => {
    const folder = await crashed();
    const fault = { file: 'our.bwld$', signal: 'SIGKILL', after: moment === 'after' };
    expect(runWithFault(folder, PRUNE, fault).signal).toBe('SIGKILL');
    expect(folder.json('inspect our.bwld')).toMatchObject(holding(left));
    expect((await startServer({ world: join(folder.path, 'our.bwld') })).world.size).toBe(left);
  });

  test('is neither read nor replaced when the journal is another world’s', async () => {
    const folder = await crashed();
    folder.write('our.bwld', new World({ seed: 6 }).save());
    for (const line of ['inspect our.bwld', 'convert other.bwld our.bwld']) {
      expect(folder.run(line)).toMatchObject({ status: 1, stderr: expect.stringContaining('changes to another') });
    }
    expect(folder.list()).toEqual(['other.bwld', 'our.bwld', 'our.bwld.journal']);
  });
});

test.each(['out.bwld', 'out.json'])('convert keeps the %s that it replaces', (output) => {
  const folder = new Folder({ 'in.bwld': new World().save(), [output]: 'precious' });
  expect(folder.run(`convert in.bwld ${output}`).status).toBe(0);
  expect(new TextDecoder().decode(backupIn(folder))).toBe('precious');
});

describe('a save of two files', () => {
  const PRUNE = 'prune . --area 3,3,2 --write';
  const BETWEEN = 'Barricades.dat$';

  /** Two floors with a locker on each. */
  function level(): Folder {
    const world = new World();
    for (const x of [3, 33]) {
      spawn(world, { item: 'floor_maple', position: [x, 1, 3] });
      spawn(world, { item: 'locker', position: [x, 2.25, 3] });
    }
    const { structures = '', barricades = '' } = writeGameSave(world, { now: 1_700_000_000 });
    return new Folder({ 'Structures.dat': structures, 'Barricades.dat': barricades });
  }
  const besideBackups = (folder: Folder): string[] => folder.list().filter((name) => !name.endsWith('.bak'));

  test.each([
    { file: BETWEEN, signal: 'SIGINT' },
    { file: BETWEEN, signal: 'SIGTERM' },
    ...['EPERM', 'EBUSY', 'EACCES'].map((code) => ({ file: BETWEEN, code, times: 3 })),
    { folderSync: 'EINVAL' },
  ])('is written whole in spite of %j', (fault) => {
    const folder = level();
    expect(runWithFault(folder, PRUNE, fault).stdout).toContain('Removed 2 of 4');
    expect(besideBackups(folder)).toEqual(['Barricades.dat', 'Structures.dat']);
    expect(folder.json('inspect .')).toMatchObject(holding(1, 1));
  });

  test('stays as it was when the second rename fails', () => {
    const folder = level();
    expect(runWithFault(folder, PRUNE, { file: BETWEEN, code: 'EIO', times: 1 }).status).toBe(1);
    expect(folder.list()).toEqual(['Barricades.dat', 'Structures.dat']);
    expect(folder.json('inspect .')).toMatchObject(holding(2, 2));
  });

  test('is finished by the next command after SIGKILL', () => {
    const folder = level();
    runWithFault(folder, PRUNE, { file: BETWEEN, signal: 'SIGKILL' });
    const { stdout, stderr } = folder.run('inspect . --json');
    expect([JSON.parse(stdout), stderr]).toMatchObject([holding(1, 1), expect.stringContaining('was cut short')]);
    expect(besideBackups(folder)).toEqual(['Barricades.dat', 'Structures.dat']);
  });

  test('is left alone, with a message, if the game has saved since the kill', () => {
    const folder = level();
    runWithFault(folder, PRUNE, { file: BETWEEN, signal: 'SIGKILL' });
    folder.write('Barricades.dat', 'newer');
    expect(folder.run('inspect .')).toMatchObject({ status: 1, stderr: expect.stringContaining('cannot be finished') });
    expect(new TextDecoder().decode(folder.read('Barricades.dat'))).toBe('newer');
  });

  test.each([
    ['inspect . --json', 0],
    ['inspect nowhere --json', 1],
    ['repair Structures.dat', 1],
    ['prune . --json', 2],
  ])('"%s" exits with %i into closed pipes', async (line, code) => {
    const folder = level();
    if (line.startsWith('repair')) folder.write('Structures.dat', folder.read('Structures.dat').subarray(0, 4200));
    const child = start(process.execPath, [COMMAND, ...line.split(' ')], { cwd: folder.path });
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, 'exit')).toEqual([code, null]);
  });
});

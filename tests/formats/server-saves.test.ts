import {
  findWorlds,
  forecastDecay,
  init,
  isRelevantFile,
  openFiles,
  type PruneFilter,
  readGameSave,
  selectForPruning,
  writeGameSave,
} from 'basewright';
import { beforeAll, describe, expect, test } from 'vitest';
import { ARRIVALS, inputFiles, messagesOf, openInput, renamed } from './folders.js';
import { decode, fileOf, rowOf, SAVED_AT } from './save-files.js';
import { PLAYER, spawn } from './support.js';

beforeAll(() => init());

describe.each(ARRIVALS)('a server folder, %s', (_, arrive) => {
  test('opens although the server is named like a plugin’s folder', async () => {
    expect((await openInput('server-named-rocket', arrive)).world.size).toBe(3);
  });

  test('says that a save is missing, and takes its backup only when asked', async () => {
    const plain = await openInput('save-missing-backup-present', arrive, { recover: true });
    expect([plain.world.size, plain.hasBackup]).toEqual([3, true]);
    expect(messagesOf(plain.report)).toEqual([expect.stringContaining('Barricades.dat is missing, but has a backup')]);
    const restored = await openInput('save-missing-backup-present', arrive, { recover: true, useBackup: true });
    expect([restored.world.size, restored.missing]).toMatchObject([5, [{ name: 'Barricades.dat', restored: true }]]);
  });
});

test.each(['Rocket', 'OpenMod', 'logs', 'Players'])(
  'a server named %s is found, but not its plugins’ saves',
  (name) => {
    const own = ['Level/PEI/Structures.dat', 'Config.txt', 'Bundles/Rocket/Rocket.dat', 'Level/Logs/Structures.dat'];
    const clutter = ['Rocket/Plugins/Undo/Level/PEI/Structures.dat', 'Players/1_0/PEI/Player/Player.dat'];
    const paths = [...own, ...clutter].map((path) => `Servers/${name}/${path}`);
    expect(paths.filter(isRelevantFile)).toEqual(paths.slice(0, own.length));
    const worlds = findWorlds([paths[0], `Servers/${name}/OpenMod/Level/PEI/Structures.dat`]);
    expect(worlds.map((world) => world.name)).toEqual([`Servers/${name}/Level/PEI`]);
  },
);

test('the older kind of backup is offered too', () => {
  const files = renamed(inputFiles('save-missing-backup-present'), (path) => path.replace('.dat~', '-backup.dat'));
  expect(openFiles(files).missing).toEqual([
    { name: 'Barricades.dat', backup: 'Barricades-backup.dat', restored: false },
  ]);
});

test.each<[PruneFilter, number]>([
  [{ owners: ['1'] }, 2],
  [{ groups: ['7'] }, 1],
  [{ items: ['locker'], inactiveDays: 1 }, 1],
  [{ owners: ['3'] }, 0],
  [{ owners: ['1'], area: { circle: { center: [0, 0], radius: 99 } } }, 0],
])('pruning %j says that %i barricades on vehicles stay', (filter, count) => {
  for (const version of [8, 16, 19]) {
    const rows = [{ owner: 1n }, { owner: 1n, group: 7n }, { owner: 2n, active: 5 }];
    const vehicles = [{ rows: rows.map((fields) => rowOf('barricades', version, 'locker', fields)) }];
    const { world } = readGameSave({ barricades: fileOf('barricades', version, [], { vehicles }) });
    const notes = messagesOf(selectForPruning(world, filter)).filter((message) => message.includes('vehicles'));
    expect(notes.map((note) => Number.parseInt(note, 10))).toEqual(count > 0 ? [count] : []);
  }
});

test('decay is measured from the save’s date, with or without an owner', () => {
  const ages = [
    { active: SAVED_AT - 604_799 },
    { active: SAVED_AT - 604_800 },
    { active: 1, owner: 0n },
    { active: 2 ** 32 - 1 },
  ];
  const rows = [
    ...ages.map((fields) => rowOf('barricades', 19, 'locker', fields)),
    rowOf('barricades', 19, 'carepackage'),
  ];
  const { world } = readGameSave({ barricades: fileOf('barricades', 19, rows) });
  expect(forecastDecay(world)).toEqual({
    expired: 2,
    unsaveable: 1,
    structuresRenewedAfter: null,
    barricadesRenewedAfter: SAVED_AT + 302_400,
  });
  const id = spawn(world, { item: 'carepackage', position: [0, 0, 0], owner: PLAYER });
  expect(writeGameSave(world).problems).toMatchObject([
    { message: expect.stringContaining('never saves'), pieces: [id] },
  ]);
});

test('before version 5, a new lock’s state has the only copy of its owner', () => {
  const { world } = readGameSave({ barricades: fileOf('barricades', 4, []) });
  spawn(world, { item: 'locker', position: [0, 0, 0], owner: { type: 'player', id: '9' } });
  expect(decode('barricades', writeGameSave(world, { lossy: true }).barricades).rows[0].state?.[0]).toBe(9);
});

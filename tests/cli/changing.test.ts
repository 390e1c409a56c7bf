import { init } from 'basewright';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { decode, fileOf, SAVED_AT } from '../formats/save-files.js';
import { ADA, BOB, barricade, CAT, CLAN, type Parts, saveOf, stored } from '../formats/states.js';
import { areSame } from '../formats/support.js';
import { island, LEVEL, levelFiles, parts } from './island.js';
import type { Folder } from './run.js';

beforeAll(() => init());

/** Whether a level's files are, byte for byte, those of these records. */
function holds(folder: Folder, expected: Parts, level = LEVEL): boolean[] {
  const { structures, barricades } = saveOf(expected);
  return [
    areSame(folder.read(`${level}/Structures.dat`), structures),
    areSame(folder.read(`${level}/Barricades.dat`), barricades),
  ];
}

const backupsIn = (folder: Folder): string[] => folder.list(LEVEL).filter((name) => name.endsWith('.bak'));

/** Ada has lost a floor and the health of another, and her locker has been looted. */
function raided(): Parts {
  const save = parts();
  save.structures.splice(2, 1);
  save.structures[1].health = 7;
  save.barricades[0].state = stored(ADA, [13], 19, CLAN);
  return save;
}

test('without --write or --out, nothing changes', () => {
  const folder = island();
  const lines = [
    'prune server --smaller-than 9',
    `set-owner server --from ${ADA} --to ${CAT}`,
    'copy-base server server --base 1 --offset 0,0,60',
  ];
  for (const line of lines) expect(folder.run(line).stdout).toMatch(/^Would [\s\S]*Nothing was changed/);
  expect([holds(folder, parts()), backupsIn(folder)]).toEqual([[true, true], []]);
});

describe('prune', () => {
  test('removes idle bases and what is on vehicles, and its backups are one input to diff', () => {
    const folder = island();
    expect(folder.json('prune server --bases --inactive 30 --write')).toMatchObject({
      matched: 1,
      bases: [2],
      onVehicles: [{ vehicle: 9 }],
    });
    const { structures, barricades } = parts();
    expect(holds(folder, { structures: structures.slice(0, 3), barricades, vehicles: [{ id: 9, rows: [] }] })).toEqual([
      true,
      true,
    ]);
    expect(folder.json(`diff ${LEVEL}/${backupsIn(folder)[0]} server`)).toMatchObject({
      total: { built: 0, destroyed: 2, itemsLost: 1 },
      problems: [],
    });
  });

  test('spares those of a file, and only warns of the absent', () => {
    const folder = island({ 'keep.txt': `# Friends\r\nnight owls\r\n${CAT}\r\n` });
    expect(folder.json('prune server --smaller-than 9 --keep-file keep.txt')).toMatchObject({
      bases: [2],
      kept: [1],
      absent: [`${CAT}`],
    });
    expect(folder.run('prune server --smaller-than 9 --keep-file server').stderr).toContain('server: it is a folder');
  });

  test('names an id that has nothing, and refuses if it was to be kept', () => {
    const folder = island();
    expect(folder.run(`prune server --owner ${CAT} --owner ${BOB}`).stdout).toMatch(
      new RegExp(`Take care\n  - The owner ${CAT} has nothing in this world\n\n`),
    );
    expect(folder.run(`prune server --smaller-than 9 --keep ${CAT} --write`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${CAT}`),
    });
    expect(holds(folder, parts())).toEqual([true, true]);
  });
});

describe('set-owner', () => {
  test('changes the records and locks of one player, also on a vehicle, and no other byte', () => {
    const folder = island();
    expect(folder.json(`set-owner server --from ${BOB} --to ${CAT} --group 'night owls' --write`)).toMatchObject({
      ids: [4],
      onVehicles: 1,
      locks: 1,
    });
    const expected = parts();
    Object.assign(expected.structures[3], { owner: CAT, group: CLAN });
    Object.assign(expected.vehicles[0].rows[0], { owner: CAT, group: CLAN, state: stored(CAT, [4], 19, CLAN) });
    expect([holds(folder, expected), backupsIn(folder).length]).toEqual([[true, true], 2]);
  });

  test('takes "none" for a group, and names a wrong one', () => {
    const folder = island();
    folder.run(`set-owner server --from ${ADA} --to ${BOB} --group none --out out`);
    expect(decode('barricades', folder.read('out/Barricades.dat')).rows[0]).toMatchObject({
      owner: BOB,
      group: 0n,
      state: stored(BOB, [4, 13, 4]),
    });
    expect(folder.run(`set-owner server --from ${ADA} --to ${BOB} --group Larks`).stderr).toContain(
      'No group is called "Larks"',
    );
  });
});

test('diff counts by base and owner, also from a zip with one map of two', () => {
  const zip = zipSync(levelFiles('saved') as Record<string, Uint8Array>);
  const folder = island({ ...levelFiles(LEVEL, raided()), ...levelFiles('server/Level/Yukon', {}), 'old.zip': zip });
  expect(folder.run('diff old.zip server --level PEI').stdout).toMatch(
    new RegExp(`0 built, 1 destroyed, 1 damaged, 1 looted, 2 items lost[^]* 1 +1 +${ADA} [^]*looted +2 × item 4`),
  );
  expect(folder.run('diff server old.zip').stderr).toContain('Give --from-level');
});

describe('copy-base', () => {
  test("restores a raided base from the game's backups", () => {
    const folder = island({ ...levelFiles(LEVEL, raided()), ...levelFiles(LEVEL, parts(), '.dat~') });
    expect(folder.json(`copy-base ${LEVEL}/Structures.dat~ server --base 1 --overwrite --write`)).toMatchObject({
      added: [expect.any(Number)],
      overwritten: [2, 4],
      existing: [1, 5],
    });
    const { structures, ...rest } = parts();
    const rows = [structures[0], structures[1], structures[3], { ...structures[2], instance: 21, active: SAVED_AT }];
    expect(areSame(folder.read(`${LEVEL}/Structures.dat`), fileOf('structures', 9, rows, { counter: 21 }))).toBe(true);
    expect(holds(folder, rest)[1]).toBe(true);
  });

  test("doesn't count what the target cannot hold as copied", () => {
    const crate = (x: number) => barricade('locker', ADA, [x, 1, 200], stored(ADA, [], 16), 16);
    const folder = island({
      'old/Barricades.dat': fileOf('barricades', 16, [crate(1), { ...crate(4), asset: 50000 }]),
    });
    expect(folder.run('copy-base old server --base 1').stdout).toMatch(/New pieces +1 +of 2[\s\S]*with --items/);
  });

  test('moves and turns into an older version, and says beforehand what that cannot hold', () => {
    const folder = island({
      'old/Structures.dat': fileOf('structures', 7, []),
      'old/Barricades.dat': fileOf('barricades', 16, []),
    });
    const line = 'copy-base server old --base 1 --offset -100,0,-50 --turn';
    expect(folder.run(`${line} 45`).stdout).toMatch(/old cannot hold[^\n]*\n {2}- .*\(--lossy\)/);
    expect(folder.run(`${line} 45 --write`)).toMatchObject({ status: 1, stderr: expect.stringContaining('--lossy') });
    expect(folder.run(`${line} -90 --write`).status).toBe(0);
    const { version, rows } = decode('structures', folder.read('old/Structures.dat'));
    expect([version, rows.map(({ position, yaw }) => [...position.map(Math.round), yaw])]).toEqual([
      7,
      [-53, -47, -41].map((z) => [-91, 1, z, 270]),
    ]);
    expect(decode('barricades', folder.read('old/Barricades.dat')).rows[0].state).toEqual(
      stored(ADA, [4, 13, 4], 16, CLAN),
    );
  });
});

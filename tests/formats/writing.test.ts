import {
  Catalog,
  exportLosses,
  init,
  readGameSave,
  readRegionFiles,
  World,
  writeGameSave,
  writeRegionFiles,
} from 'basewright';
import { beforeAll, describe, expect, test } from 'vitest';
import { decode, fileOf, rowOf } from './save-files.js';
import { areSame, errorOf, PLAYER, spawn } from './support.js';

beforeAll(() => init());

const NOW = 1_700_000_000;
const partyBytes = (owner: bigint, group: bigint): number[] => [
  ...new Uint8Array(new BigUint64Array([owner, group]).buffer),
];
const emptySave = (version: number): World => readGameSave({ structures: fileOf('structures', version, []) }).world;

describe('a base planned from scratch', () => {
  test('is written in the latest versions, upright and active now', () => {
    const world = new World();
    spawn(world, { item: 'floor_maple', position: [-200, 0, 5], yaw: -Math.PI / 2, owner: PLAYER, group: '8' });
    spawn(world, { item: 'door_maple', position: [0, 0, 0], yaw: Math.PI });
    const { structures, barricades, problems } = writeGameSave(world, { now: NOW });
    const [floors, doors] = [decode('structures', structures), decode('barricades', barricades)];
    expect([floors.version, floors.savedAt, floors.counter, doors.version, doors.counter]).toEqual([9, NOW, 1, 19, 1]);
    expect(floors.lists[30 * 64 + 32]).toMatchObject([
      { instance: 1, pitch: 270, yaw: 270, roll: 0, group: 8n, active: NOW },
    ]);
    expect(doors.rows).toMatchObject([{ pitch: 0, yaw: 180, roll: 0, owner: 0n, active: 0xffffffff, build: 2 }]);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Structures.dat .*built-in pieces/),
      expect.stringMatching(/^Barricades.dat .*built-in pieces/),
      expect.stringMatching(/^1 barricade with no owner/),
    ]);
  });

  test('has no file for a kind of piece that it lacks', () => {
    const world = new World();
    spawn(world, { item: 'floor_maple', position: [0, 0, 0] });
    expect(Object.keys(writeGameSave(world))).toEqual(['structures', 'problems']);
  });

  test('gives each build the state that it has when a player places it', () => {
    const plain = {
      1: 'barrel_rain',
      2: 'oil tank',
      8: 'bed',
    };
    const owned = {
      17: 'door gate shutter hatch sign sign_wall note storage storage_wall sentry sentry_freeform',
      20: 'library',
      73: 'mannequin',
    };
    const states = new Map([
      ['farm', [...new Uint8Array(new Uint32Array([NOW]).buffer)]],
      ...'torch campfire oven spot safezone oxygenator cage'
        .split(' ')
        .map((build): [string, number[]] => [build, [1]]),
      ['generator', [1, 0, 0]],
      ['stereo', [...new Uint8Array(16), 100]],
      ['spike', []],
      ['claim', []],
    ]);
    for (const [table, prefix] of [
      [plain, []],
      [owned, partyBytes(BigInt(PLAYER.id), 8n)],
    ] as const) {
      for (const [size, builds] of Object.entries(table)) {
        for (const build of builds.split(' '))
          states.set(
            build,
            Array.from({ length: Number(size) }, (_, index) => prefix[index] ?? 0),
          );
      }
    }
    const items = [...states.keys()].map((build) => ({ key: build, build, health: 1, guid: '1'.repeat(32) }));
    const world = new World({ catalog: Catalog.empty().with(items) });
    for (const { key } of items) spawn(world, { item: key, position: [1, 0, 1], owner: PLAYER, group: '8' });
    expect(decode('barricades', writeGameSave(world, { now: NOW }).barricades).rows.map(({ state }) => state)).toEqual([
      ...states.values(),
    ]);
  });
});

describe('an imported save', () => {
  test('keeps a lock in step with a new owner', () => {
    const door = rowOf('barricades', 19, 'door_maple', { state: [...partyBytes(1n, 2n), 1] });
    const { world } = readGameSave({ barricades: fileOf('barricades', 19, [door]) });
    world.setOwner(1, { type: 'player', id: '33' }, '44');
    expect(decode('barricades', writeGameSave(world).barricades).rows).toMatchObject([
      { owner: 33n, group: 44n, state: [...partyBytes(33n, 44n), 1] },
    ]);
  });

  test('gives back repeated ids, stray pieces, odd build bytes and items whose mod is gone', () => {
    const odd = [
      {},
      { position: [900, 0, 0] as const },
      { position: [9000, 0, 0] as const },
      { build: 77 },
      { asset: 'ab'.repeat(16), health: 0 },
    ];
    const barricades = fileOf(
      'barricades',
      19,
      odd.map((fields) => rowOf('barricades', 19, 'sandbag', fields)),
    );
    const { world, report } = readGameSave({ barricades });
    expect(world.get(5)).toMatchObject({ item: `unknown:${'ab'.repeat(16)}`, maxHealth: null });
    expect(world.model(world.get(5)?.item ?? '', 'barricade').known).toBe(false);
    expect(report.problems.map(({ pieces }) => pieces)).toEqual([[5], [4], [2, 3, 4, 5], [2, 3]]);
    expect(areSame(writeGameSave(World.load(world.save())).barricades, barricades)).toBe(true);
  });

  test('lists a moved piece in its new region', () => {
    const { world } = readGameSave({ structures: fileOf('structures', 9, [rowOf('structures', 9, 'floor_pine')]) });
    world.setTransform(1, { position: [-10, 20, 30] });
    expect(decode('structures', writeGameSave(world).structures).lists[31 * 64 + 32]).toMatchObject([
      { instance: 5, yaw: 46 },
    ]);
  });

  test.each([
    [7, [1, 2, 3, 9, 0, 1, 100, 1, 42, 5, 6], [1, 2, 3, 0, 9, 0, 1, 100, 1, 42, 5, 6]],
    [8, [0, 5, 6, 7], [0, 5, 6, 7]],
    [12, [0, 5, 6, 7], [0, 5, 6, 0, 0, 7]],
    [12, [1, 2, 3, 1, 9, 0, 1, 100, 0], [1, 2, 3, 1, 9, 0, 1, 100, 0]],
    [13, [0, 5, 6, 7], [0, 5, 6, 7]],
  ])('upgrades the storage of version %i', (version, before, after) => {
    const locker = rowOf('barricades', version, 'locker', { state: [...partyBytes(1n, 2n), ...before] });
    const { world } = readGameSave({ barricades: fileOf('barricades', version, [locker]) });
    expect(
      decode('barricades', writeGameSave(world, { version: 'latest' }).barricades).rows[0].state?.slice(16),
    ).toEqual(after);
  });

  test('warns that the game loads nothing from version 1', () => {
    expect(writeGameSave(emptySave(1)).problems[0].message).toContain('loads nothing');
  });

  test('gives a copy among records an instance id of its own', () => {
    const [record] = readGameSave({
      structures: fileOf('structures', 9, [rowOf('structures', 9, 'floor_pine')]),
    }).world.collectRecords();
    const save = decode('structures', writeGameSave(World.fromRecords([record, { ...record, id: 2 }])).structures);
    expect([save.rows.map(({ instance }) => instance), save.counter]).toEqual([[5, 6], 6]);
  });

  test('keeps a piece whose item has changed kind, off the grid, and reports it', () => {
    const structures = fileOf('structures', 7, [rowOf('structures', 7, 'wall_maple')]);
    const { legacyId } = Catalog.stock().get('wall_maple') ?? {};
    const catalog = Catalog.stock().with([{ key: 'wall_maple', legacyId, build: 'barricade', health: 5 }]);
    const blob = readGameSave({ structures }).world.save();
    for (const world of [World.load(blob, { catalog }), readGameSave({ structures }, { catalog }).world]) {
      expect([world.get(1)?.kind, world.links(1), world.problems[0].pieces]).toEqual(['structure', [], [1]]);
      expect(areSame(writeGameSave(world).structures, structures)).toBe(true);
    }
  });
});

describe('what the target cannot hold', () => {
  const floor = { item: 'floor_maple', position: [0, 0, 0] } as const;
  const custom = (): Catalog => Catalog.empty().with([{ key: 'mine', construct: 'floor', health: 5 }]);

  test.each([
    ['a scale', 9, { scale: [2, 1, 1] }, 'lossy'],
    ['not a player', 9, { owner: { type: 'faction', id: '5' } }, 'lossy'],
    ['not a player', 9, { group: '18446744073709551616' }, 'lossy'],
    ['no field', 2, { owner: PLAYER }, 'lossy'],
    ['a tilt', 4, { rotation: [0.6, 0, 0, 0.8] }, 'lossy'],
    ['2° steps', 8, { yaw: 0.01 }, 'lossy'],
    ['GUID', 9, { item: 'mine' }, 'dropPieces'],
    ['legacy id', 7, { item: 'mine' }, 'dropPieces'],
  ] as const)(
    '%s, in version %i, is refused with a count, an example and the way out',
    (cause, version, fields, option) => {
      const world = emptySave(version);
      world.setCatalog(custom());
      spawn(world, { ...floor, ...fields });
      const other = option === 'lossy' ? 'dropPieces' : 'lossy';
      const { code, message } = errorOf(() => writeGameSave(world, { [other]: true }));
      expect([code, message]).toEqual(['notRepresentable', expect.stringMatching(`1 piece .*${cause}.*#1.*${option}`)]);
      expect(exportLosses(world, 'gameSave')).toMatchObject([{ option, pieces: [1] }]);
      const { structures, problems } = writeGameSave(world, { [option]: true });
      expect([decode('structures', structures).rows.length, problems[0].pieces]).toEqual([
        option === 'lossy' ? 1 : 0,
        [1],
      ]);
    },
  );

  test('includes data, and pivots outside the map', () => {
    const world = new World({ bounds: { min: [-9000, -9, -9000], max: [9000, 9, 9000] } });
    world.setData(spawn(world, floor), { tags: ['a'] });
    spawn(world, { ...floor, position: [0, 0, -4097] });
    for (const format of ['gameSave', 'regionFiles'] as const) {
      const losses = Object.fromEntries(exportLosses(world, format).map(({ option, pieces }) => [option, pieces]));
      expect(losses).toEqual({ lossy: [1], dropPieces: [2] });
    }
  });

  test('includes the 65,536th piece of a region', () => {
    const world = new World();
    world.transaction(() => {
      for (let index = 0; index < 65_536; index++)
        spawn(world, {
          item: 'pillar_maple',
          position: [(index % 64) * 2, (index >> 12) * 5, ((index >> 6) % 64) * 2],
        });
    });
    for (const format of ['gameSave', 'regionFiles'] as const)
      expect(exportLosses(world, format)).toMatchObject([{ pieces: [65_536] }]);
    expect(readGameSave({ structures: writeGameSave(world, { dropPieces: true }).structures }).world.size).toBe(65_535);
    world.free();
  });

  test('a time in milliseconds, or a misspelt option, is a mistake', () => {
    for (const options of [{ now: NOW * 1000 }, { version: 'newest' }, { lossless: true }]) {
      expect(errorOf(() => writeGameSave(new World(), options as object)).code).toBe('invalidArgument');
    }
  });
});

describe('region files', () => {
  const twoFloors = (): World => {
    const world = new World();
    spawn(world, { item: 'floor_maple', position: [0, 0, -1], health: 1, yaw: 0.3 });
    spawn(world, { item: 'floor_maple', position: [130, 0, 0] });
    return world;
  };

  test('keep ids, the counter and living pieces, and have none for an emptied region', () => {
    const world = twoFloors();
    world.remove(2);
    const { files } = writeRegionFiles(world);
    expect(files.map(({ path }) => path)).toEqual(['Structures_32_31.dat', 'Structures.counter']);
    const read = readRegionFiles(files).world;
    expect(read.get(1)).toMatchObject({ rotation: world.get(1)?.rotation, healthPercent: 1 });
    expect(spawn(read, { item: 'floor_maple', position: [50, 0, 0] })).toBe(3);
    expect(spawn(readRegionFiles(files.slice(0, 1)).world, { item: 'floor_maple', position: [50, 0, 0] })).toBe(2);
  });

  test('cannot hold barricades', () => {
    const world = twoFloors();
    spawn(world, { item: 'locker', position: [0, 1, 0] });
    expect(errorOf(() => writeRegionFiles(world)).code).toBe('notRepresentable');
    expect(readRegionFiles(writeRegionFiles(world, { dropPieces: true }).files).world.size).toBe(2);
  });

  test('that are cut, of a later version or of another kind are told apart', () => {
    const [{ path, bytes }] = writeRegionFiles(twoFloors()).files;
    const codeOf = (other: Uint8Array): string => errorOf(() => readRegionFiles([{ path, bytes: other }])).code;
    const others = [bytes.subarray(0, 40), bytes.with(0, 10), fileOf('structures', 9, []), twoFloors().save()];
    expect(others.map(codeOf)).toEqual(['corrupt', 'unsupportedVersion', 'wrongFormat', 'wrongFormat']);
  });
});

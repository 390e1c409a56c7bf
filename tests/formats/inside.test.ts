import {
  countContents,
  init,
  lookInside,
  openFiles,
  readGameSave,
  readGroups,
  readVehicles,
  searchWorld,
  writeGameSave,
} from 'basewright';
import { describe, expect, test } from 'vitest';
import { hasData, readData } from '../support/data.js';
import { decode } from './save-files.js';
import { ADA, BOB, barricade, lock, MOD_GUID, saveOf, short, stored, u16, u64, worldOf } from './states.js';
import { areSame, errorOf, realSave, SAVES } from './support.js';

await init();

const METAL_BAR = 285;
const contentsOf = (key: string, state: number[], version = 19) =>
  lookInside(worldOf({ barricades: [barricade(key, ADA, [5, 0, 5], state, version)], version }))[0]?.contents;
const bar = { id: METAL_BAR, name: 'Metal Bar', amount: 1, quality: 90 };

test.each([
  ['locker', stored(ADA, [METAL_BAR, 60000]), { type: 'storage', items: [bar, { ...bar, id: 60000, name: null }] }],
  ['locker', [], { type: 'storage', items: [] }],
  ['locker', [...stored(ADA, [METAL_BAR]), 0, 0, 0, 0], { type: 'storage', items: [bar] }],
  ['locker', [...stored(ADA, []), 0, 0, 0, 0, ...short('a'), 0, 5], { type: 'storage', items: [] }],
  ['locker', stored(ADA, [METAL_BAR]).slice(0, -1), { type: 'unparsed', bytes: 26 }],
  ['locker', [...stored(ADA, []), 0, 0, 0, 0, 0, 0, 0, 9], { type: 'unparsed', bytes: 25 }],
  ['sign_maple', [...lock(ADA), ...short('<b>Привет</b>')], { type: 'sign', text: '<b>Привет</b>' }],
  ['door_maple', [...lock(ADA), 1], { type: 'door', open: true }],
  ['door_maple', [...lock(ADA), 2], { type: 'door', open: false }],
  ['door_maple', lock(ADA), { type: 'unparsed', bytes: 16 }],
  ['bedroll_red', u64(BOB), { type: 'bed', claimant: `${BOB}` }],
  ['generator_small', [1, ...u16(1500)], { type: 'generator', on: true, fuel: 1500 }],
])('the state of a %s, case %#', (key, state, contents) => expect(contentsOf(key, state)).toEqual(contents));

test('items have no turn before version 8', () => {
  expect(contentsOf('locker', stored(ADA, [METAL_BAR], 7), 7)).toEqual({ type: 'storage', items: [bar] });
});

test("an unknown item's storage or sign is known by its bytes, and nothing else is guessed", () => {
  const states = [stored(ADA, [METAL_BAR]), [...lock(ADA), ...short('hi')], [...lock(ADA), 1], [1, 2, 3]];
  const barricades = states.map((state) => ({ ...barricade('locker', ADA, [5, 0, 5], state, 17), asset: MOD_GUID }));
  const types = lookInside(worldOf({ barricades, version: 17 })).map(({ contents }) => contents?.type);
  expect(types).toEqual(['storage', 'sign', 'unknown', 'unknown']);
});

describe('a search', () => {
  const parts = {
    barricades: [
      barricade('locker', ADA, [5, 0, 5], stored(ADA, [METAL_BAR, 4])),
      barricade('locker', BOB, [100, 0, 5], stored(BOB, [METAL_BAR, METAL_BAR, METAL_BAR])),
      barricade('sign_maple', BOB, [101, 0, 5], [...lock(BOB), ...short('KEEP out, please')]),
      barricade('locker', BOB, [102, 0, 5], [...stored(BOB, [METAL_BAR]), 1]),
    ],
    vehicles: [{ id: 9, rows: [barricade('locker', ADA, [0, 1, 2], stored(ADA, [METAL_BAR]))] }],
  };
  const turned = [0, Math.SQRT1_2, 0, Math.SQRT1_2] as const;
  const truck = { id: 9, position: [50, 0, 50], rotation: turned, owner: null, group: null, trunk: [bar] } as const;

  test.each(['285', 'Metal Bar', ' metal_BAR ', 'bar_metal'])('for %j finds the largest hoard first', (item) => {
    const found = searchWorld(worldOf(parts), { item });
    expect(found.matches.map(({ thing, base, count }) => [thing.id, thing.vehicle, base, count])).toEqual([
      [2, null, 1, 3],
      [1, null, 2, 1],
      [null, 9, null, 1],
    ]);
    expect(found.holders).toEqual([
      { owner: `${BOB}`, count: 3, places: 1 },
      { owner: `${ADA}`, count: 2, places: 2 },
    ]);
    expect(found.problems[0].message).toContain("1 barricade whose state doesn't parse");
  });

  test('with the vehicles, places what is on them and looks into their trunks', () => {
    const { matches } = searchWorld(worldOf(parts), { item: '285', vehicles: [{ ...truck, trunk: [bar] }] });
    expect(matches.slice(2).map(({ thing }) => [thing.item, thing.position?.map(Math.round)])).toEqual([
      ['locker', [52, 1, 50]],
      [null, [50, 0, 50]],
    ]);
  });

  test('for words needs them all, in any order and case', () => {
    expect(searchWorld(worldOf(parts), { text: 'Out keep' }).matches).toMatchObject([{ text: 'KEEP out, please' }]);
    expect(searchWorld(worldOf(parts), { text: 'keep away' }).matches).toEqual([]);
  });

  test('names the item that nobody knows', () => {
    expect(errorOf(() => searchWorld(worldOf(parts), { item: 'moon rock' })).message).toContain('"moon rock"');
  });

  test('leaves the save as it was, also where a state does not parse', () => {
    const world = worldOf(parts);
    expect(countContents(world)).toMatchObject({ storages: 3, unparsed: 1, texts: 1 });
    expect(areSame(writeGameSave(world).barricades, saveOf(parts).barricades)).toBe(true);
  });
});

test('groups that the game skips are left out, and a damaged file is reported without stopping the save', () => {
  const entry = (id: bigint, name: string, members: number) => [...u64(id), ...short(name), members, 0, 0, 0];
  const entries = [entry(5n, 'Red', 2), entry(5n, 'Again', 1), entry(6n, '', 1), entry(7n, 'Empty', 0)];
  const bytes = Uint8Array.from([3, ...u64(8n), 4, 0, 0, 0, ...entries.flat()]);
  expect(readGroups({ path: 'Groups.dat', bytes })).toEqual([{ id: '5', name: 'Red', members: 2 }]);

  const save = { path: 'Isle/Structures.dat', bytes: saveOf({}).structures };
  expect(openFiles([save, { path: 'Isle/groups.DAT', bytes }]).groups).toHaveLength(1);
  const { groups, report } = openFiles([save, { path: 'Isle/Groups.dat', bytes: bytes.slice(0, 20) }]);
  expect([groups, report.problems.map(({ message }) => message)]).toEqual([
    [],
    [expect.stringContaining('Groups.dat is damaged')],
  ]);
});

describe.skipIf(!hasData)('in real saves', () => {
  test.each(SAVES)('every storage of %s parses to its last byte', (name) => {
    const { world } = readGameSave(realSave(name));
    const { unparsed, storages } = countContents(world);
    expect(unparsed).toBe(0);
    expect(storages > 0).toBe(name !== 'empty');
  });

  test('each list of barricades belongs to a vehicle', () => {
    const vehicles = readVehicles({ path: 'Vehicles.dat', bytes: readData('server', 'Vehicles.dat') });
    const lists = decode('barricades', realSave('current').barricades).vehicles;
    expect(new Set(lists.map(({ id }) => id))).toEqual(new Set(vehicles.map(({ id }) => id)));
  });
});

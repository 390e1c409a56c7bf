import {
  type CleanUpOptions,
  cleanUp,
  handOver,
  init,
  readGameSave,
  readKeepList,
  surveyBases,
  type Vec3,
  World,
  writeGameSave,
} from 'basewright';
import { describe, expect, test } from 'vitest';
import { hasData } from '../support/data.js';
import { rowOf, SAVED_AT } from './save-files.js';
import {
  ADA,
  BOB,
  barricade,
  CAT,
  CLAN,
  floor,
  lock,
  MOD_GUID,
  saveOf,
  stored,
  u64,
  worldOf,
  writtenBarricades,
} from './states.js';
import { areSame, errorOf, realSave, textFile } from './support.js';

await init();

const idle = { active: SAVED_AT - 40 * 86_400 };
const crate = (owner: bigint, fields = {}) => ({
  ...barricade('locker', owner, [0, 1, 0], stored(owner, [4])),
  ...fields,
});
const parts = {
  structures: [
    // Ada is away, but Bob has just added to her house.
    floor(ADA, [6, 0, 6], idle),
    floor(ADA, [12, 0, 6], idle),
    floor(BOB, [18, 0, 6]),
    // Two abandoned ones.
    floor(ADA, [60, 0, 6], idle),
    floor(CAT, [66, 0, 6], { ...idle, group: CLAN }),
    floor(ADA, [120, 0, 6], idle),
  ],
  vehicles: [
    { id: 1, rows: [crate(ADA, idle), crate(BOB)] },
    { id: 2, rows: [crate(ADA, idle)] },
  ],
};
const filter = { inactiveDays: 30 };
const groups = [{ id: `${CLAN}`, name: "Cat's Group", members: 1 }];

describe('a clean-up', () => {
  test.each<[CleanUpOptions, number[], number[]]>([
    [{ filter }, [1, 2, 4, 5, 6], [1, 2]],
    [{ filter, bases: true }, [4, 5, 6], [2]],
    [{ filter, bases: true, keep: [`${CAT}`] }, [6], [2]],
    [{ filter, bases: true, keep: [`${CLAN}`] }, [6], [2]],
    [{ filter, bases: true, keep: ["cat's group"], groups }, [6], [2]],
    [{ filter, keep: [`${BOB}`] }, [4, 5, 6], [2]],
    [{ smallerThan: 2 }, [6], []],
    [{ bases: true, filter: { area: { rectangle: { min: [0, 0], max: [62, 9] } } } }, [1, 2, 3], []],
    [{ filter: { owners: [`${BOB}`] } }, [3], [1]],
  ])('with %j removes %j, and from vehicles %j', (options, ids, vehicles) => {
    const world = worldOf(parts);
    const cleaned = cleanUp(world, options);
    expect([cleaned.ids, cleaned.onVehicles.map(({ vehicle }) => vehicle)]).toEqual([ids, vehicles]);
    expect(world.size).toBe(6 - ids.length);
    expect(writtenBarricades(world).vehicles.flatMap(({ rows }) => rows)).toHaveLength(3 - vehicles.length);
  });

  test('is one step: undone, rolled back or tried on a fork, it leaves the vehicles as they were', () => {
    const world = worldOf(parts);
    const isAsRead = () => areSame(writeGameSave(world).barricades, saveOf(parts).barricades);
    cleanUp(world.fork(), { filter });
    const failing = () => {
      cleanUp(world, { filter });
      throw new Error('stop');
    };
    expect(() => world.transaction(failing)).toThrow('stop');
    expect(isAsRead()).toBe(true);
    cleanUp(world, { filter: { items: ['locker'] } });
    expect(writtenBarricades(World.load(world.save())).vehicles.map(({ rows }) => rows.length)).toEqual([0, 0]);
    world.undo();
    expect(isAsRead()).toBe(true);
    world.redo();
    expect(isAsRead()).toBe(false);
  });

  test('names what it cannot keep', () => {
    const world = worldOf(parts);
    expect(errorOf(() => cleanUp(world, { filter, keep: ['Ada'] })).message).toContain('"Ada"');
    expect(world.size).toBe(6);
    expect(cleanUp(world, { filter, keep: ['12345'] }).absent).toEqual(['12345']);
  });
});

describe('a list to keep', () => {
  const read = (text: string) => readKeepList(textFile('keep.txt', text));

  test.each([
    `${ADA}\n${BOB}`,
    `\ufeff${ADA}\r\n\r\n  ${BOB}  \r\n`,
    `${ADA}, ${BOB};`,
    `Steam ID;Name;Rank\n"${ADA}";Ada 2;1\n"${BOB}";Bob;2\n;;`,
    `name,steamid64\nAda#1,${ADA}\nBob,${BOB}`,
    `sep=;\nname;id\nAda;${ADA}\nBob;${BOB}`,
    `# Staff\n${ADA} # the admin\n// ${CAT}\n${BOB}// a friend`,
    `https://example.org/profiles/${ADA}/\n["${BOB}"]`,
  ])('reads %j', (text) => expect(read(text)).toEqual([`${ADA}`, `${BOB}`]));

  test('has short ids and names of groups', () => expect(read("77\nTeam 7's Group")).toEqual(['77', "Team 7's Group"]));

  test('refuses an id that a spreadsheet has rounded, and an empty list', () => {
    expect(errorOf(() => read(`${ADA}\n7,65612E+16`)).message).toContain('keep.txt, line 2: a spreadsheet');
    expect(errorOf(() => read('# nobody')).message).toContain('nobody to keep');
  });
});

describe('a handover', () => {
  const door = (owner: bigint, group = 0n) => ({
    ...barricade('door_maple', owner, [5, 0, 5], [...lock(owner, group), 1]),
    group,
  });
  const bed = (owner: bigint, claimant: bigint) => barricade('bedroll_red', owner, [7, 0, 5], u64(claimant));
  const options = { from: `${ADA}`, to: `${BOB}` };

  test("rewrites locks, also on vehicles, frees the old owner's bed, and changes no other byte", () => {
    const before = {
      barricades: [door(ADA), bed(ADA, ADA), bed(ADA, CAT), door(CAT)],
      vehicles: [{ id: 1, rows: [door(ADA), door(CAT)] }],
    };
    const [withGroup, world] = [{ group: CLAN }, worldOf(before)];
    const barricades = [
      door(BOB, CLAN),
      { ...bed(BOB, 0n), ...withGroup },
      { ...bed(BOB, CAT), ...withGroup },
      door(CAT),
    ];
    const after = { barricades, vehicles: [{ id: 1, rows: [door(BOB, CLAN), door(CAT)] }] };
    expect(handOver(world, { ...options, group: `${CLAN}` })).toMatchObject({
      ids: [1, 2, 3],
      onVehicles: 1,
      locks: 2,
      beds: 1,
    });
    expect(areSame(writeGameSave(world).barricades, saveOf(after).barricades)).toBe(true);
  });

  test('keeps the group unless told otherwise', () => {
    const stateAfter = (group?: string) => {
      const world = worldOf({ barricades: [door(ADA, CLAN)] });
      handOver(world, { ...options, group });
      return writtenBarricades(world).rows[0].state;
    };
    expect([stateAfter(), stateAfter('0')]).toEqual([door(BOB, CLAN).state, door(BOB).state]);
  });

  test('goes by the locks where a version has no other owner', () => {
    const world = worldOf({ barricades: [barricade('door_maple', 0n, [5, 0, 5], [...lock(ADA), 0], 4)], version: 4 });
    handOver(world, options);
    expect(writtenBarricades(world).rows[0].state).toEqual([...lock(BOB), 0]);
  });

  test("says where an unknown item's lock may stay", () => {
    const world = worldOf({ barricades: [{ ...door(ADA), asset: MOD_GUID, state: [...lock(CAT), 0] }], version: 17 });
    expect(handOver(world, options).problems[0].message).toContain("may keep the old owner's lock");
  });

  test('says where an unknown item may be a bed that stays claimed', () => {
    const bed = (claimant: bigint) => ({ ...door(ADA), asset: MOD_GUID, state: u64(claimant) });
    const { problems } = handOver(worldOf({ barricades: [bed(ADA), bed(CAT)], version: 17 }), options);
    expect(problems).toMatchObject([{ message: expect.stringMatching(/^1 barricade .* may be beds/) }]);
  });

  test.each([{ from: '42' }, { to: 'Bob' }, { to: '0' }, { group: '7e3' }])('names the wrong id in %j', (wrong) => {
    const world = worldOf({ barricades: [door(ADA)] });
    expect(errorOf(() => handOver(world, { ...options, ...wrong })).message).toContain(Object.values(wrong)[0]);
  });
});

describe('a survey', () => {
  const roofs = (positions: Vec3[]) => positions.map((position) => rowOf('structures', 9, 'roof_maple', { position }));
  const line = (count: number, x: number, z: number) =>
    Array.from({ length: count }, (_, at): Vec3 => [at * x, 50, at * z]);
  const lengths = (positions: Vec3[]) =>
    surveyBases(worldOf({ structures: roofs(positions) }))[0].skyBridges.map(({ length }) => Math.round(length));

  test('finds long thin runs in any direction, but no short or wide one', () => {
    expect(lengths(line(20, 6, 0))).toEqual([114]);
    expect(lengths(line(20, 4.8, 3.6))).toEqual([114]);
    expect(lengths(line(8, 6, 0))).toEqual([]);
    expect(lengths(line(20, 6, 0).flatMap(([x]) => line(6, 0, 6).map(([, y, z]): Vec3 => [x, y, z])))).toEqual([]);
  });

  test('finds a run of plates, unless it lies on the ground', () => {
    const plates = line(40, 3, 0).map((at) => barricade('plate_large_pine', ADA, at, [], 16));
    const world = worldOf({ barricades: plates, version: 16 });
    expect(surveyBases(world)[0].skyBridges).toMatchObject([{ length: 117 }]);
    world.setTerrain({ height: 49 });
    expect(surveyBases(world)[0].skyBridges).toEqual([]);
  });

  test.skipIf(!hasData)('finds the bridge in a real save, and takes no rim of a base for one', () => {
    const { world } = readGameSave(realSave('large-modded'));
    const bridges = surveyBases(world).flatMap(({ skyBridges }) => skyBridges);
    expect(bridges.map(({ pieces }) => world.get(pieces[0])?.item)).toContain('roof_pine');
    // A stair of plates into the sky.
    expect(Math.max(...bridges.map(({ length }) => length))).toBeCloseTo(328, 0);
    const structures = (ids: number[]) => ids.filter((id) => world.get(id)?.kind === 'structure').length;
    expect(bridges.filter(({ pieces, length }) => structures(pieces) > length / 2)).toEqual([]);
  });

  test('has the size and the hoard, and knows a base in a cave', () => {
    const world = worldOf({
      structures: parts.structures,
      barricades: [barricade('locker', ADA, [6, 2, 6], stored(ADA, [4, 4, 5]))],
    });
    expect(surveyBases(world)[0]).toMatchObject({ size: [12, 2, 0], storages: 1, storedItems: 3, underground: false });
    world.setTerrain({ height: 30 });
    expect(surveyBases(world)[0].underground).toBe(true);
  });
});

import {
  cleanUp,
  copyBase,
  countContents,
  diffWorlds,
  findBases,
  init,
  lookInside,
  prune,
  readGameSave,
  type World,
  writeGameSave,
} from 'basewright';
import { describe, expect, test } from 'vitest';
import { hasData } from '../support/data.js';
import { ADA, BOB, barricade, floor, MOD_GUID, short, stored, worldOf, writtenBarricades } from './states.js';
import { errorOf, realSave } from './support.js';

await init();

const locker = (x: number, ids: number[], fields = {}, owner = ADA) => ({
  ...barricade('locker', owner, [x, 1.25, 6], stored(owner, ids)),
  ...fields,
});
const backup = {
  structures: [floor(ADA, [6, 0, 6]), floor(ADA, [12, 0, 6]), floor(BOB, [100, 0, 6])],
  barricades: [locker(5, [4, 4, 5]), locker(7, [6])],
  vehicles: [{ id: 3, rows: [locker(0, [9], {}, BOB)] }],
};
const raided = {
  structures: [floor(BOB, [100, 0, 6]), floor(ADA, [6, 0, 6], { health: 15 }), floor(BOB, [50, 0, 90])],
  barricades: [locker(5, [4, 8], { health: 30 })],
  vehicles: [{ id: 3, rows: [locker(0, [], {}, BOB)] }],
};
const NONE = { built: 0, destroyed: 0, damaged: 0, looted: 0, itemsLost: 0 };

function reread(world: World): World {
  const { structures, barricades } = writeGameSave(world);
  return readGameSave({ structures, barricades }).world;
}

describe('a diff', () => {
  test('says what was built, destroyed, damaged and looted, by base and owner', () => {
    const { total, bases, owners, changes } = diffWorlds(worldOf(backup), worldOf(raided));
    const atAdas = { ...NONE, destroyed: 2, damaged: 2, looted: 1, itemsLost: 3 };
    expect(total).toEqual({ built: 1, destroyed: 2, damaged: 2, looted: 2, itemsLost: 4 });
    expect(bases).toMatchObject([
      { old: 1, new: 1, owner: `${ADA}`, counts: atAdas },
      { old: null, new: 3, owner: `${BOB}`, counts: { ...NONE, built: 1 } },
    ]);
    expect(owners.map(({ counts }) => counts)).toEqual([atAdas, { ...NONE, built: 1, looted: 1, itemsLost: 1 }]);
    expect(
      changes.map(({ kind, thing, base, damage, lost }) => [kind, thing.id, base, damage, lost.map(({ id }) => id)]),
    ).toEqual([
      ['damaged', 2, 0, 25, []],
      ['destroyed', 2, 0, 0, []],
      ['damaged', 4, 0, 10, []],
      ['looted', 4, 0, 0, [4, 5]],
      ['destroyed', 5, 0, 0, [6]],
      ['looted', null, null, 0, [9]],
      ['built', 3, 1, 0, []],
    ]);
  });

  test('sees no change in lockers that are stacked at one spot and listed the other way round', () => {
    const stacked = [locker(5, [4]), locker(5, [5])];
    expect(diffWorlds(worldOf({ barricades: stacked }), worldOf({ barricades: stacked.toReversed() })).total).toEqual(
      NONE,
    );
  });

  test('sees no change where the game has upgraded the file, and given an unknown item its GUID', () => {
    const old = { ...barricade('locker', ADA, [5, 1.25, 6], stored(ADA, [4], 7), 7), asset: 50000 };
    const worlds = [
      worldOf({ barricades: [old], version: 7 }),
      worldOf({ barricades: [locker(5, [4], { asset: MOD_GUID })] }),
    ];
    expect(diffWorlds(worlds[0], worlds[1]).total).toEqual(NONE);
  });
});

describe('a copy', () => {
  test('restores a raided base, and changes what stands only with `overwrite`', () => {
    const [from, into] = [worldOf(backup), worldOf(raided)];
    expect(copyBase(from, into, { base: 1 })).toMatchObject({
      added: [5, 6],
      existing: [2, 4],
      overwritten: [],
      collisions: [],
    });
    expect(diffWorlds(from, reread(into)).total).toMatchObject({ destroyed: 0, damaged: 2 });
    expect(copyBase(from, into, { base: 1, overwrite: true })).toMatchObject({ added: [], overwritten: [2, 4] });
    expect(diffWorlds(from, reread(into)).owners.map(({ owner }) => owner)).toEqual([`${BOB}`]);
    expect(new Set(writtenBarricades(into).rows.map(({ instance }) => instance)).size).toBe(2);
  });

  test("leaves a piece's lock with whoever owns it now, and says so", () => {
    const into = worldOf({ barricades: [locker(5, [], {}, BOB)] });
    const { problems } = copyBase(worldOf(backup), into, { owner: `${ADA}`, overwrite: true });
    expect(writtenBarricades(into).rows[0]).toMatchObject({ owner: BOB, state: stored(BOB, [4, 4, 5]) });
    expect(problems[0].message).toContain('another owner');
  });

  test('is moved and turned about its middle, with its hosts, and can be undone', () => {
    const into = worldOf({});
    const { added } = copyBase(worldOf(backup), into, { base: 1, offset: [200, 10, 0], turn: Math.PI / 2 });
    const positions = added.map((id) => into.get(id)?.position.map((along) => Math.round(along * 100) / 100));
    expect(positions.slice(0, 3)).toEqual([
      [208.5, 10, 8.5],
      [208.5, 10, 2.5],
      [208.5, 11.25, 9.5],
    ]);
    expect(into.get(3)?.host).toBe(1);
    into.undo();
    expect(into.size).toBe(0);
  });

  test('reports a collision, but none with a neighbour, and copies all the same', () => {
    const copyTo = (x: number) => copyBase(worldOf(backup), worldOf(raided), { owner: `${BOB}`, offset: [x, 0, 0] });
    expect(copyTo(2)).toMatchObject({ added: [5], collisions: [{ id: 5, with: 1 }] });
    expect(copyTo(6).collisions).toEqual([]);
  });

  const TAILS: Record<number, number[]> = {
    7: [1, 2, 3, 4],
    10: [1, 2, 3, 4, 9],
    19: [1, 2, 3, 4, ...short(''), ...short(''), 9],
  };
  const display = (version: number) => [...stored(ADA, [4, 5], version), ...TAILS[version]];

  test.each([
    [7, 19, [...stored(ADA, [4, 5]), ...TAILS[7]]],
    [10, 19, display(19)],
    [19, 10, display(10)],
    [19, 7, display(7)],
  ])('lays out contents of version %i for version %i', (from, to, state) => {
    const into = worldOf({ version: to });
    copyBase(worldOf({ barricades: [barricade('locker', ADA, [5, 0, 5], display(from), from)], version: from }), into, {
      base: 1,
    });
    expect(writtenBarricades(into)).toMatchObject({ version: to, rows: [{ state, owner: ADA, health: 40 }] });
  });

  test('takes an unknown item along, and its contents, also into a later version', () => {
    const unknown = (version: number) => ({
      ...barricade('locker', ADA, [5, 0, 5], stored(ADA, [4], version), version),
      asset: 50000,
    });
    const into = worldOf({ version: 16 });
    copyBase(worldOf({ barricades: [unknown(7)], version: 7 }), into, { base: 1 });
    expect(writtenBarricades(into).rows).toMatchObject([{ asset: 50000, state: unknown(16).state }]);
  });

  test("warns of a mod's item, unless the target has it already", () => {
    const from = worldOf({ barricades: [locker(5, [4], { asset: MOD_GUID }), locker(8, [4])] });
    const into = worldOf({});
    expect(copyBase(from, into, { base: 1 }).problems).toMatchObject([
      { message: expect.stringMatching(/^1 piece of mod items/) },
    ]);
    expect(copyBase(from, into, { base: 1, offset: [50, 0, 0] }).problems).toEqual([]);
  });

  test.each([
    [{ base: 7 }, 'no base 7'],
    [{ owner: '42' }, '42 owns nothing'],
    [{ area: { circle: { center: [900, 0] as [number, number], radius: 5 } } }, 'nothing to copy'],
    [{}, 'say what to copy'],
  ])('refuses %j', (options, message) => {
    expect(errorOf(() => copyBase(worldOf(backup), worldOf({}), options)).message).toContain(message);
  });
});

describe.skipIf(!hasData)('in real saves', () => {
  const open = (name: string): World => readGameSave(realSave(name)).world;

  test.each(['current', 'small-vanilla', 'old-vanilla', 'oldest'])(
    'the largest base of %s comes back from a backup',
    (name) => {
      const [from, into] = [open(name), open(name)];
      const { pieces } = findBases(into)[0];
      prune(
        into,
        pieces.filter((id) => id % 2 === 0),
      );
      expect(copyBase(from, into, { base: 1, overwrite: true })).toMatchObject({ overwritten: [], collisions: [] });
      expect(diffWorlds(from, reread(into)).total).toEqual(NONE);
    },
  );

  test('an old base moves into a new save with all that it stores', () => {
    const [from, into] = [open('old-vanilla'), open('empty')];
    cleanUp(from, { filter: { unknown: true } });
    copyBase(from, into, { base: 1, offset: [10, 5, 0] });
    const items = lookInside(from, { ids: findBases(from)[0].pieces }).flatMap(({ contents }) =>
      contents && 'items' in contents ? contents.items : [],
    );
    const counted = countContents(reread(into));
    expect([counted.unparsed, counted.items.reduce((sum, { count }) => sum + count, 0)]).toEqual([0, items.length]);
    expect(items.length).toBeGreaterThan(0);
  });
});

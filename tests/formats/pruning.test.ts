import {
  Catalog,
  init,
  type PieceRecord,
  type PruneFilter,
  prune,
  selectForPruning,
  summarize,
  World,
} from 'basewright';
import { beforeAll, expect, test } from 'vitest';
import { errorOf } from './support.js';

beforeAll(() => init());

const DAY = 86_400;
const [ann, bob] = ['ann', 'bob'].map((id) => ({ type: 'player', id }) as const);

function server(): World {
  const records: Partial<PieceRecord>[] = [
    { item: 'floor_maple', position: [0, 0, 0], owner: ann, group: 'red', activeAt: 60 * DAY },
    { item: 'pillar_maple', position: [3, 2.125, 3], owner: bob },
    { item: 'locker', position: [0, 1.25, 0], owner: bob },
    { item: 'floor_maple', position: [0, 0, 0], owner: bob },
    { item: 'roof_maple', position: [100, 50, 0], owner: bob },
    { item: 'roof_maple', position: [200, 50, 0], owner: ann },
    { item: 'roof_maple', position: [206, 50, 0], owner: ann },
    { item: 'unknown:50001', kind: 'structure', position: [197, 47.875, 3], activeAt: 0xffffffff },
  ];
  return World.fromRecords(
    records.map((record, index) => ({ id: index + 1, ...record }) as PieceRecord),
    { time: 100 * DAY, history: 1 },
  );
}

test.each<[PruneFilter, number[]]>([
  [{ owners: ['ann'] }, [1, 6, 7]],
  [{ groups: ['red', 'blue'] }, [1]],
  [{ items: ['LOCKER', '50001'] }, [3, 8]],
  [{ area: { circle: { center: [103, 4], radius: 5 } } }, [5]],
  [{ area: { rectangle: { min: [199, -1], max: [300, 1] } } }, [6, 7]],
  [{ inactiveDays: 39 }, [1]],
  [{ inactiveDays: 41 }, []],
  [{ duplicates: true }, [4]],
  [{ unknown: true }, [8]],
  [{ floating: true }, [5]],
  [{ owners: ['bob'], items: ['roof_maple'] }, [5]],
])('%j selects %j', (filter, ids) => expect(selectForPruning(server(), filter).ids).toEqual(ids));

test('a floating group near an unknown structure is spared whole, and sky bases are warned of', () => {
  const { spared, problems } = selectForPruning(server(), { floating: true });
  expect(spared).toEqual([6, 7]);
  expect(problems[0].message).toContain('sky bases');
});

test('no piece goes on the strength of a guess, unless asked', () => {
  const world = server();
  world.setCatalog(
    Catalog.empty().with([
      { key: 'unknown:50001', legacyId: 50001, construct: 'pillar', health: 1, flags: ['guessed'] },
    ]),
  );
  expect(selectForPruning(world, { floating: true }).ids).toEqual([5]);
  expect(selectForPruning(world, { unknown: true }).ids).toEqual([8]);
  expect(selectForPruning(world, { floating: true, trustGuesses: true }).ids).toEqual([5, 6, 7, 8]);
});

test("pruning a floor leaves somebody else's locker and pillar, under rules that would drop them", () => {
  const world = server();
  const before = world.digest();
  const { ids, unhosted } = selectForPruning(world, { items: ['floor_maple'] });
  const removed: number[] = [];
  world.on('removed', ({ piece }) => removed.push(piece.id));
  prune(world, ids);
  expect([removed, unhosted, world.get(3)?.host, world.floating().includes(2)]).toEqual([[1, 4], [3], null, true]);
  world.undo();
  expect(world.digest()).toBe(before);
});

test('an empty filter, or an item that does not exist, is a mistake', () => {
  expect(errorOf(() => selectForPruning(server(), { floating: false })).code).toBe('invalidArgument');
  expect(errorOf(() => selectForPruning(server(), { items: ['lokcer'] })).code).toBe('unknownItem');
});

test('a summary lists pieces by item, owner, age and support', () => {
  const summary = summarize(server());
  expect(summary).toMatchObject({ structures: 7, barricades: 1, unknown: 1, floating: 3, duplicates: 1, ownerless: 1 });
  expect(summary.items[0]).toEqual({
    item: 'roof_maple',
    name: 'Maple Roof',
    kind: 'structure',
    known: true,
    count: 3,
  });
  expect(summary.owners).toEqual([
    { owner: bob, count: 4, lastActive: 100 * DAY },
    { owner: ann, count: 3, lastActive: 100 * DAY },
  ]);
});

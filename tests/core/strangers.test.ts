/** One player cannot harm another. */
import { Catalog, type Command, type Placement, type Vec3, World } from 'basewright';
import { describe, expect, test } from 'vitest';
import { alice, bob, down, must, ok, record, Site, STOREY, thrown, verdict } from './support.js';

const FLOOR: Placement = { item: 'floor_maple', position: [0, 0, 0] };
const standing = (item: string, [x, y, z]: Vec3): Placement => ({
  item,
  position: [x, y + must(Catalog.stock().get(item)?.offset), z],
});

describe('what stood by itself', () => {
  function withCrate() {
    const world = new World({ terrain: null });
    return { world, crate: ok(world.spawn({ ...standing('crate_maple', [0, 0.25, 0]), owner: alice })).id };
  }

  test('is not carried by a floor that a stranger places, moves or swaps under it', () => {
    const { world, crate } = withCrate();
    const { id } = ok(world.place(FLOOR, bob));
    ok(world.move(id, { position: [0.5, 0, 0] }, bob));
    const [swapped] = ok(world.run([{ replace: { id, item: 'floor_metal' } }], bob)).added;
    world.setCatalog(Catalog.empty().with([{ ...must(world.catalog.get('floor_metal')), health: 5000 }]));
    expect(ok(world.salvage(swapped, bob)).removed).toEqual([swapped]);
    expect(world.get(crate)?.host).toBeNull();
  });

  test('is not carried by a stranger’s charge, which may go inside a claim', () => {
    const world = new World({ terrain: null });
    const claim = ok(world.spawn({ ...standing('claim', [0, 0, 0]), owner: alice })).id;
    const { id } = ok(world.place({ item: 'charge', position: [0, -0.15, 0] }, bob));
    expect(ok(world.salvage(id, bob)).removed).toEqual([id]);
    expect(world.get(claim)?.host).toBeNull();
  });

  test('is carried by its owner’s floor', () => {
    const { world, crate } = withCrate();
    const { id } = ok(world.place(FLOOR, alice));
    expect(world.get(crate)?.host).toBe(id);
  });

  test.each([
    ['in the same world', (world: World) => world],
    ['after a save', (world: World) => World.load(world.save())],
    [
      'after a trip through JSON',
      (world: World) => World.fromRecords(JSON.parse(JSON.stringify(world.collectRecords()))),
    ],
  ])('doesn’t fall with the floor that a stranger built up to it, %s', (_, reopen) => {
    const built = new World();
    const roofs = [6, 12].map((x) => ok(built.spawn({ item: 'roof_maple', position: [x, 0, 0], owner: alice })).id);
    const floor = ok(built.place(FLOOR, bob)).id;
    const own = ok(built.place({ item: 'roof_maple', position: [18, 0, 0] }, bob)).id;
    const world = reopen(built);
    expect([...world.wouldFall([floor])]).toEqual([own]);
    expect(ok(world.salvage(floor, bob)).removed).toEqual([floor, own]);
    expect([...world.floating()]).toEqual(roofs);
  });

  test('is not what somebody built on a stranger’s floor, even if that is swapped or moved in place', () => {
    const site = new Site().at([0, 0, 0], 0, alice);
    const floor = site.put('floor_maple');
    const pillar = site.at([0, 0, 0], 0, bob).put('pillar_maple', [3, STOREY / 2, 3]);
    ok(site.world.run([{ relocate: { ids: [floor], placements: [{ ...FLOOR, yaw: Math.PI / 2 }] } }], alice));
    const [swapped] = ok(site.world.run([{ replace: { id: floor, item: 'floor_metal' } }], alice)).added;
    expect(ok(site.world.salvage(swapped, alice)).removed).toEqual([swapped, pillar]);
  });
});

describe('untrusted commands', () => {
  const blast = { center: [0, 1, 0], radius: 5, structureDamage: 9, barricadeDamage: 9 } as const;
  const ON_A_PIECE: Command[] = [
    { remove: { id: 1 } },
    { removeAll: { ids: [7, 1] } },
    { setOwner: { id: 1, owner: bob } },
    { setTransform: { id: 1, to: { position: [0, 1, 0] } } },
    { damage: { id: 1, damage: { amount: 5 } } },
    { repair: { id: 1, repair: { amount: 5 } } },
    { explode: blast },
    { replace: { id: 1, item: 'floor_metal' } },
    { relocate: { ids: [1], placements: [{ ...FLOOR, position: [9, 0, 0] }] } },
    { salvage: { id: 1 } },
    { move: { id: 1, to: { position: [0, 1, 0] } } },
    { setData: { id: 1, data: { tags: ['mine'] } } },
  ];

  test.each(ON_A_PIECE.map((command) => [Object.keys(command)[0], command]))(
    '%s needs access and reach',
    (_, command) => {
      const world = new World();
      world.place(FLOOR, alice);
      const [digest, untrusted] = [world.digest(), { untrusted: true }];
      expect(verdict(world.preview([command], bob, untrusted))).toBe('notOwner');
      expect(verdict(world.run([command], bob, untrusted))).toBe('notOwner');
      expect(verdict(world.run([command], { ...alice, position: [90, 0, 0] }, untrusted))).toBe('outOfReach');
      expect(world.digest()).toBe(digest);
      expect(verdict(world.run([command], alice, untrusted))).toBe('ok');
    },
  );

  test('cannot spawn, pass time, or put a piece into a claim', () => {
    const world = new World();
    world.place(FLOOR, alice);
    world.place(standing('claim', [100, 0, 0]), bob);
    const run = (command: Command) => verdict(world.run([command], alice, { untrusted: true }));
    expect([run({ spawn: FLOOR }), run({ advance: 1 })]).toEqual(['notAllowed', 'notAllowed']);
    expect(run({ setTransform: { id: 1, to: { position: [95, 0, 0] } } })).toBe('claimed');
    expect(thrown(() => world.run([], undefined, { untrusted: true }))).toMatch(/^invalidArgument: .*actor/);
  });

  test('are not the default', () => {
    const world = new World();
    world.place(FLOOR, alice);
    expect(ok(world.run([{ remove: { id: 1 } }], bob)).removed).toEqual([1]);
  });
});

describe('claims', () => {
  test('a stranger’s charge is not in the way of a claim’s owner, but the owner’s own is', () => {
    const world = new World();
    ok(world.place(standing('claim', [10, 0, 0]), alice));
    for (const x of [0, 20]) ok(world.place(standing('charge', [x, 0, 0]), x === 0 ? bob : alice));
    expect(world.snap('floor_maple', down(0.5, 0), { by: alice })?.verdict).toEqual({ ok: true });
    expect(verdict(world.check(standing('crate_maple', [0, 0, 0]), alice))).toBe('ok');
    expect(verdict(world.place(FLOOR, alice))).toBe('ok');
    expect(verdict(world.place({ ...FLOOR, position: [20, 0, 0] }, alice))).toBe('obstructed');
  });

  test('an owner can have only so many claims and pieces, in whatever group', () => {
    const world = World.load(new World({ rules: { maxClaims: 1, maxPieces: 2 } }).save());
    const claim = ok(world.place(standing('claim', [0, 0, 0]), alice)).id;
    const regrouped = { ...alice, group: 'wolves' };
    expect(verdict(world.check(standing('claim', [99, 0, 0]), regrouped))).toBe('tooManyClaims');
    const floors = [10, 16].map((x): Placement => ({ ...FLOOR, position: [x, 0, 0] }));
    const { added, skipped } = ok(world.run([{ placeAll: { placements: floors, partial: true } }], regrouped));
    expect([added.length, skipped[0].refusal.reason]).toEqual([1, 'tooManyPieces']);
    expect(verdict(world.place(standing('claim', [200, 0, 0]), bob))).toBe('ok');

    world.salvage(claim, alice);
    expect(verdict(world.place(standing('claim', [99, 0, 0]), alice))).toBe('ok');
    expect(world.rules).toMatchObject({ maxClaims: 1, maxPieces: 2 });
    world.setRules('survival');
    expect(verdict(world.place(floors[1], alice))).toBe('ok');
  });
});

describe('a piece’s data', () => {
  test('goes through the setData hooks, which may change or veto it', () => {
    const world = new World();
    const { id } = ok(world.place(FLOOR, alice));
    world.setData(id, { tags: ['taxed'], attributes: { debt: 9 } });
    const changes = record(world, 'dataChanged');
    world.hook('setData', ({ id, data }, by) => {
      if (by) data.attributes = must(world.get(id)).data.attributes;
      return data.tags.includes('taxed') || 'The tax stays.';
    });
    expect(world.setData(id, { tags: [] }, alice)).toMatchObject({ reason: 'vetoed', message: 'The tax stays.' });
    ok(world.setData(id, { attributes: {}, extension: 'note' }, alice));
    expect([world.get(id)?.data, changes.length]).toEqual([
      { tags: ['taxed'], attributes: { debt: 9 }, extension: 'note' },
      1,
    ]);
  });

  test('can get 256 tags and attributes, and a stored piece with more still loads and changes', () => {
    const names = (count: number) => Array.from({ length: count }, (_, index) => `${index}`);
    const world = new World();
    const { id } = ok(world.place(FLOOR));
    ok(world.setData(id, { tags: names(256) }));
    expect(thrown(() => world.setData(id, { tags: names(257) }))).toMatch(/^tooLarge: .*257 tags/);
    const attributes = Object.fromEntries(names(257).map((name) => [name, 1]));
    expect(thrown(() => world.setData(id, { attributes }))).toMatch(/^tooLarge: .*257 attributes/);

    const data = { tags: names(5000), attributes, extension: null };
    const stored = World.load(World.fromRecords([{ ...world.collectRecords()[0], data }]).save());
    ok(stored.setData(id, { extension: 'kept' }));
    expect(stored.get(id)?.data.tags).toHaveLength(5000);
  });
});

test.each([0, 30])('transactions that nest without end leave the world usable, with %i frames between', (frames) => {
  const world = new World();
  const deeper = (left: number): void => {
    if (left > 0) deeper(left - 1);
    else world.transaction(() => world.spawn(standing('charge', [world.size, 0, 0])) && deeper(frames));
  };
  expect(() => deeper(0)).toThrow();
  const spawned = record(world, 'spawned');
  expect([world.size, world.place(FLOOR), spawned.length]).toEqual([0, { ok: true, id: 1 }, 1]);
});

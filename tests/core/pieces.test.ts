import { Catalog, Owner, type Vec3, World } from 'basewright';
import { describe, expect, test } from 'vitest';
import { alice, down, near, ok, record, Site, sorted, thrown, verdict } from './support.js';

describe('queries', () => {
  test('yaw turns forward from z towards x', () => {
    const site = new Site();
    const wall = site.get(site.spawn('wall_maple', [0, 9, 0], 0.5));
    expect(wall.rotation).toEqual(near([0, Math.sin(0.25), 0, Math.cos(0.25)]));
    expect(site.world.raycast({ origin: [0, 9, 9], direction: [0, 0, -3] })?.normal).toEqual(
      near([Math.sin(0.5), 0, Math.cos(0.5)]),
    );
  });

  test('a piece is in the region of its pivot, but is seen wherever its body reaches', () => {
    const site = new Site();
    const floor = site.put('floor_maple', [127, 0, -1]);
    expect([site.get(floor).region, [...site.world.inRegion(32, 31)], [...site.world.inRegion(33, 32)]]).toEqual([
      [32, 31],
      [floor],
      [],
    ]);
    expect([site.world.raycast(down(129, 1))?.id, site.check('floor_maple', [130, 0, 2])]).toEqual([
      floor,
      'obstructed',
    ]);
  });

  test('within goes by the distance to the pivot', () => {
    const site = new Site();
    const pivots: Vec3[] = [
      [3, 4, 0],
      [-3, 0, -4],
      [0, 5.01, 0],
      [4, 4, 4],
    ];
    const ids = pivots.map((pivot) => site.spawn('crate_maple', pivot));
    expect(sorted(site.world.within([0, 0, 0], 5))).toEqual(ids.slice(0, 2));
    expect(site.world.within([0, 0, 0], 1e300)).toHaveLength(4);
  });

  test('a ray passes through openings, and stops at its limit', () => {
    const site = new Site();
    const { walls } = site.room({ walls: ['doorway_maple'] });
    const ray = { origin: [0, 1, 10], direction: [0, 0, -2] } as const;
    expect(site.world.raycast(ray)).toEqual({
      id: walls[2],
      point: near([0, 1, -2.75]),
      normal: near([0, 0, 1]),
      distance: expect.closeTo(12.75),
    });
    expect(site.world.raycast(ray, 12)).toBeNull();
    expect(thrown(() => site.world.raycast({ ...ray, direction: [0, 0, 0] }))).toMatch(/direction must not be zero/);
  });

  test('many rays at once meet what each meets alone', () => {
    const site = new Site();
    const { walls } = site.room({ walls: ['doorway_maple'] });
    const rays = [down(1, 1), down(40, 40), { origin: [0, 1, 10], direction: [0, 0, -2] }, down(1, 1)];
    rays[3].direction = [0, 1, 0];
    const numbers = rays.flatMap((ray) => [...ray.origin, ...ray.direction]);
    for (const options of [undefined, { ignore: walls }]) {
      const alone = rays.map((ray) => site.world.raycast(ray, 500, options));
      expect(new Set(alone.map((hit) => (hit ? typeof hit.id : 'none'))).size).toBe(3);
      for (const given of [numbers, Float32Array.from(numbers), Float64Array.from(numbers)]) {
        expect(site.world.raycastAll(given, 500, options)).toEqual({
          ids: Uint32Array.from(alone, (hit) => hit?.id ?? 0),
          distances: Float32Array.from(alone, (hit) => hit?.distance ?? Number.POSITIVE_INFINITY),
          normals: Float32Array.from(alone.flatMap((hit) => hit?.normal ?? [0, 0, 0])),
        });
      }
    }
    expect(site.world.raycastAll(new Float32Array()).ids).toHaveLength(0);
    expect(thrown(() => site.world.raycastAll(numbers.slice(1)))).toMatch(/rays must have 6 numbers for each/);
    expect(thrown(() => site.world.raycastAll([...numbers, 0, 0, 0, 0, 0, 0]))).toMatch(/ray 4: .*must not be zero/);
  });

  test('many centres at once find what each finds alone', () => {
    const site = new Site();
    site.room();
    const centers: Vec3[] = [
      [3, 2, 3],
      [90, 0, 0],
      [0, 0, 0],
    ];
    const { ids, starts } = site.world.withinAll(Float32Array.from(centers.flat()), 4);
    const found = centers.map((_, index) => ids.subarray(starts[index], starts[index + 1]));
    expect(found).toEqual(centers.map((center) => site.world.within(center, 4)));
    expect(found.map((list) => list.length > 0)).toEqual([true, false, true]);
    expect(thrown(() => site.world.withinAll(Float32Array.of(0, Number.NaN, 0), 4))).toMatch(/center 0: .*finite/);
  });

  test('structures link by their corners however large they are, and however far out', () => {
    const corners = [-3, 117].map((x) => [x, 0, 3]);
    const form = { solids: [{ center: [57, 0, 3], size: [120, 1, 1] }], corners };
    const catalog = Catalog.stock().with([{ key: 'span', health: 100, form }]);
    for (const [item, x] of [
      ['roof_maple', 400_000],
      ['span', 0],
    ]) {
      const pieces = [
        { id: 1, item: 'floor_maple', position: [x, 0, 0] },
        { id: 2, item, position: [x + 6, 0, 0] },
      ];
      const world = World.fromRecords(pieces, { catalog });
      expect([[...world.connected(1)], [...world.floating()]]).toEqual([[1, 2], []]);
      expect(world.remove(1)).toMatchObject({ removed: [1, 2] });
    }
  });

  test('stairs descend one storey from their back edge', () => {
    const site = new Site();
    site.spawn('ramp_maple', [0, 10, 0]);
    expect([-3, 0, 3].map((z) => site.world.raycast(down(0, z * 0.999))?.point[1])).toEqual(near([10.25, 8.125, 6], 1));
  });

  test('links lists who is at each corner, edge and slot', () => {
    const site = new Site();
    const { floor, pillars, wall } = site.front('doorway_maple');
    const door = site.put('door_maple', site.world.slots(wall)[0].position);
    expect(site.world.links(wall).map(({ kind, index, pieces }) => [kind, index, ...pieces])).toEqual([
      ['corner', 0, floor, pillars[0]],
      ['corner', 1, floor, pillars[1]],
      ['corner', 2, pillars[1]],
      ['corner', 3, pillars[0]],
      ['edge', 0, floor],
      ['edge', 1],
      ['slot', 0, door],
    ]);
  });
});

describe('ids', () => {
  test('count up from 1 and are never given twice, also after loading', () => {
    const site = new Site();
    expect([site.spawn('crate_maple'), site.spawn('crate_maple')]).toEqual([1, 2]);
    ok(site.world.remove(2));
    expect([new Site(World.load(site.world.save())).spawn('crate_maple'), site.spawn('crate_maple')]).toEqual([3, 3]);
    expect([...site.world.pieces()].map((piece) => piece.id)).toEqual([1, 3]);
  });

  test('run out instead of wrapping', () => {
    const site = new Site();
    site.spawn('crate_maple', [50, 0, 0]);
    const last = new Site(World.fromRecords([{ ...site.world.collectRecords()[0], id: 2 ** 32 - 2 }]));
    expect(last.put('floor_maple')).toBe(2 ** 32 - 1);
    const next = last.placement('floor_maple', [6, 0, 0]);
    expect([last.world.check(next), last.world.place(next), last.world.spawn(next)].map(verdict)).toEqual(
      Array(3).fill('idsExhausted'),
    );
    expect(thrown(() => last.world.get(2 ** 32))).toMatch(/^invalidArgument/);
  });

  test('that are gone are refused', () => {
    const { world } = new Site();
    const results = [
      world.damage(9, { amount: 1 }),
      world.repair(9, { amount: 1 }),
      world.salvage(9),
      world.remove(9),
      world.move(9, {}),
      world.setTransform(9, {}),
      world.setOwner(9, null),
      world.setData(9, {}),
    ];
    expect([...new Set(results.map(verdict)), world.get(9)]).toEqual(['notFound', undefined]);
  });
});

describe('data', () => {
  test('is replaced part by part, and read as a copy', () => {
    const site = new Site();
    const id = site.put('floor_maple');
    const events = record(site.world, 'dataChanged');
    ok(site.world.setData(id, { tags: ['gate'], attributes: { heat: 1.5 }, extension: '{}' }));
    ok(site.world.setData(id, { extension: null }));
    site.get(id).data.tags.push('scribble');
    expect([site.get(id).data, events]).toEqual([
      { tags: ['gate'], attributes: { heat: 1.5 }, extension: null },
      [{ id }, { id }],
    ]);
  });

  test('refuses an attribute that JavaScript would lose', () => {
    const attributes = JSON.parse('{"__proto__":1}');
    expect(thrown(() => new World().setData(1, { attributes }))).toMatch(/^invalidArgument.*__proto__/);
  });

  test('has limits', () => {
    const site = new Site();
    const id = site.put('floor_maple');
    for (const data of [{ tags: ['x'.repeat(257)] }, { extension: 'x'.repeat(65_537) }]) {
      expect(thrown(() => site.world.setData(id, data))).toMatch(/^tooLarge/);
    }
  });
});

describe('records', () => {
  const house = () => {
    const site = new Site().at([10, 0, 10], 1, alice);
    const { walls } = site.room({ walls: ['doorway_maple'] });
    ok(site.world.setData(site.put('door_maple', [0, 1.4487, 3]), { tags: ['front'] }));
    ok(site.world.damage(walls[1], { amount: 7 }));
    ok(site.world.spawn({ item: 'roof_maple', position: [0, 30, 0], scale: [2, 2, 2], owner: Owner.faction('red') }));
    return site.world;
  };

  test('survive JSON, and rebuild the same world', () => {
    const world = house();
    const records = world.collectRecords();
    const parsed = JSON.parse(JSON.stringify(records));
    expect(parsed).toStrictEqual(records);
    expect(World.fromRecords(parsed.reverse()).digest()).toBe(world.digest());
  });

  test('keep ids, unknown items and game fields; the next id is the highest plus one', () => {
    const game = { instanceId: 7, build: 6, stateBase64: 'AQID' };
    const given = { ...house().collectRecords()[10], id: 500, item: 'unknown:4242', game };
    const site = new Site(World.fromRecords([given]));
    expect(site.world.collectRecords()).toMatchObject([
      { id: 500, item: 'unknown:4242', maxHealth: null, host: null, game },
    ]);
    expect(site.spawn('crate_maple')).toBe(501);
  });

  test('never let stored links or regions decide', () => {
    const [floor, pillar] = house().collectRecords();
    const world = World.fromRecords([floor, { ...pillar, position: [300, 9, 0] }]);
    expect([[...world.floating()], world.get(pillar.id)?.region]).toEqual([[pillar.id], [34, 32]]);
  });

  test('refuse a zero or repeated id', () => {
    const [floor, pillar] = house().collectRecords();
    expect(thrown(() => World.fromRecords([{ ...floor, id: 0 }]))).toMatch(/^invalidArgument: records\[0\].*id/);
    expect(thrown(() => World.fromRecords([floor, { ...pillar, id: 1 }]))).toMatch(
      /^invalidArgument: records\[1\].*twice/,
    );
  });

  test('can be spawned again as they are', () => {
    const piece = new Site(house()).get(1);
    expect(ok(new World().spawn({ ...piece, yaw: piece.yaw ?? 0, health: 5 })).id).toBe(1);
  });
});

test('a freed world says so, and can be freed again', () => {
  const world = new World();
  world.free();
  world.free();
  expect([thrown(() => world.size), thrown(() => world.pieces())]).toEqual(
    Array(2).fill('freed: this world has been freed'),
  );
});

import { type TerrainPatch, World } from 'basewright';
import { replay } from 'basewright/net';
import { describe, expect, test } from 'vitest';
import { alice, down, must, near, ok, Site, thrown, verdict } from '../core/support.js';
import { bytesOf, hut, kitWorld, serve } from './support.js';

const SIDE = 513;
const hills = () => ({
  origin: [-256, -256] as const,
  cellSize: 1,
  columns: SIDE,
  heights: new Float32Array(SIDE ** 2),
});
/** Eleven points each way around the origin. */
const pit = (height: number): TerrainPatch => ({
  column: 251,
  row: 251,
  columns: 11,
  heights: Array(121).fill(height),
});

describe('a patch', () => {
  test('is all that is journalled and sent', () => {
    const world = new World({ terrain: hills() });
    world.setObstacles(Array.from({ length: 99 }, (_, x) => ({ center: [x, 0, 99], size: [1, 1, 1] })));
    const { join, start, entries } = serve(world);
    const { replica, heard } = join(alice);
    heard.length = 0;
    world.patchTerrain({ column: 256, row: 257, columns: 2, heights: Float32Array.of(4, 8) });
    expect(Math.max(bytesOf(heard), bytesOf(entries))).toBeLessThan(100);
    const restored = World.load(start);
    replay(restored, entries[0]);
    for (const each of [world, replica.world, restored, World.load(world.save())]) {
      expect([each.groundHeight(0.5, 1), each.raycast(down(1, 1))?.point]).toEqual([6, near([1, 8, 1])]);
    }
    expect(restored.digest()).toBe(world.digest());
  });

  test.each(['floor_maple', 'deck'])('can leave a %s without ground, also after a save, until it is undone', (item) => {
    const world = kitWorld({ terrain: hills(), history: 5 });
    const ids = [0, 60].map((x) => ok(world.place({ item, position: [x, 0.2, 0] })).id);
    const [digest, { replica }] = [world.digest(), serve(world).join(alice)];
    const floating = () => [world, replica.world, World.load(world.save())].map((each) => [...each.floating()]);
    world.patchTerrain(pit(-30));
    expect(floating()).toEqual(Array(3).fill([ids[0]]));
    world.undo();
    expect([floating(), world.digest()]).toEqual([[[], [], []], digest]);
    world.redo();
    expect(floating()).toEqual(Array(3).fill([ids[0]]));
    world.patchTerrain(pit(0));
    expect([floating(), world.digest()]).toEqual([[[], [], []], digest]);
  });

  test('that is bad, or is rolled back, changes nothing', () => {
    const world = new World({ terrain: hills() });
    const digest = world.digest();
    const faults = [
      { column: 503 },
      { row: 2 ** 32 - 1 },
      { columns: 7 },
      { heights: new Float32Array(11).fill(Number.NaN) },
    ];
    for (const fault of faults)
      expect(thrown(() => world.patchTerrain({ ...pit(1), ...fault }))).toMatch(/^invalidArgument: .*patch/);
    thrown(() => world.transaction(() => [world.patchTerrain(pit(1)), world.setRules('vanilla')]));
    expect(world.digest()).toBe(digest);
    expect(thrown(() => new World().patchTerrain(pit(1)))).toMatch(/only a heightmap/);
  });
});

describe('a terrain function', () => {
  const terrain = { heightAt: (x: number, z: number) => 20 + x / 10 + Math.sin(z) };

  test('is asked for rays and ground, and is taken again by `load` and a replica', () => {
    const world = kitWorld({ terrain });
    const { placement } = must(world.snap('deck', down(100, 0)));
    const { id } = ok(world.place(placement));
    expect(verdict(world.check({ item: 'deck', position: [0, 25, 0] }))).toBe('noGround');
    const server = serve(world);
    const { replica } = server.join(alice, { terrain });
    world.setZones([]);
    for (const each of [world, World.load(world.save(), { terrain }), replica.world]) {
      const hit = each.raycast({ origin: [0, 25, 0], direction: [1, 0, 0] });
      expect([hit?.point, each.get(id)?.id, each.floating().length]).toEqual([near([50, 25, 0]), id, 0]);
    }
    expect([World.load(world.save()), server.join(alice).replica.world].map((it) => it.groundHeight(0, 0))).toEqual([
      null,
      null,
    ]);
  });

  test('that fails stops the call, and changes nothing', () => {
    let answer = (): number => 0;
    const world = kitWorld({ terrain: { heightAt: () => answer() } });
    const calls = [() => world.place({ item: 'deck', position: [0, 0.2, 0] }), () => world.raycast(down(0, 0))];
    answer = () => Number.NaN;
    for (const call of calls) expect(thrown(call)).toMatch(/^invalidArgument: the terrain function/);
    answer = () => {
      throw new Error('not loaded');
    };
    for (const call of calls) expect(call).toThrow('not loaded');
    answer = () => 0;
    expect(calls[0]()).toEqual({ ok: true, id: 1 });
  });
});

describe('shelter', () => {
  test('goes from the open field to a closed hut, and sees an open door from any corner', () => {
    const world = kitWorld();
    expect(world.shelterAt([0, 1.5, 0])).toEqual({ roofed: false, enclosed: false, cover: 0 });
    const { door, roof } = hut(world);
    const corners = () => [-0.4, 0.7].flatMap((x) => [-0.7, 0.5].map((z) => world.shelterAt([x, 1.8, z]).enclosed));
    expect([world.shelterAt([0, 1.5, 0]), corners()]).toEqual([
      { roofed: true, enclosed: true, cover: 1 },
      Array(4).fill(true),
    ]);
    world.use(door);
    expect(corners()).toEqual(Array(4).fill(false));
    world.use(door);
    world.remove(roof);
    expect(world.shelterAt([0, 1.5, 0])).toEqual({ roofed: false, enclosed: false, cover: expect.closeTo(0.8, 0) });
  });

  test('knows a stock room with an empty window from a closed one', () => {
    const sheltered = ['wall_maple', 'window_maple'].map((item) => {
      const site = new Site();
      site.room({ walls: [item] });
      return site.world.shelterAt([2, 1, -2]).enclosed;
    });
    expect(sheltered).toEqual([true, false]);
  });
});

test('a ray passes through ids, and through the other kind', () => {
  const world = kitWorld();
  const { door, walls } = hut(world);
  const ray = { origin: [0, 1, 5], direction: [0, 0, -1] } as const;
  const filters = [
    {},
    { ignore: Uint32Array.of(door) },
    { kind: 'structure' },
    { kind: 'barricade', ignore: [door] },
  ] as const;
  expect(filters.map((filter) => world.raycast(ray, 99, filter)?.id)).toEqual([door, walls[0], walls[0], undefined]);
});

test('`nextId` keeps the ids of removed pieces from coming back', () => {
  const site = new Site();
  site.world.remove(site.front().wall);
  const { nextId } = site.world;
  const copy = World.fromRecords(site.world.collectRecords(), { nextId });
  expect([nextId, copy.digest()]).toEqual([5, site.world.digest()]);
  expect(World.fromRecords(site.world.collectRecords(), { nextId: 1 }).nextId).toBe(4);
});

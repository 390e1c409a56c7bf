import type { Ray } from 'basewright';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../bench/worlds/random.js';
import { alice, down, must, near, ok, QUARTER, radians, record, Site, STOREY, verdict } from './support.js';

describe('snap', () => {
  test('puts a first floor where the ray meets the ground, with turn and lift', () => {
    const { world } = new Site({ terrain: { height: 3 } });
    const at = (lift: number) => must(world.snap('floor_maple', down(7, 9), { turn: 0.7, lift })).placement;
    expect(at(0.5)).toEqual({ item: 'floor_maple', position: [7, 3.5, 9], yaw: expect.closeTo(0.7) });
    expect(at(5).position[1]).toBe(4);
  });

  test('prefers the free spot nearest to the ray, within 8 m of its hit', () => {
    const site = new Site();
    site.put('floor_maple');
    const at = (x: number, z: number) => site.world.snap('floor_maple', down(x, z))?.placement.position;
    expect([at(5, 1), at(1, -2), at(13, 0), at(15, 0)]).toEqual([
      [6, 0, 0],
      [0, 0, -6],
      [6, 0, 0],
      [15, 0, 0],
    ]);
    expect(site.world.snap('wall_maple', down(30, 0))).toBeNull();
  });

  test('leaves out spots that are far to the side of the ray', () => {
    const site = new Site();
    site.put('floor_maple');
    expect(site.world.snap('pillar_maple', down(8, 3, 3))).toBeNull();
    expect(site.world.snap('pillar_maple', down(8, 3, 30))?.placement.position).toEqual([3, STOREY / 2, 3]);
  });

  test('returns a spot that only lacks a pillar, with its refusal', () => {
    const site = new Site();
    site.put('floor_maple');
    expect(site.world.snap('wall_maple', down(0, 2.5))).toMatchObject({
      placement: { position: [0, STOREY / 2, 3] },
      verdict: { reason: 'missingPillar' },
    });
  });

  test('finds a spot with only sky behind it', () => {
    const site = new Site();
    const { wall } = site.front('doorway_maple');
    const level: Ray = { origin: [0, 1.5, -20], direction: [0, 0, 1] };
    expect(site.world.snap('door_maple', level)?.placement.position).toEqual(site.world.slots(wall)[0].position);
    expect(site.world.snap('floor_maple', { origin: [0, 9, 0], direction: [0, 1, 0] })).toBeNull();
  });

  test.each([
    ['wall_maple', 2],
    ['floor_maple_triangle', 3],
    ['floor_maple', 4],
  ])('turns %s to the nearest of its %i orientations', (item, count) => {
    const site = new Site();
    site.put('floor_maple');
    const yaws = new Set<number>();
    for (let degrees = 5; degrees < 360; degrees += 10) {
      const yaw = must(site.world.snap(item, down(0, 4), { turn: radians(degrees) })?.placement.yaw);
      expect(Math.cos(yaw - radians(degrees))).toBeGreaterThan(Math.cos(Math.PI / count) - 1e-6);
      yaws.add((Math.round((yaw * 180) / Math.PI) + 720) % 360);
    }
    expect(yaws.size).toBe(count);
  });

  test('turns a free barricade freely, and a wall-mounted one outwards', () => {
    const site = new Site();
    site.room();
    expect(site.world.snap('crate_maple', down(1, 1, 3), { turn: 0.3 })?.placement).toMatchObject({
      position: near([1, 1, 1]),
      yaw: expect.closeTo(0.3),
    });
    expect(site.world.snap('torch_maple', { origin: [0, 2, 0], direction: [1, 0, 0] })).toMatchObject({
      placement: { position: near([2.55, 2, 0]), yaw: expect.closeTo(-QUARTER) },
      verdict: { ok: true },
    });
  });

  test("gives the actor's verdict", () => {
    const by = { ...alice, position: [0, 0, 99] as const };
    expect(new Site().world.snap('floor_maple', down(0, 0), { by })?.verdict).toMatchObject({ reason: 'outOfReach' });
  });

  test('changes nothing and runs no hooks, like check', () => {
    const { world } = new Site();
    const [digest, changes] = [world.digest(), record(world, 'changed')];
    world.hook('place', () => false);
    const snapped = must(world.snap('floor_maple', down(0, 0)));
    expect([snapped.verdict, world.check(snapped.placement), world.digest(), changes]).toEqual([
      { ok: true },
      { ok: true },
      digest,
      [],
    ]);
  });

  test.each([1, 2, 3])('gives the verdict of placing, for random rays over random base %i', (seed) => {
    const random = seeded(seed);
    const site = new Site().at([2000 * random(), 0, 2000 * random()], 6 * random());
    const shapes =
      'floor floor pillar pillar pillar wall doorway window garage roof hole stairs post rampart door gate shutter hatch ladder crate torch fortification';
    const items = [
      ...shapes.split(' ').map((shape) => `${shape}_maple`),
      'floor_maple_triangle',
      'roof_maple_triangle',
      'charge',
    ];
    site.room();
    const seen = new Set<string>();
    for (let round = 0; round < 1500; round++) {
      const spread = (size: number) => (random() - 0.5) * size;
      const ray: Ray = {
        origin: site.point([spread(20), 3 + 15 * random(), spread(20)]),
        direction: [spread(2), -random(), spread(2)],
      };
      const snapped = site.world.snap(items[Math.floor(random() * items.length)], ray, {
        turn: spread(7),
        lift: spread(2),
      });
      if (!snapped) continue;
      const result = site.world.place(snapped.placement);
      expect(verdict(result)).toBe(verdict(snapped.verdict));
      if (result.ok) expect(site.get(result.id).position).toEqual(near(snapped.placement.position, 2));
      seen.add(verdict(result));
    }
    expect([...seen]).toEqual(expect.arrayContaining(['ok', 'missingPillar', 'obstructed']));
    expect(site.world.size).toBeGreaterThan(300);
  });
});

describe('spots', () => {
  test('lists each free spot once, nearest first', () => {
    const site = new Site().at([0, 0, 0], 0.6);
    site.front('doorway_maple');
    const count = (item: string) => site.world.spots(item, [0, 0, 0], 7).length;
    expect(['floor_maple', 'door_maple', 'crate_maple', 'pillar_maple'].map(count)).toEqual([4, 1, 0, 2]);
    for (const spot of site.world.spots('floor_maple', [0, 0, 0], 7)) ok(site.world.check(spot));
    expect(site.world.spots('floor_maple', site.point([5, 0, 0]), 20)[0].position).toEqual(near(site.point([6, 0, 0])));
  });
});

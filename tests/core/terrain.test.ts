import { describe, expect, test } from 'vitest';
import { down, near, Site, thrown, withCustom } from './support.js';

/** Rises 1 m for each metre of x, from 0 at x = 0 to 20. */
const hill = { origin: [0, -20] as const, cellSize: 20, columns: 2, heights: Float32Array.of(0, 20, 0, 20, 0, 20) };

describe('terrain', () => {
  test("must be at most 10 m below a floor's top, or the item's own height", () => {
    const site = new Site({ terrain: { height: 5 }, catalog: withCustom('floor_maple', { terrainTestHeight: 2 }) });
    expect([site.check('floor_maple', [0, 14.7, 0]), site.check('floor_maple', [0, 14.8, 0])]).toEqual([
      'ok',
      'noGround',
    ]);
    expect([site.check('custom', [0, 6.7, 0]), site.check('custom', [0, 6.8, 0])]).toEqual(['ok', 'noGround']);
  });

  test('may bury a post partly, but not wholly', () => {
    const site = new Site({ terrain: hill });
    site.put('floor_maple', [5, 3, 0]);
    expect(site.check('post_maple', [8, 3.9, 3])).toBe('underground');
    site.world.setTerrain({ height: 4 });
    expect(site.check('post_maple', [8, 3.9, 3])).toBe('ok');
  });

  test('passes every ground test when it is unknown', () => {
    const site = new Site({ terrain: null });
    expect([
      site.check('floor_maple', [0, 900, 0]),
      site.check('floor_maple', [0, -900, 0]),
      site.check('crate_maple', [0, 77, 0]),
    ]).toEqual(['ok', 'ok', 'ok']);
    expect([site.world.raycast(down(0, 0)), site.world.groundHeight(0, 0)]).toEqual([null, null]);
  });

  test('is interpolated, and hit by rays', () => {
    const { world } = new Site({ terrain: hill });
    expect(world.raycast(down(7, 3))).toMatchObject({
      id: null,
      point: near([7, 7, 3]),
      normal: near([-Math.SQRT1_2, Math.SQRT1_2, 0]),
    });
    expect([world.groundHeight(7, 3), world.groundHeight(99, 0), world.terrain]).toEqual([7, 20, hill]);
  });

  test('is refused when its heights do not make whole rows', () => {
    const { world } = new Site();
    expect(thrown(() => world.setTerrain({ ...hill, columns: 4 }))).toMatch(/^invalidArgument: terrain.heights/);
    expect(world.terrain).toEqual({ height: 0 });
  });
});

describe('obstacles', () => {
  const rocky = () => {
    const site = new Site();
    site.world.setObstacles([{ center: [0, 15, 0], size: [20, 30, 4], yaw: Math.PI / 2 }]);
    return site;
  };

  test('carry floors, which may sink into them, and free barricades', () => {
    const site = rocky();
    expect([
      site.check('floor_maple', [0, 35, 0]),
      site.check('floor_maple', [0, 29, 0]),
      site.check('floor_maple', [9, 35, 0]),
    ]).toEqual(['ok', 'ok', 'noGround']);
    expect(site.get(site.put('crate_maple', [0, 30.75, 8])).host).toBeNull();
    expect(site.world.raycast(down(0, -8))).toMatchObject({ id: null, distance: 20 });
  });

  test('obstruct everything else', () => {
    const site = rocky();
    site.put('floor_maple', [4, 0, 0]);
    expect([
      site.check('pillar_maple', [1, 2.125, 3]),
      site.check('crate_maple', [-2.2, 0.75, 0]),
      site.check('pillar_maple', [7, 2.125, 3]),
    ]).toEqual(['obstructed', 'obstructed', 'ok']);
  });
});

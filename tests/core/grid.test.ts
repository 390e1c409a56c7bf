import { HEIGHT, PILLAR, snapToGrid, type Vec3, WALL, World } from 'basewright';
import { describe, expect, test } from 'vitest';
import {
  distance,
  down,
  must,
  near,
  ok,
  QUARTER,
  radians,
  Site,
  STOREY,
  sorted,
  thrown,
  verdict,
  withCustom,
} from './support.js';

const HALF = STOREY / 2;
/** From a triangle's pivot to its tip. */
const TIP = 2.19615;

describe.each([
  ['at the origin', [0, 0, 0] as Vec3, 0],
  ['at 37°, 4 km out', [4000, 0, -3900] as Vec3, radians(37)],
])('the grid %s', (_, origin, yaw) => {
  const fresh = (options = {}) => new Site(options).at(origin, yaw);

  test('takes a two-storey house with every shape', () => {
    const site = fresh();
    site.room({ walls: ['doorway_maple', 'garage_maple', 'window_maple', 'wall_ramp_maple'], roof: 'stairs_maple' });
    site.room({ storey: 1, roof: 'hole_maple' });
    site.put('ramp_maple', [6, STOREY, 0]);
    site.put('roof_maple_triangle', [0, STOREY, 6]);
    site.put('floor_maple_triangle', [0, 0, 6]);
    for (const side of [-3, 3]) site.put('post_maple', [side, 2 * STOREY + 0.9, 3]);
    site.put('rampart_maple', [0, 2 * STOREY + 0.9, 3]);
    expect([site.world.size, site.world.floating().length]).toEqual([25, 0]);
  });

  test('tells a missing pillar, a taken edge and thin air apart', () => {
    const site = fresh();
    const { wall } = site.front();
    const refusals = [
      [3, HALF, 0],
      [0, HALF, 3],
      [0, 20, 3],
    ].map((at, index) => site.world.check(site.placement('wall_maple', at as never, index === 0 ? QUARTER : 0)));
    expect(refusals).toMatchObject([
      { reason: 'missingPillar' },
      { reason: 'occupied', blockers: [wall] },
      { reason: 'noSupport' },
    ]);
    expect(new Set(refusals.map((it) => !it.ok && it.message)).size).toBe(3);
  });

  test('holds one piece in a cell', () => {
    const site = fresh();
    site.front();
    site.put('post_maple', [3, 0.9, -3]);
    expect([
      site.check('pillar_maple', [3, HALF, -3]),
      site.check('post_maple', [3, 0.9, 3]),
      site.check('rampart_maple', [0, 0.9, 3]),
      site.check('roof_maple', [0, 0, 0], QUARTER),
    ]).toEqual(Array(4).fill('occupied'));
  });

  test('refuses a triangle on the same triangle, in any of its three turns', () => {
    const site = fresh();
    site.put('floor_maple_triangle');
    const middle = (TIP - 6) / 3;
    for (const turn of [0, 1, 2].map((third) => radians(120 * third))) {
      const pivot: Vec3 = [-middle * Math.sin(turn), 0, middle - middle * Math.cos(turn)];
      expect(site.check('floor_maple_triangle', pivot, turn)).toBe('occupied');
    }
  });

  test('closes a ring of six triangles, and one pillar serves them all', () => {
    const site = fresh();
    const ring = [site.put('floor_maple_triangle')];
    for (let step = 1; step < 6; step++) {
      const angle = Math.PI + radians(60 * step);
      const [x, , z] = site.point([3.4 * Math.sin(angle), 0, TIP + 3.4 * Math.cos(angle)]);
      ring.push(ok(site.world.place(must(site.world.snap('floor_maple_triangle', down(x, z))).placement)).id);
    }
    const pillar = site.put('pillar_maple', [0, HALF, TIP]);
    expect(site.world.links(pillar)[0].pieces).toEqual(ring);
    expect(
      site.world
        .links(ring[0])
        .filter((link) => link.kind === 'edge')
        .flatMap((link) => link.pieces),
    ).toHaveLength(2);
  });

  test('moves a piece that is within 5 cm and 1° onto its spot, and no other', () => {
    const site = fresh();
    site.room();
    expect([
      site.check('roof_maple', [6.07, STOREY, 0]),
      site.check('roof_maple', [6, STOREY, 0], radians(1.5)),
    ]).toEqual(['noSupport', 'noSupport']);
    const roof = site.get(site.put('roof_maple', [6.03, STOREY - 0.02, 0.02], radians(0.9)));
    expect([...roof.position, must(roof.yaw)]).toEqual(near([...site.point([6, STOREY, 0]), yaw], 2));
  });

  test('lets a pillar hang from a corner, and a wall from an edge', () => {
    const site = fresh();
    site.room();
    site.put('roof_maple', [6, STOREY, 0]);
    for (const forward of [-3, 3]) site.put('pillar_maple', [9, HALF, forward]);
    expect(site.check('wall_maple', [9, HALF, 0], QUARTER)).toBe('ok');
    expect(site.check('pillar_maple', [15, HALF, 3])).toBe('noSupport');
  });

  test('has an edge above a rampart between pillars, but not between posts', () => {
    for (const [column, y, result] of [
      ['pillar_maple', HALF, 'ok'],
      ['post_maple', 0.9, 'noSupport'],
    ] as const) {
      const site = fresh();
      site.put('floor_maple');
      expect(site.check('rampart_maple', [0, 0.9, 3])).toBe('missingPillar');
      for (const side of [-3, 3]) site.put(column, [side, y, 3]);
      expect(site.check('roof_maple', [0, STOREY, 0])).toBe('noSupport');
      site.put('rampart_maple', [0, 0.9, 3]);
      expect(site.check('roof_maple', [0, STOREY, 0])).toBe(result);
      expect(site.world.spots('roof_maple', site.point([0, STOREY, 3]), 3.5)).toHaveLength(result === 'ok' ? 2 : 0);
    }
  });

  test('keeps the bodies of unconnected bases apart, but lets them touch', () => {
    const site = fresh();
    const floor = site.put('floor_maple');
    expect(site.world.check(site.placement('floor_maple', [5, 0, 1], 0.3))).toMatchObject({
      reason: 'obstructed',
      blockers: [floor],
    });
    expect(site.check('floor_maple', [6, 0.5, 2])).toBe('ok');
    expect(site.check('floor_maple', [0.05, 0.05, 0], 0.3)).toBe('occupied');
  });

  test('refuses a triangle inside the square that shares its edge', () => {
    const site = fresh();
    site.put('floor_maple');
    expect(site.check('floor_maple_triangle', [0, 0, 0])).toMatch(/occupied|obstructed/);
  });
});

describe('snapped positions do not drift', () => {
  const walk = (site: Site, cells: Vec3[]) =>
    cells.map((cell) => {
      const [x, , z] = site.point(cell);
      return ok(site.world.place(must(site.world.snap('floor_maple', down(x, z), { turn: site.yaw })).placement)).id;
    });

  test.each([37, 0, 11.3, 45, 123, 271.7])('along 120 floors at %s°, 4 km out', (degrees) => {
    const site = new Site({ bounds: { min: [-8000, -99, -8000], max: [8000, 99, 8000] } }).at(
      [4000, 0, 4000],
      radians(degrees),
    );
    const ids = walk(
      site,
      Array.from({ length: 120 }, (_, step) => [0, 0, 6 * step]),
    );
    expect(distance(site.get(ids[119]).position, site.point([0, 0, 714]))).toBeLessThan(0.02);
  });

  test('round a loop of 100', () => {
    const site = new Site().at([3800, 0, 3800], radians(37));
    const side = (cell: (step: number) => Vec3) => Array.from({ length: 25 }, (_, step) => cell(6 * step));
    const ids = walk(site, [
      ...side((s) => [s, 0, 0]),
      ...side((s) => [150, 0, s]),
      ...side((s) => [150 - s, 0, 150]),
      ...side((s) => [0, 0, 150 - s]),
    ]);
    const edges = site.world.links(ids[99]).filter((link) => link.kind === 'edge');
    expect(sorted(edges.flatMap((link) => link.pieces))).toEqual([ids[0], ids[98]]);
  });
});

describe('placing', () => {
  test('gives full health, and the time', () => {
    const site = new Site({ time: 77 });
    expect(site.get(site.put('floor_maple'))).toMatchObject({
      health: 500,
      healthPercent: 100,
      activeAt: 77,
      owner: null,
    });
  });

  test('needs no pillars for an item that says so', () => {
    const site = new Site({ catalog: withCustom('wall_maple', { requiresPillars: false }) });
    site.put('floor_maple');
    expect(site.check('custom', [0, HALF, 3])).toBe('ok');
  });

  test('keeps pivots within the bounds', () => {
    const site = new Site({ terrain: null });
    const pivots: Vec3[] = [
      [4096, 1024, -4096],
      [4097, 0, 0],
      [0, -1025, 0],
      [1e30, 0, 0],
    ];
    expect(pivots.map((pivot) => site.check('floor_maple', pivot))).toEqual(['ok', ...Array(3).fill('outOfBounds')]);
  });

  test('refuses a tilted floor', () => {
    expect(verdict(new World().check({ item: 'floor_maple', position: [0, 0, 0], rotation: [0.1, 0, 0, 1] }))).toBe(
      'noSupport',
    );
  });

  test('throws for an unknown item, and for a yaw and a rotation that disagree', () => {
    const world = new World();
    expect(thrown(() => world.place({ item: 'moat', position: [0, 0, 0] }))).toMatch(/^unknownItem.*moat/);
    expect(
      thrown(() => world.place({ item: 'floor_maple', position: [0, 0, 0], yaw: 1, rotation: [0, 0, 0, 1] })),
    ).toMatch(/^invalidArgument/);
  });

  test('spawning checks only the bounds and the pivot, and runs no hooks', () => {
    const site = new Site();
    site.world.hook('place', () => false);
    const wall = ok(
      site.world.spawn({
        item: 'wall_maple',
        position: [0, 50, 0],
        rotation: [1, 0, 0, 0],
        scale: [2, 1, 1],
        health: 9,
      }),
    ).id;
    expect(site.get(wall)).toMatchObject({ yaw: null, scale: [2, 1, 1], health: 9 });
    const spawn = (item: string, position: Vec3) => verdict(site.world.spawn({ item, position }));
    expect([
      spawn('roof_maple', [0.05, 50, 0]),
      spawn('roof_maple', [0.2, 50, 0]),
      spawn('crate_maple', [0, 50, 0]),
      spawn('crate_maple', [0, 2000, 0]),
    ]).toEqual(['occupied', 'ok', 'ok', 'outOfBounds']);
  });
});

describe('support', () => {
  test('links structures whose corners are within 2 cm on each axis', () => {
    const site = new Site();
    site.spawn('floor_maple');
    const [linked, apart] = [site.spawn('roof_maple', [6.015, 0.015, 0.015]), site.spawn('roof_maple', [-6.03, 0, 0])];
    expect([...site.world.floating()]).toEqual([apart]);
    expect([...site.world.connected(linked)]).toEqual([1, linked]);
  });

  test('leaves tilted and scaled pieces off the grid, but hit at their true tilt and scale', () => {
    const { world } = new Site({ terrain: null });
    const tilt = (degrees: number) => [Math.sin(radians(degrees) / 2), 0, 0, Math.cos(radians(degrees) / 2)] as const;
    const barely = ok(world.spawn({ item: 'doorway_maple', position: [50, 0, 0], rotation: tilt(0.4) })).id;
    const tilted = ok(world.spawn({ item: 'doorway_maple', position: [0, 0, 0], rotation: tilt(90) })).id;
    const scaled = ok(world.spawn({ item: 'roof_maple', position: [20, 0, 0], scale: [2, 4, 1] })).id;
    expect([...world.floating()]).toEqual([barely]);
    expect([world.links(tilted), world.slots(tilted), world.links(scaled)]).toEqual([[], [], []]);
    expect(world.raycast(down(2, 1.5))).toMatchObject({ id: tilted, point: near([2, 0.25, 1.5]) });
    expect(world.raycast(down(25.5, 0))).toMatchObject({ id: scaled, point: near([25.5, 1, 0]) });
    expect(verdict(world.damage(tilted, { amount: 1 }))).toBe('ok');
  });

  test('grounds walls again when their floor is put back', () => {
    const site = new Site({ rules: { collapse: false } });
    ok(site.world.remove(site.room().floor));
    expect(site.world.floating()).toHaveLength(9);
    site.put('floor_maple');
    expect(site.world.floating()).toHaveLength(0);
  });
});

describe('presets', () => {
  test('have the documented rules', () => {
    const [survival, vanilla, lattice] = (['survival', 'vanilla', 'lattice'] as const).map(
      (rules) => new World({ rules }).rules,
    );
    expect(new World().rules).toEqual(survival);
    expect(survival).toMatchObject({ grid: { edge: 6, storey: 4.25 }, collapse: true, dropHosted: true, reach: 16 });
    expect(survival.structures).toMatchObject({
      armor: { low: 1, medium: 0.75, high: 0.5, vault: 0.25 },
      decay: { after: 604_800, over: 259_200 },
    });
    expect(vanilla).toMatchObject({ collapse: false, dropHosted: false });
    expect(vanilla.barricades).toMatchObject({
      armor: { low: 1, medium: 0.5, high: 0.5, vault: 0.5 },
      decay: { after: 604_800, over: 0 },
    });
    expect(lattice).toEqual({ ...survival, preset: 'lattice', grid: { edge: 4.25, storey: 4.25 } });
  });

  test('can be overridden, for both kinds or for one', () => {
    const { rules } = new World({
      rules: { preset: 'vanilla', armor: { low: 2 }, barricades: { armor: { high: 3 }, decay: null } },
    });
    expect(rules.structures).toMatchObject({ armor: { low: 2, high: 0.5 }, decay: { over: 0 } });
    expect(rules.barricades).toMatchObject({ armor: { low: 2, high: 3 }, decay: null });
    expect(new World({ rules }).rules).toEqual(rules);
  });

  test.each([
    [{ armor: { low: -1 } }, 'rules.armor.low'],
    [{ grid: { edge: 0 } }, 'rules.grid.edge'],
    [{ colapse: true }, 'rules.colapse'],
    [{ structures: { decay: { after: Number.NaN } } }, 'rules.structures.decay.after'],
    ['creative', 'rules.preset'],
  ])('name the field of the invalid rules %j', (rules, field) => {
    expect(thrown(() => new World({ rules: rules as never }))).toMatch(new RegExp(`^invalidArgument: .*${field}`));
  });

  test('scale lengths but not thicknesses', () => {
    const site = new Site({ rules: { grid: { edge: 3, storey: PILLAR } } });
    site.put('floor_maple');
    for (const side of [-1.5, 1.5]) site.put('pillar_maple', [side, PILLAR / 2, 1.5]);
    const doorway = site.put('doorway_maple', [0, PILLAR / 2, 1.5]);
    expect(site.world.slots(doorway)[0].position).toEqual(near([0, PILLAR / 2 - (0.6763 * PILLAR) / STOREY, 1.5]));
    expect(site.world.raycast({ origin: [1, 1, -9], direction: [0, 0, 1] })?.point).toEqual(near([1, 1, 1.25]));
  });

  test('keep a lattice world on its lattice', () => {
    const site = new Site({ rules: 'lattice' });
    expect([
      site.check('floor_maple', [1, 0, 0]),
      site.check('floor_maple', [0, 0, 0], 0.5),
      site.check('floor_maple_triangle', [0, 0, 0]),
    ]).toEqual(Array(3).fill('misaligned'));
    const { placement } = must(site.world.snap('floor_maple', down(2.5, -4), { turn: 1.4 }));
    expect(placement).toMatchObject({ position: [WALL, 0, -2 * WALL], yaw: expect.closeTo(QUARTER) });
    ok(site.world.place(placement));
    expect(site.check('pillar_maple', [0, HEIGHT, -WALL])).toBe('ok');
  });

  test('snapToGrid rounds to the default lattice, ties to even', () => {
    expect([WALL, HEIGHT, PILLAR]).toEqual([2.125, 2.125, 3.1]);
    expect(snapToGrid([2, 2.5, -0.3])).toEqual([WALL, HEIGHT, 0]);
    expect(snapToGrid([WALL / 2, 1.5 * HEIGHT, -2.5 * WALL])).toEqual([0, 2 * HEIGHT, -2 * WALL]);
  });
});

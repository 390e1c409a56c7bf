import type { Vec3 } from 'basewright';
import { describe, expect, test } from 'vitest';
import { must, near, ok, QUARTER, radians, Site, STOREY, withCustom } from './support.js';

const HALF = STOREY / 2;
const DOOR: Vec3 = [0, HALF - 0.6763, 3];
const GATE: Vec3 = [0, HALF - 0.175, 3];
const WINDOW: Vec3 = [0, HALF + 0.015, 3];

describe.each([0, 37, 200])('slots in a base at %s°', (degrees) => {
  const fresh = () => new Site().at([700, 0, -900], radians(degrees));

  test.each([
    ['doorway_maple', 'door', 'door_maple', DOOR],
    ['garage_maple', 'gate', 'gate_maple', GATE],
    ['window_maple', 'window', 'shutter_maple', WINDOW],
    ['window_maple', 'window', 'glass_bulletproof', WINDOW],
  ])('%s has a %s slot that holds one %s, either way round', (host, kind, item, centre) => {
    const site = fresh();
    const { wall } = site.front(host);
    expect([0, QUARTER, Math.PI].map((yaw) => site.check(item, centre, yaw))).toEqual(['ok', 'noSupport', 'ok']);
    const { placement } = must(
      site.world.snap(item, {
        origin: site.point([1, 2, 9]),
        direction: site.at([0, 0, 0], site.yaw).point([0.1, 0, -1]),
      }),
    );
    const id = ok(site.world.place(placement)).id;
    expect(site.get(id)).toMatchObject({ host: wall, position: near(site.point(centre), 2) });
    expect(Math.sin(must(site.get(id).yaw) - site.yaw)).toBeCloseTo(0);
    expect(site.world.slots(wall)).toMatchObject([{ kind, position: near(site.point(centre), 2), pieces: [id] }]);
    expect(site.world.check(site.placement(item, centre, Math.PI))).toMatchObject({
      reason: 'occupied',
      blockers: [id],
    });
  });

  test('a hole takes a hatch four ways, and a ladder on each side that faces its centre', () => {
    const site = fresh();
    const { roof } = site.room({ roof: 'hole_maple' });
    expect([0, 1, 2, 3, 0.5].map((turns) => site.check('hatch_maple', [0, STOREY, 0], turns * QUARTER))).toEqual([
      'ok',
      'ok',
      'ok',
      'ok',
      'noSupport',
    ]);
    expect(site.world.slots(roof).map((slot) => slot.kind)).toEqual(['hatch', 'climb', 'climb', 'climb', 'climb']);
    expect(site.check('ladder_maple', [0.8, STOREY - 1.725, 0], QUARTER)).toBe('noSupport');
    const ids = [site.put('ladder_maple', [0.8, STOREY - 1.725, 0], -QUARTER), site.put('hatch_maple', [0, STOREY, 0])];
    expect(ids.map((id) => site.get(id).host)).toEqual([roof, roof]);
  });
});

describe('slots', () => {
  test('take only their own kind', () => {
    const site = new Site();
    site.front('doorway_maple');
    expect([site.check('gate_maple', DOOR), site.check('door_maple', [0, 1.5, 0])]).toEqual(['noSupport', 'noSupport']);
  });

  test('are on door and garage frames too', () => {
    const site = new Site();
    const frames = [site.put('doorframe_maple', [0, 2, 0]), site.put('garageframe_maple', [20, 2, 0])];
    const leaves = [site.put('door_maple', [0, 2 - 0.6763, 0]), site.put('gate_maple', [20, 2 - 0.175, 0])];
    expect(leaves.map((id) => site.get(id).host)).toEqual(frames);
  });

  test('keep a door clear on the side it faces, and a gate behind it', () => {
    for (const [host, item, centre, blocked] of [
      ['doorway_maple', 'door_maple', DOOR, Math.PI],
      ['garage_maple', 'gate_maple', GATE, 0],
    ] as const) {
      const site = new Site();
      site.front(host);
      const crate = site.put('crate_maple', [0, 1, 1.5]);
      expect(site.world.check(site.placement(item, centre, blocked))).toMatchObject({
        reason: 'obstructed',
        blockers: [crate],
      });
      expect(site.check(item, centre, blocked + Math.PI)).toBe('ok');
    }
  });

  test("keep a door's clearance on its own storey", () => {
    const site = new Site();
    site.room();
    site.room({ storey: 1, walls: ['doorway_maple'] });
    expect([0, Math.PI].map((yaw) => site.check('door_maple', [0, STOREY + DOOR[1], 3], yaw))).toEqual(['ok', 'ok']);
  });

  test('keep the radius of a shutter free', () => {
    const site = new Site();
    site.front('window_maple');
    site.spawn('crate_maple', [0, 2, 3.8]);
    expect(site.check('shutter_maple', WINDOW)).toBe('obstructed');
  });

  test('take several fortifications in a window if they do not overlap', () => {
    const site = new Site();
    const { wall } = site.front('window_maple');
    const boards = [site.put('fortification_maple', [-0.85, 3, 3]), site.put('fortification_maple', [0.85, 1.5, 3])];
    expect(site.world.slots(wall)[0].pieces).toEqual(boards);
    expect([
      site.check('fortification_maple', [-0.5, 2.8, 3]),
      site.check('shutter_maple', WINDOW),
      site.check('fortification_maple', [2.5, 2, 3]),
    ]).toEqual(['occupied', 'occupied', 'noSupport']);
  });

  test('let a ladder stand on a surface and go on, if its ends are free', () => {
    const site = new Site();
    const lower = site.put('ladder_maple', [0, HALF, 0], 1);
    expect(site.check('ladder_maple', [0, HALF + STOREY, 0], 1 + Math.PI)).toBe('noSupport');
    const upper = site.put('ladder_maple', [0, HALF + STOREY, 0], 1);
    expect([site.get(lower).host, site.get(upper).host]).toEqual([null, lower]);
    site.spawn('roof_maple', [0, 3 * STOREY, 0]);
    expect(site.check('ladder_maple', [0, HALF + 2 * STOREY, 0], 1)).toBe('obstructed');
  });

  test('are filled by a spawned barricade within 0.4 m', () => {
    for (const [aside, fills] of [
      [0.35, true],
      [0.45, false],
    ] as const) {
      const site = new Site();
      const { wall } = site.front('doorway_maple');
      const door = site.spawn('door_maple', [aside, DOOR[1], 3]);
      expect([site.world.slots(wall)[0].pieces, site.get(door).host]).toEqual(fills ? [[door], wall] : [[], null]);
    }
  });

  test('go with their structure', () => {
    const site = new Site();
    const { wall } = site.front('doorway_maple');
    ok(site.world.setTransform(wall, { position: [20, HALF, 3] }));
    expect([site.check('door_maple', DOOR), site.check('door_maple', [20, DOOR[1], 3])]).toEqual(['noSupport', 'ok']);
    ok(site.world.remove(wall));
    expect([site.check('door_maple', [20, DOOR[1], 3]), site.world.slots(wall)]).toEqual(['noSupport', []]);
  });
});

describe('free barricades', () => {
  test('stand on terrain or a piece, at their offset', () => {
    const site = new Site();
    const floor = site.put('floor_maple');
    const crates = [site.put('crate_maple', [1, 1.03, 1], 0.4), site.put('crate_maple', [9, 0.75, 0])];
    expect(crates.map((id) => site.get(id))).toMatchObject([
      { host: floor, position: [1, 1, 1], yaw: expect.closeTo(0.4) },
      { host: null },
    ]);
    expect(site.check('crate_maple', [-1, 1.5, -1])).toBe('noSupport');
  });

  test('need a free sphere', () => {
    const site = new Site();
    const { wall } = site.front();
    const crate = site.put('crate_maple', [0, 1, 0]);
    expect(site.world.check(site.placement('crate_maple', [0.8, 1, 0]))).toMatchObject({
      reason: 'obstructed',
      blockers: [crate],
    });
    expect(site.world.check(site.placement('crate_maple', [0, 1, 2.4]))).toMatchObject({
      reason: 'obstructed',
      blockers: [wall],
    });
    expect([site.check('crate_maple', [1.1, 1, 0]), site.check('crate_maple', [0, 1, 2.2])]).toEqual(['ok', 'ok']);
  });

  test('need 5 cm less where the radius is about the offset', () => {
    const nextToWall = (offset: number) => {
      const site = new Site({ catalog: withCustom('crate_maple', { radius: 0.5, offset }) });
      site.front();
      return site.check('custom', [0, 0.25 + offset, 2.75 - 0.47]);
    };
    expect([nextToWall(0.52), nextToWall(0.6)]).toEqual(['ok', 'obstructed']);
  });

  test.each([
    ['crate_maple', 0.75, ['ok', 'noSupport', 'noSupport']],
    ['torch_maple', 0.2, ['noSupport', 'ok', 'noSupport']],
    ['charge', 0.05, ['ok', 'ok', 'ok']],
  ])('%s goes on the faces of its build: floor, wall, ceiling', (item, offset, results) => {
    const site = new Site();
    site.room();
    const pivots: Vec3[] = [
      [0, 0.25 + offset, 0],
      [0, 2, 2.75 - offset],
      [0, STOREY - 0.25 - offset, 0],
    ];
    expect(pivots.map((pivot) => site.check(item, pivot))).toEqual(results);
  });

  test('get their host from geometry when spawned, in either order', () => {
    const site = new Site();
    const early = site.spawn('crate_maple', [1, 21, 1]);
    const roof = site.spawn('roof_maple', [0, 20, 0]);
    expect([early, site.spawn('crate_maple', [-1, 21, -1])].map((id) => site.get(id).host)).toEqual([roof, roof]);
  });

  test('are in the way of structures', () => {
    const site = new Site();
    site.put('floor_maple');
    site.put('crate_maple', [2.8, 1, 2.8]);
    expect(site.check('pillar_maple', [3, HALF, 3])).toBe('obstructed');
  });
});

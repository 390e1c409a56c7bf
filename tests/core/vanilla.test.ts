/** Where the `vanilla` preset follows the game, and `survival` doesn't. */
import { Catalog, type Preset, type Ray, World } from 'basewright';
import { expect, test } from 'vitest';
import { alice, bob, DAY, down, must, near, Site, STOREY, verdict } from './support.js';

const offsetOf = (item: string) => must(Catalog.stock().get(item)?.offset);
const each = <T>(result: (site: Site) => T) =>
  (['vanilla', 'survival'] satisfies Preset[]).map((rules) => result(new Site({ rules })));
const AT_THE_WALL: Ray = { origin: [0, 2.4, 9], direction: [0, 0, -1] };

test('furniture stands upright on a ramp', () => {
  const verdicts = each((site) => {
    const ramp = site.spawn('ramp_maple', [0, STOREY, 0]);
    const { placement } = must(site.world.snap('crate_maple', down(0, 0)));
    const placed = site.world.place(placement);
    if (placed.ok) expect(site.get(placed.id)).toMatchObject({ host: ramp, yaw: 0 });
    return verdict(placed);
  });
  expect(verdicts).toEqual(['ok', 'noSupport']);
});

test('a pivot is along the normal of a gentle hill, and straight over a steep one', () => {
  const pivotOn = (rise: number) => {
    const heights = Float32Array.of(-50 * rise, 50 * rise);
    const world = new World({ rules: 'vanilla', terrain: { origin: [-50, 0], cellSize: 100, columns: 2, heights } });
    const { placement, verdict } = must(world.snap('crate_maple', down(0, 0)));
    expect(verdict).toEqual({ ok: true });
    return placement.position.map((along) => along / offsetOf('crate_maple'));
  };
  expect([pivotOn(0.75), pivotOn(2)]).toEqual([near([-0.6, 0.8, 0], 2), near([0, 1, 0], 2)]);
});

test.each(['barbedwire', 'ladder_maple'])('a %s goes on a wall, facing out', (item) => {
  const verdicts = each((site) => {
    site.front();
    const snap = must(site.world.snap(item, AT_THE_WALL, { turn: 2 }));
    if (snap.verdict.ok)
      expect(snap.placement).toMatchObject({ position: near([0, 2.4, 3.25 + offsetOf(item)]), yaw: 0 });
    return verdict(snap.verdict);
  });
  expect(verdicts).toEqual(['ok', 'noSupport']);
});

test('a ladder on a wall needs room at its sides, and no barricade holds one', () => {
  const site = new Site({ rules: 'vanilla' });
  site.front();
  site.spawn('charge', [0.5, 2.4, 3.25 + offsetOf('ladder_maple')]);
  expect(verdict(must(site.world.snap('ladder_maple', AT_THE_WALL)).verdict)).toBe('obstructed');
  site.spawn('locker', [20, offsetOf('locker'), 0]);
  expect(verdict(must(site.world.snap('ladder_maple', down(20, 0))).verdict)).toBe('noSupport');
});

test('a claim is measured from pivot to pivot', () => {
  const verdicts = each((site) => {
    site.at([0, 0, 0], 0, alice).put('claim', [0, offsetOf('claim'), 0]);
    return [31.5, 33].map((x) => site.at([x, 0, 0], 0, bob).check('floor_maple', [0, 0, 0]));
  });
  expect(verdicts).toEqual([
    ['claimed', 'ok'],
    ['claimed', 'claimed'],
  ]);
});

test('under any preset, rocks and hills give cover from a blast, but the ground under it doesn’t', () => {
  const blast = { center: [0, 0, 0], radius: 20, structureDamage: 50, barricadeDamage: 50 } as const;
  const damaged = each((site) => {
    for (const x of [-8, 8]) site.spawn('pillar_maple', [x, STOREY / 2, 0]);
    site.spawn('pillar_maple', [0, STOREY / 2, 12]);
    site.world.setObstacles([{ center: [4, 0, 0], size: [1, 9, 2] }]);
    site.world.setTerrain({ origin: [0, 0], cellSize: 3, columns: 1, heights: Float32Array.of(0, 0, 9, 0) });
    return site.world.explode(blast).damaged;
  });
  expect(damaged).toEqual([[1], [1]]);
});

test('a piece decays without an owner too', () => {
  const removed = each((site) => site.put('floor_maple') && site.world.advance(30 * DAY).removed);
  expect(removed).toEqual([[1], []]);
});

test.each([
  [3 * DAY, 0],
  [4 * DAY, DAY],
  [-1, DAY],
])('after %i s of downtime a piece was last active at %i', (downtime, activeAt) => {
  const times = each((site) => {
    site.put('floor_maple');
    site.world.advance(DAY);
    site.world.resume(downtime);
    return site.get(1).activeAt;
  });
  expect(times).toEqual([activeAt, 0]);
});

test.each(['ramp_maple', 'stairs_maple'])('nothing attaches in the air over the foot of %s', (item) => {
  const site = new Site();
  site.spawn(item, [0, STOREY, 0]);
  const heights = (of: string) => {
    const beyond = site.world.spots(of, [0, STOREY, 5], 9).filter(({ position }) => position[2] > 2.9);
    return [...new Set(beyond.map(({ position }) => position[1]))];
  };
  expect(['floor_maple', 'roof_maple', 'rampart_maple', 'pillar_maple'].map(heights)).toEqual([
    [0],
    [],
    [],
    [STOREY / 2],
  ]);
  expect([site.check('roof_maple', [0, STOREY, 6]), site.check('roof_maple', [0, STOREY, -6])]).toEqual([
    'noSupport',
    'ok',
  ]);
});

test('a wall stands over the foot of a ramp once it has both of its pillars', () => {
  const site = new Site();
  site.spawn('ramp_maple', [0, STOREY, 0]);
  const verdicts = [-3, 3].map((side) => {
    site.spawn('pillar_maple', [side, 1.5 * STOREY, 3]);
    return site.check('wall_maple', [0, 1.5 * STOREY, 3]);
  });
  expect(verdicts).toEqual(['noSupport', 'ok']);
});

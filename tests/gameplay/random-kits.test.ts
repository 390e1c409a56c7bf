import { Catalog, findRooms, findWeakPoints, type Item, planRaid, type Vec3, World } from 'basewright';
import { expect, test } from 'vitest';
import { distance, must, ok, verdict } from '../core/support.js';
import { dice } from './support.js';

/** Floors of three to six sides, a wall, a doorway, a pole and a door, of any size and with their pivots anywhere. */
function randomKit(next: () => number): Item[] {
  const [edge, height, thickness, sides] = [
    1 + 5 * next(),
    1.5 + 3 * next(),
    0.05 + 0.2 * next(),
    3 + Math.floor(4 * next()),
  ];
  const shifter = () => {
    const pivot = [next(), next(), next()].map((share) => 6 * share - 3);
    return ([x, y, z]: Vec3): Vec3 => [x - pivot[0], y - pivot[1], z - pivot[2]];
  };
  const floor = (key: string, count: number, ground?: number): Item => {
    const [at, radius] = [shifter(), edge / 2 / Math.sin(Math.PI / count)];
    const angles = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
    const corners = angles.map((angle) => at([radius * Math.sin(angle), 0, radius * Math.cos(angle)]));
    const profile = next() < 0.5 ? corners : [...corners].reverse();
    const form = { solids: [{ profile, extrusion: [0, -thickness, 0] as Vec3 }], corners };
    return { key, health: 100, form: ground === undefined ? form : { ...form, ground } };
  };
  const wall = (key: string, hasSlot: boolean): Item => {
    const at = shifter();
    const corners = [0, edge].flatMap((x) => [0, height].map((y) => at([x, y, 0])));
    const part = (x: number, width: number) => ({
      center: at([x, height / 2, 0]),
      size: [width, height, thickness] as Vec3,
    });
    const solids = hasSlot ? [part(edge / 8, edge / 4), part((7 * edge) / 8, edge / 4)] : [part(edge / 2, edge)];
    const slots = [
      { type: 'gap', center: at([edge / 2, height / 2, 0]), size: [edge / 2, height] as [number, number] },
    ];
    return { key, health: 100, form: { solids, corners, slots: hasSlot ? slots : [] } };
  };
  const [pole, door] = [shifter(), shifter()];
  const post = { solids: [{ center: pole([0, height / 2, 0]), size: [thickness, height, thickness] as Vec3 }] };
  const leaf = { solids: [{ center: door([0, 0, 0]), size: [edge / 2, height * 0.9, thickness / 2] as Vec3 }] };
  return [
    floor('base', sides, 1),
    floor('triangle', 3),
    floor('square', 4),
    wall('wall', false),
    wall('doorway', true),
    {
      key: 'pole',
      health: 50,
      form: { ...post, corners: [pole([0, 0, 0]), pole([0, height, 0])], joins: [[0]], turn: next() },
    },
    { key: 'door', health: 50, fits: 'gap', form: { ...leaf, opens: { hinge: door([edge / 4, 0, 0]), angle: 2 } } },
  ];
}

const SEEDS = Array.from({ length: 12 }, (_, index) => index + 1);

test.each(SEEDS)('in random kit %d, each preview is the real verdict, and blobs round-trip', (seed) => {
  const { next, pick } = dice(seed);
  const items = randomKit(next);
  const world = new World({
    catalog: Catalog.empty().with(items),
    history: 9,
    rules: { overlap: seed % 4 ? 'joints' : 'free' },
  });
  const placed = new Set<string>();
  for (let turn = 0; turn < 250; turn++) {
    const [id, roll] = [pick(world.ids()) ?? 1, next()];
    if (roll < 0.06) world.remove(id);
    else if (roll < 0.1) world.undo();
    else if (roll < 0.15) world.use(id);
    const [x, y, z] = (world.get(id)?.position ?? [500, 0, 500]).map((along) => along + 6 * next() - 3);
    const ray = { origin: [x + 3, Math.abs(y) + 6, z], direction: [-0.5, -1, next() - 0.5] } as const;
    const snap = world.snap(pick(items).key, ray, { turn: 7 * next() });
    if (!snap) continue;
    const previews = [snap.verdict, world.check(snap.placement), world.preview([{ place: snap.placement }])];
    const result = world.place(snap.placement);
    expect(previews.map(verdict)).toEqual(Array(3).fill(verdict(result)));
    if (!result.ok) continue;
    placed.add(snap.placement.item);
    expect(distance(must(world.get(result.id)).position, snap.placement.position)).toBeLessThan(0.021);
    expect(verdict(world.check(snap.placement))).not.toBe('ok');
  }
  expect(placed.size).toBeGreaterThanOrEqual(6);
  const loaded = World.load(world.save());
  expect([loaded.save(), loaded.floating(), findRooms(loaded), findWeakPoints(loaded)]).toEqual([
    world.save(),
    world.floating(),
    findRooms(world),
    findWeakPoints(world),
  ]);
  expect(() => planRaid(world, world.ids()[0], { effort: 0.1 })).not.toThrow();
});

test.each(SEEDS.slice(0, 4))('in random kit %d, a run of 150 at any angle does not drift', (seed) => {
  const items = randomKit(dice(seed).next);
  const square = { ...items[2], form: { ...must(items[2].form), ground: 1 } };
  const world = new World({ catalog: Catalog.empty().with([square]) });
  const first = must(
    world.snap('square', { origin: [-2000, 9, 1500], direction: [0, -1, 0] }, { turn: seed }),
  ).placement;
  let last = ok(world.place(first)).id;
  const [a, b] = world.model('square').corners.map(({ at }) => at);
  const [sin, cos, dx, dz] = [Math.sin(first.yaw ?? 0), Math.cos(first.yaw ?? 0), b[0] - a[0], b[2] - a[2]];
  const step = ([x, y, z]: Vec3, count: number): Vec3 => [
    x + count * (dx * cos + dz * sin),
    y,
    z + count * (dz * cos - dx * sin),
  ];
  for (let count = 0; count < 150; count++) {
    last = ok(world.place({ ...first, position: step(must(world.get(last)).position, 1) })).id;
  }
  expect(distance(must(world.get(last)).position, step(first.position, 150))).toBeLessThan(0.02);
});

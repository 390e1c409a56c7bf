import { findWeakPoints, type Material, type Piece, type Vec3, World } from 'basewright';
import { describe, expect, test } from 'vitest';
import { alice, bob, distance, must, ok, record, Site, thrown, verdict } from '../core/support.js';
import { dice, kitWorld, MATERIALS, serve } from './support.js';

const stable = (collapse = true) => kitWorld({ rules: { stability: MATERIALS, collapse }, history: 50 });
const pole = (material: string, y: number) => ({ item: `${material}_pole`, position: [0, y, 0] as Vec3 });
const roof = (x: number) => ({ item: 'roof', position: [x, 0.2, 0] as Vec3 });
const deck = (x: number) => ({ ...roof(x), item: 'deck' });

test.each([
  ['wood', 2, 16],
  ['stone', 1, 16],
  ['iron', 2, 50],
])('%s, in poles of %d m, stands %d m tall', (material, step, tallest) => {
  const world = stable();
  let height = 0;
  while (height < 99 && world.place(pole(material, height)).ok) height += step;
  expect([height, verdict(world.check(pole(material, height))), world.stability(1)]).toEqual([tallest, 'unstable', 1]);
});

test('a material that is not named loses nothing, and has no limit on the ground', () => {
  const world = stable();
  for (let y = 0; y < 80; y += 2) ok(world.place(pole('glass', y)));
  expect(world.stability(ok(world.place(pole('iron', 80))).id)).toBe(1);
});

test('a ghost has the stability that the piece then gets, and a replica agrees', () => {
  const world = stable();
  world.place(deck(0));
  const snap = must(world.snap('roof', { origin: [0.9, 5, 0], direction: [0, -1, 0] }));
  const { id } = ok(world.place(snap.placement));
  const values = [snap.stability, world.stability(id), serve(world).join(bob).replica.world.stability(id)];
  expect(values).toEqual(Array(3).fill(expect.closeTo((58 - 10) / 90, 9)));
  expect(kitWorld().snap('deck', { origin: [0, 5, 0], direction: [0, -1, 0] })).not.toHaveProperty('stability');
});

describe('a bridge', () => {
  function bridge(world: World) {
    const ends = [0, 16].map((x) => ok(world.place(deck(x))).id);
    const placements = [8, 6, 10, 4, 12, 2, 14].map(roof);
    ok(world.run([{ placeAll: { placements } }]));
    return {
      ends,
      xs: (ids: Iterable<number>) => [...ids].map((id) => must(world.get(id)).position[0]).sort((a, b) => a - b),
    };
  }

  test('loses what its other end cannot hold, as `wouldFall` and the weak points say', () => {
    const world = stable();
    const { ends, xs } = bridge(world);
    const [falls, removed] = [world.wouldFall([ends[1]]), record(world, 'removed')];
    expect(xs(falls)).toEqual([10, 12, 14]);
    expect(findWeakPoints(world)).toContainEqual({ id: ends[1], falls: [...falls] });
    world.remove(ends[1]);
    expect(removed.map(({ cause }) => cause)).toEqual(['removed', 'collapse', 'collapse', 'collapse']);
  });

  test('stands at 0 without collapse', () => {
    const world = stable(false);
    const { ends, xs } = bridge(world);
    world.remove(ends[1]);
    expect(xs(world.ids().filter((id) => world.stability(id) === 0))).toEqual([10, 12, 14]);
  });
});

test('an upgrade or a replacement that would not stand is refused', () => {
  const world = stable();
  world.place(deck(0));
  const { id } = ok(world.place({ item: 'wall', position: [0, 0.2, 1] }));
  const results = [world.upgrade(id, 'stone_wall'), world.run([{ replace: { id, item: 'stone_wall' } }])];
  expect(results.map(verdict)).toEqual(['unstable', 'unstable']);
});

test('propping up a stranger’s unstable piece is no way to bring it down', () => {
  const world = stable();
  const far = [deck(0), ...[2, 4, 6, 8, 10].map(roof)].map((it) => ok(world.spawn({ ...it, owner: alice })).id)[5];
  ok(world.salvage(ok(world.place(deck(12), bob)).id, bob));
  expect(world.stability(far)).toBe(0);
});

test('a stock floor’s centre is its pivot', () => {
  const wood = { max: 100, min: 0, vertical: 0.1, horizontal: 0.1 };
  const site = new Site({ rules: { stability: { [must(new World().catalog.get('pillar_maple')?.material)]: wood } } });
  const [pillar] = site.front().pillars;
  expect(site.world.stability(pillar)).toBeCloseTo(1 - 0.1 * (Math.hypot(3, 2.125, 3) + 0.1), 5);
});

test('bad numbers are refused by name', () => {
  const rules = (wood: Partial<Material>) => () =>
    new World({ rules: { stability: { wood: { ...MATERIALS.wood, ...wood } } } });
  expect(thrown(rules({ min: 100 }))).toBe('invalidArgument: rules.stability.wood.min must be below its max');
  expect(thrown(rules({ vertical: -1 }))).toMatch(/^invalidArgument: rules.stability.wood.vertical/);
});

/** The specification's formula, applied to every piece until nothing changes. */
function recomputed(world: World): number[] {
  const pieces = [...world.pieces()];
  const materialOf = ({ item }: Piece): Material | undefined =>
    (MATERIALS as Record<string, Material>)[must(world.catalog.get(item)?.material)];
  const centerOf = ({ item, position: [x, y, z] }: Piece): Vec3 => {
    const heights = world.model(item).corners.map(({ at }) => at[1]);
    return [x, y + Math.max(...heights) / 2, z];
  };
  const nodes = new Map(
    pieces.map((piece) => {
      const [material, ground] = [materialOf(piece), world.catalog.get(piece.item)?.form?.ground ?? -99];
      const support = piece.position[1] <= ground ? (material?.max ?? Number.POSITIVE_INFINITY) : 0;
      const links = world.links(piece.id).flatMap((link) => (link.kind === 'corner' ? link.pieces : []));
      return [piece.id, { material, support, links, center: centerOf(piece) }];
    }),
  );
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    for (const node of nodes.values()) {
      for (const { center, support } of node.links.map((id) => must(nodes.get(id)))) {
        const { max = Number.POSITIVE_INFINITY, vertical = 0, horizontal = 0 } = node.material ?? {};
        const [x, y, z] = center.map((along, axis) => along - node.center[axis]);
        const loss = horizontal + ((vertical - horizontal) * Math.atan2(Math.abs(y), Math.hypot(x, z))) / (Math.PI / 2);
        const factor = 1 - loss * (distance(center, node.center) + 0.1);
        const offer = factor > 0 ? Math.min(max, support * factor) : 0;
        if (offer > node.support) [node.support, hasChanged] = [offer, true];
      }
    }
  }
  return [...nodes.values()].map(({ material, support }) =>
    material ? Math.max(0, (support - material.min) / (material.max - material.min)) : Number(support >= 10),
  );
}

test.each([1, 2, 3, 4, 5, 6])('after random edits, seed %d, it equals a plain recomputation', (seed) => {
  const [world, { next, pick }] = [stable(seed % 2 === 0), dice(seed)];
  const items = [
    'deck',
    'roof',
    'roof',
    'wall',
    'wall',
    'stone_wall',
    'wood_pole',
    'iron_pole',
    'glass_pole',
    'glass_pole',
  ];
  ok(world.place(deck(0)));
  let [largest, fallen] = [0, 0];
  for (let edit = 1; edit <= 400; edit++) {
    const [roll, id] = [next(), pick(world.ids()) ?? 1];
    const spot = pick(world.spots(pick(items), world.get(id)?.position ?? [0, 0, 0], 3.5)) ?? deck(0);
    if (roll < 0.6) world.place(spot);
    else if (roll < 0.7) world.spawn(spot);
    else if (roll < 0.8) {
      const expected = [id, ...world.wouldFall([id])].sort();
      const result = world.remove(id);
      if (result.ok) expect(result.removed.sort()).toEqual(expected);
      fallen += expected.length - 1;
    } else if (roll < 0.85) world.upgrade(id, pick(items));
    else if (roll < 0.88) world.setTransform(id, { position: spot.position });
    else if (roll < 0.92) world.preview([{ removeAll: { ids: [id, pick(world.ids()) ?? 1] } }, { place: spot }]);
    else if (roll < 0.97) world.undo();
    else world.redo();
    largest = Math.max(largest, world.size);
    if (edit % 10 > 0) continue;
    const values = [...world.ids()].map((each) => world.stability(each));
    expect(values).toEqual(recomputed(world).map((value) => expect.closeTo(value, 5)));
    const loaded = World.load(world.save());
    expect([...loaded.ids()].map((each) => loaded.stability(each))).toEqual(values);
  }
  expect([largest > 40, fallen > 0]).toEqual([true, seed % 2 === 0]);
});

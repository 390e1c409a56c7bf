import { checkKit, findRooms, init, type Placement, type Vec3 } from 'basewright';
import timber, { cottage } from 'basewright/kits/timber';
import { beforeAll, describe, expect, test } from 'vitest';
import { at, escaping, inWorld, isSame, place, point, worldOf } from './building.js';

beforeAll(() => init());

const [FLOOR, EAVES] = [1, 3.5];

/** Foundations in these cells, and walls around them. */
function walled(material: string, cells: number[][]): Placement[] {
  const isFree = (x: number, z: number): boolean => !cells.some((cell) => cell[0] === x && cell[1] === z);
  const sides = (x: number, z: number): Placement[] =>
    [-1, 1].flatMap((step) => [
      ...(isFree(x, z + 2 * step) ? [at(`${material}_wall`, x, FLOOR, z + step)] : []),
      ...(isFree(x + 2 * step, z) ? [at(`${material}_wall`, x + step, FLOOR, z, 1)] : []),
    ]);
  return [
    ...cells.map(([x, z]) => at(`${material}_foundation`, x, FLOOR, z)),
    ...cells.flatMap(([x, z]) => sides(x, z)),
  ];
}

function huts(material: string, pitch: string): Record<string, Placement[]> {
  const top = (item: string, x: number, z: number, quarters = 0) => at(`${item}_${pitch}`, x, EAVES, z, quarters);
  const hipped = [
    top('wood_roof_hip', 1, 1, 2),
    top('wood_roof', 3, 1, 2),
    top('wood_roof_hip', 5, 1, 1),
    top('wood_roof', 1, 3, -1),
    top('wood_roof_valley', 3, 3),
    top('wood_roof_hip', 5, 3),
    top('wood_roof_hip', 1, 5, -1),
    top('wood_roof_hip', 3, 5),
  ];
  const gabled = [top('wood_roof', 1, 1, 2), top('wood_roof', 1, 3)];
  const under = (roofs: Placement[], ends: Placement[] = []): Placement[] => {
    const cells = roofs.map(({ position: [x, , z] }) => [x, z]);
    return [...walled(material, cells), ...ends, ...roofs];
  };
  const gables = [0, 2].flatMap((x) => [top(`${material}_gable`, x, 1, 1), top(`${material}_gable`, x, 3, -1)]);
  const peaks = [0, 2].map((x) => top(`${material}_peak`, x, 1, 1));
  return {
    'gabled roof': under(gabled, gables),
    ridge: under([top('wood_roof_ridge', 1, 1)], peaks),
    cap: under([top('wood_roof_cap', 1, 1)]),
    'hipped roof with a valley': under(hipped),
  };
}

function expectClosed([first, ...rest]: Placement[], inside: Vec3): void {
  const world = worldOf(timber);
  place(world, first);
  const ids = rest.map((placement) => point(world, placement));
  expect(escaping(world, [inside])).toEqual([]);
  expect(findRooms(world).rooms.filter(({ sealed }) => sealed)).not.toEqual([]);

  world.remove(ids[ids.length - 1]);
  expect(escaping(world, [inside])).not.toEqual([]);
  expect(findRooms(world).rooms.filter(({ sealed }) => sealed)).toEqual([]);
}

describe.each(['wood', 'stone'])('pointing builds a closed room of %s', (material) => {
  const roofs = ['low', 'steep'].flatMap((pitch) =>
    Object.entries(huts(material, pitch)).map(([roof, hut]) => [pitch, roof, hut] as const),
  );
  test.each(roofs)('under a %s %s', (_pitch, _roof, hut) => expectClosed(hut, [1.3, 2.6, 1.4]));

  test('under a flat roof', () => {
    expectClosed([...walled(material, [[1, 1]]), at(`${material}_floor`, 1, EAVES, 1)], [1.1, 2, 0.8]);
  });

  test('on a triangle of four triangles', () => {
    const apothem = 1 / Math.sqrt(3);
    const beyond = (item: string, from: Placement, side: number, distance: number): Placement => {
      const yaw = (from.yaw ?? 0) + (side * 2 * Math.PI) / 3;
      return { item, position: inWorld({ ...from, yaw }, [0, 0, distance]), yaw: yaw + Math.PI };
    };
    const middle = at(`${material}_foundation_triangle`, 0, FLOOR, 0);
    const tips = [0, 1, 2].map((side) => beyond(middle.item, middle, side, 2 * apothem));
    const walls = tips.flatMap((tip) => [1, 2].map((side) => beyond(`${material}_wall`, tip, side, apothem)));
    const roofs = [...tips, middle].map(
      ({ position: [x, , z], yaw }): Placement => ({
        item: `${material}_floor_triangle`,
        position: [x, EAVES, z],
        yaw,
      }),
    );
    expectClosed([middle, ...tips, ...walls, ...roofs], [0.1, 2, 0]);
  });
});

test('the kit has no warnings', () => expect(checkKit(timber.items)).toEqual([]));

test('the cottage can be built by pointing', () => {
  const world = worldOf(timber);
  place(world, cottage[0]);
  for (const placement of cottage.slice(1)) point(world, placement);
  expect([world.size, world.floating().length]).toEqual([cottage.length, 0]);
});

describe('the first thing that a player is offered', () => {
  const hut = walled('wood', [[1, 1]]);
  const [foundation] = hut;
  test.each<[string, Placement[], Vec3, Placement]>([
    ['a foundation beside another', [foundation], [1, 1, 1.8], at('wood_foundation', 1, FLOOR, 3)],
    ['a wall on the edge of a foundation', [foundation], [1, 1, 1.8], at('wood_wall', 1, FLOOR, 2)],
    ['a pole on its corner', [foundation], [1.8, 1, 1.8], at('wood_pole', 2, FLOOR, 2)],
    ['a fence along its edge', [foundation], [1, 1, 1.8], at('wood_fence', 1, FLOOR, 2)],
    ['a wall on a wall', hut, [1, 3.3, 2.1], at('wood_wall', 1, EAVES, 2)],
    ['a gable peak on a wall', hut, [1, 3.3, 2.1], at('wood_peak_low', 1, EAVES, 2)],
    ['a floor on their side of a wall', hut, [1, 3.3, 2.1], at('wood_floor', 1, EAVES, 3)],
    ['a roof over the room', hut, [1, 3.3, 2.1], at('wood_roof_steep', 1, EAVES, 1)],
  ])('is %s', (_name, built, [x, y, z], wanted) => {
    const world = worldOf(timber);
    for (const placement of built) place(world, placement);
    const snapped = world.snap(wanted.item, { origin: [1, 2.7, 6], direction: [x - 1, y - 2.7, z - 6] });
    expect(snapped?.verdict.ok && isSame(world, snapped.placement, wanted), JSON.stringify(snapped)).toBe(true);
  });
});

describe('stability', () => {
  test('lets every wooden piece of the cottage that has a stone twin become it', () => {
    const world = worldOf(timber);
    const refusals = cottage
      .map((placement) => [place(world, placement), world.catalog.get(placement.item)?.upgradesTo?.[0]] as const)
      .flatMap(([id, item]) => (item ? [world.upgrade(id, item)] : []))
      .map((result) => result.ok || result.message);
    expect(new Set(refusals)).toEqual(new Set([true]));
  });

  test.each([
    ['wood_wall', 9],
    ['stone_wall', 12],
  ])('lets %s be stacked %i high', (item, most) => {
    const world = worldOf(timber);
    place(world, at(item.replace('wall', 'foundation'), 0, FLOOR, 0));
    const verdicts = Array.from({ length: most + 1 }, (_, storey) => world.place(at(item, 0, FLOOR + 2.5 * storey, 1)));
    expect(verdicts.map((verdict) => verdict.ok || verdict.reason)).toEqual([...Array(most).fill(true), 'unstable']);
  });
});

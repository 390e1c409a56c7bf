/** Which pairs of real kits' pieces may overlap, whichever is placed first. */
import { init, type Kit, type Placement } from 'basewright';
import timber from 'basewright/kits/timber';
import { beforeAll, describe, expect, test } from 'vitest';
import { at, place, worldOf } from './building.js';
import { prototype } from './prototype.js';

beforeAll(() => init());

/** Every piece is let stand in the air, so that only the other one can be in its way. */
function verdicts(kit: Kit, a: Placement, b: Placement): string[] {
  const items = kit.items
    .filter(({ key }) => key === a.item || key === b.item)
    .map((item) => ({ ...item, form: { solids: [], ...item.form, ground: 100 } }));
  return [a, b].map((first) => {
    const world = worldOf({ name: kit.name, items });
    place(world, first);
    const verdict = world.check(first === a ? b : a);
    world.free();
    return verdict.ok ? 'ok' : verdict.reason;
  });
}

describe.each([
  { kit: timber, walls: /wall|doorway|gable|peak|fence/, slopes: /roof|stairs/, half: 1 },
  { kit: prototype, walls: /wall$|short|doorway|window|gable/, slopes: /slope|stairs/, half: 2 },
])('$kit.name', ({ kit, half, ...kinds }) => {
  const [walls, slopes] = [kinds.walls, kinds.slopes].map((kind) =>
    kit.items.map(({ key }) => key).filter((key) => kind.test(key)),
  );
  const refused = (pairs: Placement[][]): Placement[][] =>
    pairs.filter(([a, b]) => verdicts(kit, a, b).some((verdict) => verdict !== 'ok'));

  test.each([45, 60, 90, 180])('any two walls meet at %i°', (degrees) => {
    const yaw = (degrees * Math.PI) / 180;
    const turned = (item: string): Placement => at(item, half * Math.cos(yaw), 9, -half * Math.sin(yaw), degrees / 90);
    expect(refused(walls.flatMap((a, index) => walls.slice(index).map((b) => [at(a, half, 9, 0), turned(b)])))).toEqual(
      [],
    );
  });

  test('any wall stands beside any slope', () => {
    expect(refused(slopes.flatMap((a) => walls.map((b) => [at(a, 0, 9, 0), at(b, half, 9, 0, 1)])))).toEqual([]);
  });

  test('a wall meets another in a T, and does not cross it', () => {
    expect(refused(walls.map((wall) => [at(wall, 0, 9, 0), at(wall, 0, 9, half, 1)]))).toEqual([]);
    expect(refused(walls.map((wall) => [at(wall, 0, 9, 0), at(wall, 0, 9, 0, 1)]))).toHaveLength(walls.length);
  });
});

test.each([
  ['wood_wall', 'wood_wall_half', 0, 'obstructed', timber],
  ['wood_wall', 'stone_doorway', 0, 'occupied', timber],
  ['wood_foundation', 'wood_floor', 0, 'occupied', timber],
  ['wood_roof_steep', 'wood_floor', 1.25, 'obstructed', timber],
  ['wall', 'wall_half', 0, 'obstructed', prototype],
  ['wall', 'wall_short', 0, 'obstructed', prototype],
  ['slope', 'floor', 1.5, 'obstructed', prototype],
])('%s and %s, %d m higher, are %s', (a, b, above, reason, kit) => {
  expect(verdicts(kit, at(a, 0, 9, 0), at(b, 0, 9 + above, 0))).toEqual([reason, reason]);
});

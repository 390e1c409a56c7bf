import RAPIER from '@dimforge/rapier3d-compat';
import { init } from 'basewright';
import { Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { Physics } from '../../examples/game/client/physics.js';
import { createValley } from '../../examples/game/server/valley.js';

beforeAll(() => Promise.all([init(), RAPIER.init()]));

const cases = [10, 30, 60, 144].flatMap((rate) => [0.1, 0.35, 0.5, 1.25].map((step) => [rate, step]));

test.each(cases)("at %i frames a second, the example's player walks up %f m into a doorway", (rate, step) => {
  const world = createValley();
  const y = (world.groundHeight(0, 1) ?? 0) + step;
  for (const [item, z] of [
    ['wood_foundation', 0],
    ['wood_doorway', 1],
    ['wood_wall', -1],
  ] as const) {
    expect(world.place({ item, position: [0, y, z] }).ok).toBe(true);
  }
  if (step > 1) expect(world.place({ item: 'wood_stairs', position: [0, y - step, 2] }).ok).toBe(true);
  const physics = new Physics(world);
  let eyes = new Vector3();
  for (const z of [4.5, -5]) {
    for (let frame = 0; frame < 2.5 * rate; frame++) {
      const heading = new Vector3(-eyes.x, 0, z - eyes.z).clampLength(0, 1);
      eyes = physics.walk(heading, false, 1 / rate);
    }
  }
  // Up against the far wall.
  expect(eyes.z).toBeCloseTo(-0.6, 0);
  expect(eyes.y - y).toBeCloseTo(1.49, 1);
});

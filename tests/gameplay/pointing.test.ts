import { expect, test } from 'vitest';
import { near } from '../core/support.js';
import { hut, kitWorld } from './support.js';

test('a pole stands on a roof that is pointed at from above, and props it from below', () => {
  const world = kitWorld();
  world.spawn({ item: 'roof', position: [0, 2, 0] });
  const from = (y: number) => world.snap('wood_pole', { origin: [0.8, y, 0.8], direction: [0, 2 - y, 0] });
  expect([5, 1].map((y) => from(y)?.placement.position)).toEqual([near([1, 2, 1]), near([1, 0, 1])]);
});

test('a door finds the empty doorway that the ray goes through, whatever it hits later', () => {
  const world = kitWorld();
  hut(world);
  world.spawn({ item: 'doorway', position: [0, 0.2, 21] });
  expect(world.snap('door', { origin: [0, 1, 23], direction: [0, 0, -1] })?.placement.position).toEqual(
    near([-0.6, 0.2, 21]),
  );
});

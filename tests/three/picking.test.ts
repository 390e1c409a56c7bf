import { init, World } from 'basewright';
import { WorldView } from 'basewright/three';
import { Box3, PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { shed, spawn } from './drawn.js';

beforeAll(() => init());

const down = (x: number, z: number): Raycaster => new Raycaster(new Vector3(x, 50, z), new Vector3(0, -1, 0));

test.each([
  ['right', 20],
  ['left', -20],
] as const)('a %s-handed view shows a piece at z = 20 at z = %i', (handedness, z) => {
  const world = new World();
  const id = spawn(world, 'floor_pine', [5, 0, 20]);
  const view = new WorldView(world, { handedness });
  expect(view.pick(down(5, z))).toMatchObject({ id, point: [5, 0.25, 20], distance: 49.75 });
  expect(view.pick(down(5, -z))?.id).toBeNull();
  expect(view.toScene([5, 0, 20]).z).toBe(z);
  expect(view.toWorld(new Vector3(5, 0, z))).toEqual([5, 0, 20]);
  const box = new Box3(new Vector3(2, -10, z - 3), new Vector3(8, 0.25, z + 3));
  expect(view.bounds()).toEqual(box);
  expect(new Box3().setFromObject(view.exportMeshes())).toEqual(box);
});

test('picking follows a view that has been moved and scaled', () => {
  const world = new World({ terrain: null });
  const id = spawn(world, 'floor_pine', [20, 0, 0]);
  const view = new WorldView(world);
  view.position.x = 100;
  view.scale.setScalar(0.5);
  expect(view.pick(down(110, 0))?.id).toBe(id);
  expect(view.pick(down(20, 0))).toBeNull();
});

test('picking and snapping go through what is cut away', () => {
  const world = new World();
  const { floor, pillar, roof, upstairs } = shed(world);
  const view = new WorldView(world);
  expect(view.pick(down(0, -2.9))?.id).toBe(upstairs);
  view.cutaway = { height: 3.95 };
  expect([floor, pillar, roof, upstairs].map((id) => view.isCutAway(id))).toEqual([false, false, true, true]);
  expect(view.pick(down(0, -2.9))?.id).toBe(floor);
  expect(view.pick(down(0, -2.9))?.distance).toBeCloseTo(49.75, 3);
  expect(world.snap('crate_pine', view.ray(down(0, 0)))?.placement.position[1]).toBeLessThan(2);
});

test('stairs belong to the storey that they rise from', () => {
  const world = new World();
  const stairs = spawn(world, 'stairs_pine', [0, 4.25, 0]);
  const view = new WorldView(world);
  view.cutaway = { height: 3.95 };
  expect(view.pick(down(0, 0))?.id).toBe(stairs);
});

test('a box takes the pivots inside it, but none behind the camera or cut away', () => {
  const world = new World();
  const { floor, pillar, roof, upstairs } = shed(world);
  spawn(world, 'wall_pine', [0, 2, -60]);
  const view = new WorldView(world, { handedness: 'left' });
  const camera = new PerspectiveCamera();
  camera.position.set(0, 2, 30);
  const inBox = (left: number): number[] => [...view.pickBox(camera, new Vector2(1, 1), new Vector2(left, -1))];
  expect(inBox(-1)).toEqual([floor, pillar, roof, upstairs]);
  expect(inBox(0.1)).toEqual([pillar]);
  view.cutaway = { height: 3.95, ghost: true };
  expect(inBox(-1)).toEqual([floor, pillar]);
});

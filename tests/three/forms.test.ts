import { Catalog, type Item, init, World } from 'basewright';
import { WorldView } from 'basewright/three';
import { Box3, type Mesh, type MeshBasicMaterial, type Object3D, Raycaster, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { spawn } from './drawn.js';

beforeAll(() => init());

const WALL: Item = {
  key: 'wall',
  health: 10,
  form: {
    solids: [{ center: [2, 1.5, 0], size: [4, 3, 0.5] }],
    corners: [[0, 0, 0], [4, 0, 0], { at: [2, 3, 0], type: 'ridge' }],
    slots: [{ type: 'window', center: [2, 2, 0], size: [2, 1] }],
  },
};

const rounded = (point: Vector3): number[] => point.toArray().map((value) => Math.round(value * 100) / 100 + 0);

function extents(root: Object3D, name: string): number[][] {
  root.updateMatrixWorld(true);
  return root.getObjectsByProperty('name', name).map((part) => {
    const { min, max } = new Box3().setFromObject(part);
    return name === 'corner' ? rounded(min.lerp(max, 0.5)) : [...rounded(min), ...rounded(max)];
  });
}

test("a piece's form is drawn over it, follows it, and is not in a ray's way", () => {
  const world = new World({ catalog: Catalog.empty().with([WALL]), terrain: null });
  const view = new WorldView(world, { handedness: 'left' });
  const id = spawn(world, 'wall', [10, 0, 10], Math.PI / 2);
  view.setForms([id]);
  expect(extents(view, 'solids')).toEqual([[9.75, 0, -10, 10.25, 3, -6]]);
  expect(extents(view, 'slot')).toEqual([[10, 1.5, -9, 10, 2.5, -7]]);
  expect(extents(view, 'corner')).toEqual([
    [10, 0, -10],
    [10, 0, -6],
    [10, 3, -8],
  ]);
  expect(new Raycaster(new Vector3(0, 3.05, -8), new Vector3(1, 0, 0)).intersectObject(view)).toEqual([]);

  world.setTransform(id, { position: [0, 0, 0], yaw: 0 });
  expect(extents(view, 'corner')[1]).toEqual([4, 0, 0]);
  world.remove(id);
  expect(extents(view, 'corner')).toEqual([]);
});

test("an item's object can carry its form, with a colour for each type of corner", () => {
  const view = new WorldView(new World({ catalog: Catalog.empty().with([WALL]) }));
  expect(extents(view.itemObject('wall'), 'corner')).toEqual([]);
  const corners = view.itemObject('wall', { form: true }).getObjectsByProperty('name', 'corner') as Mesh[];
  const [left, right, ridge] = corners.map(({ material }) => (material as MeshBasicMaterial).color.getHex());
  expect([left === right, left === ridge]).toEqual([true, false]);
});

test('a piece without a model is drawn from its solids, with up to 64 points in a profile', () => {
  const angles = Array.from({ length: 64 }, (_, step) => (step * Math.PI) / 32);
  const profile = angles.map((angle) => [Math.cos(angle), 0, Math.sin(angle)] as const);
  const drum: Item = { key: 'drum', health: 1, form: { solids: [{ profile, extrusion: [0, 2, 0] }] } };
  const world = new World({ catalog: Catalog.empty().with([drum]), terrain: null });
  spawn(world, 'drum', [0, 0, 0]);
  const meshes = new WorldView(world).exportMeshes();
  for (const angle of angles) {
    const outward = new Vector3(Math.cos(angle + 0.04), 0, Math.sin(angle + 0.04));
    const side = new Raycaster(outward.clone().multiplyScalar(3).setY(1), outward.clone().negate());
    const top = new Raycaster(outward.multiplyScalar(0.97).setY(4), new Vector3(0, -1, 0));
    for (const raycaster of [side, top]) expect(raycaster.intersectObject(meshes)[0].distance).toBeCloseTo(2, 2);
  }
});

import { Catalog, init, World } from 'basewright';
import { WorldView } from 'basewright/three';
import { Box3, type Mesh, Raycaster, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { seeded } from '../../bench/worlds/random.js';
import { edgesOf, facesOf } from '../../web/three/look/faces.js';
import { spawn } from './drawn.js';

beforeAll(() => init());

test.each(['survival', 'lattice'] as const)('under %s rules, every stock item is drawn where rays hit it', (rules) => {
  const random = seeded(3);
  const around = (): Vector3 => new Vector3(random() - 0.5, random() - 0.5, random() - 0.5);
  const world = new World({ rules, terrain: null });
  const view = new WorldView(world, { handedness: 'left' });
  for (const { key } of Catalog.stock().items()) {
    const id = spawn(world, key, [1, 2, 3], 0.7);
    const meshes = view.exportMeshes();
    meshes.updateMatrixWorld();
    const box = view.bounds();
    for (let ray = 0; ray < 24; ray++) {
      const target = around().multiply(box.getSize(new Vector3())).add(box.getCenter(new Vector3()));
      const direction = around().normalize();
      const raycaster = new Raycaster(target.addScaledVector(direction, -30), direction);
      expect(raycaster.intersectObject(meshes)[0]?.distance ?? -1, key).toBeCloseTo(
        view.pick(raycaster)?.distance ?? -1,
        2,
      );
    }
    world.remove(id);
  }
});

test.each([
  ['wall_pine', 5.5 * 2 + 4.25 * 2],
  ['window_pine', 5.5 * 2 + 4.25 * 2 + 3.5 * 2 + 2.65 * 2],
  ['doorway_pine', 5.5 * 2 + 4.25 * 2 + 2.9 * 2],
])('the front of %s is outlined along its true edges, and not where its solids join', (item, length) => {
  const front = facesOf(new World().model(item).solids).filter(({ normal }) => normal.z > 0.9);
  const outlines = front.flatMap(({ corners, outlined }) => edgesOf(corners).filter((_, edge) => outlined[edge]));
  expect(outlines.reduce((sum, [from, to]) => sum + from.distanceTo(to), 0)).toBeCloseTo(length, 1);
});

test('the mitres inside a roof with a hole are left out', () => {
  expect(facesOf(new World().model('hole_pine').solids)).toHaveLength(16);
});

test('exported meshes are named, and share geometry and materials', () => {
  const world = new World();
  const ids = ['wall_pine', 'wall_brick', 'roof_pine', 'roof_metal'].map((item, index) =>
    spawn(world, item, [index * 9, 0, 0]),
  );
  const [pine, brick, roof, ...rest] = new WorldView(world).exportMeshes(ids.slice(0, 3)).children as Mesh[];
  expect(rest).toEqual([]);
  expect([brick.name, brick.userData.id]).toEqual(['wall_brick', ids[1]]);
  expect(brick.geometry).toBe(pine.geometry);
  expect(brick.material).not.toBe(pine.material);
  expect(roof.material).toBe(pine.material);
});

test("an item's object has the item's bounds", () => {
  const object = new WorldView(new World()).itemObject('wall_pine');
  expect(new Box3().setFromObject(object).getSize(new Vector3()).toArray()).toEqual([5.5, 4.25, 0.5]);
});

import { init, type Piece, World } from 'basewright';
import { BoxGeometry, InstancedMesh, Matrix4, Object3D, TetrahedronGeometry, Vector3 } from 'three';
import { beforeAll, expect, test, vi } from 'vitest';
import { drawn, pivotKey, pivotsOf, spawn } from './drawn.js';
import { Stage } from './stage.js';

beforeAll(() => init());

function instancePivots(root: Object3D): string[] {
  const pivots: string[] = [];
  root.traverse((mesh) => {
    if (!(mesh instanceof InstancedMesh)) return;
    for (let row = 0; row < mesh.count; row++) {
      pivots.push(pivotKey(new Vector3().setFromMatrixPosition(mesh.getMatrixAt(row, new Matrix4())).toArray()));
    }
  });
  return pivots.sort();
}

test("an item's own geometry is instanced through growth, removals and the cut-away", async () => {
  const world = new World({ terrain: null });
  const geometry = new BoxGeometry();
  const dispose = vi.spyOn(geometry, 'dispose');
  const stage = await Stage.open(world, { items: { wall_pine: { geometry } } });
  const ids = Array.from({ length: 40 }, (_, index) => spawn(world, 'wall_pine', [index, index, 1]));
  for (const id of ids.filter((each) => each % 3 === 0)) world.remove(id);
  expect(stage.render().calls).toBe(2);
  expect(drawn(stage.view)).toEqual([]);
  expect(instancePivots(stage.view)).toEqual(pivotsOf(world));

  stage.view.cutaway = { height: 0 };
  expect(instancePivots(stage.view)).toEqual(['0,0,1', '1,1,1']);
  stage.view.cutaway = null;
  expect(instancePivots(stage.view)).toEqual(pivotsOf(world));
  stage.view.dispose();
  expect(dispose).not.toHaveBeenCalled();
});

test('an instance that is moved far from the others is not culled by stale bounds', async () => {
  const world = new World({ terrain: null });
  const id = spawn(world, 'wall_pine', [1, 0, 1]);
  const stage = await Stage.open(world, { items: { wall_pine: { geometry: new BoxGeometry() } } });
  stage.lookAt([200, 0, 200], 20);
  expect(stage.render().calls).toBe(0);
  world.setTransform(id, { position: [200, 0, 200] });
  expect(stage.render().calls).toBe(2);
});

test('an object per piece is made once, moved, updated and destroyed', async () => {
  const world = new World({ terrain: null });
  const door = new Object3D();
  const look = { create: vi.fn(() => door), update: vi.fn((_: Object3D, __: Piece) => {}), destroy: vi.fn() };
  const { view } = await Stage.open(world, { items: { door_pine: look }, handedness: 'left' });
  const id = spawn(world, 'door_pine', [1, 2, 3]);
  world.setTransform(id, { position: [4, 5, 6] });
  expect(door.getWorldPosition(new Vector3()).toArray()).toEqual([4, 5, -6]);
  world.setData(id, { tags: ['open'] });
  expect(look.update.mock.lastCall?.[1].data.tags).toEqual(['open']);
  view.cutaway = { height: 0 };
  expect(door.visible).toBe(false);
  world.remove(id);
  expect(door.parent).toBeNull();
  expect(look.create).toHaveBeenCalledOnce();
  expect(look.destroy).toHaveBeenCalledExactlyOnceWith(door);
});

test("an item's own ghost is drawn in place of its shape", async () => {
  const items = { wall_pine: { geometry: new BoxGeometry(), ghost: new TetrahedronGeometry() } };
  const stage = await Stage.open(new World({ terrain: null }), { items });
  stage.view.setGhost({ item: 'wall_pine', position: [0, 0, 0] });
  expect(stage.render()).toMatchObject({ calls: 1, triangles: 4 });
});

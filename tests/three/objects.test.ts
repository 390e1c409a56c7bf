import { init, World } from 'basewright';
import { type PieceIntersection, WorldView } from 'basewright/three';
import {
  Box3,
  BoxGeometry,
  Color,
  Group,
  InstancedMesh,
  Int16BufferAttribute,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  Raycaster,
  Uint8BufferAttribute,
  Vector3,
} from 'three';
import { beforeAll, expect, test, vi } from 'vitest';
import { shed, spawn } from './drawn.js';
import { Stage } from './stage.js';

beforeAll(() => init());

const [wood, iron] = [new MeshStandardMaterial({ name: 'wood' }), new MeshStandardMaterial({ name: 'iron' })];

/** Three cubes in a row along x, in two materials, with a collider and a socket. The last cube is mirrored. */
function model(): Object3D {
  const cube = (x: number, material: Material | Material[], name = ''): Mesh =>
    Object.assign(new Mesh(new BoxGeometry(), material).translateX(x), { name });
  const mirror = new Group().translateX(6).add(cube(2, iron));
  mirror.scale.x = -1;
  const markers = [cube(-9, wood, 'collider'), cube(-9, wood, 'SOCKET_a')];
  return new Group().add(cube(0, wood), cube(2, [wood, iron, wood, iron, wood, iron]), mirror, ...markers);
}

function batchesIn(root: Object3D): InstancedMesh[] {
  const meshes: InstancedMesh[] = [];
  root.traverseVisible((mesh) => mesh instanceof InstancedMesh && meshes.push(mesh));
  return meshes;
}

/** For each batch: how many instances, and its materials' names or else its opacity. */
const coatsOf = (root: Object3D): string[] =>
  batchesIn(root)
    .map(({ count, material }) => `${count} ${[material].flat().map((each) => each.name || each.opacity)}`)
    .sort();

test('a model costs a draw call for each material, however many meshes and pieces there are', async () => {
  const world = new World({ terrain: null });
  const stage = await Stage.open(world, { items: { wall_pine: { object: model() } } });
  for (let index = 0; index < 100; index++) spawn(world, 'wall_pine', [index / 4, 0, 1]);
  // Once for the shadows and once for the picture.
  expect(stage.render()).toMatchObject({ calls: 2 * 2, triangles: 2 * 100 * 36 });
  stage.view.setGhost(Array.from({ length: 50 }, (_, x) => ({ item: 'wall_pine', position: [x, 0, 9] as const })));
  expect(stage.render().calls).toBe(2 * 2 + 1);
});

test.each(['left', 'right'] as const)('%s-handed, its meshes keep their places and face outwards', (handedness) => {
  const world = new World({ terrain: null });
  const view = new WorldView(world, { handedness, items: { wall_pine: { object: model() } } });
  spawn(world, 'wall_pine', [0, 0, 10]);
  const meshes = view.exportMeshes();
  meshes.updateMatrixWorld();
  const z = handedness === 'left' ? -10 : 10;
  expect(new Box3().setFromObject(meshes)).toEqual(
    new Box3(new Vector3(-0.5, -0.5, z - 0.5), new Vector3(4.5, 0.5, z + 0.5)),
  );
  for (const x of [0, 2, 4]) {
    const [hit] = new Raycaster(new Vector3(x + 0.1, 5, z), new Vector3(0, -1, 0)).intersectObject(meshes);
    expect([hit.point.y, hit.normal?.y]).toEqual([0.5, 1]);
  }
});

test('vertex data survives: packed numbers, tangents, and colours that only one mesh has', () => {
  const [plain, fancy] = [new PlaneGeometry(), new PlaneGeometry()];
  fancy.computeTangents();
  fancy.setAttribute('color', new Uint8BufferAttribute(Array(12).fill(51), 3, true));
  fancy.setAttribute('position', new Int16BufferAttribute(Array(12).fill(32767), 3, true));
  const turned = new Mesh(fancy, iron).rotateY(Math.PI / 2);
  turned.scale.set(-8, 8, 8);
  const world = new World({ terrain: null });
  spawn(world, 'wall_pine', [0, 0, 0]);
  const items = { wall_pine: { object: new Group().add(new Mesh(plain, wood), turned) } };
  const { attributes } = (new WorldView(world, { items }).exportMeshes().children[0] as Mesh).geometry;
  const vertex = (name: string, index: number): number[] => {
    const { array, itemSize } = attributes[name];
    return Array.from(array.slice(index * itemSize, (index + 1) * itemSize), (value) => +value.toFixed(3) + 0);
  };
  expect([vertex('color', 0), vertex('color', 4)]).toEqual([
    [1, 1, 1],
    [0.2, 0.2, 0.2],
  ]);
  expect([vertex('position', 4), vertex('normal', 4), vertex('tangent', 4)]).toEqual([
    [8, 8, 8],
    [1, 0, 0],
    [0, 0, 1, -1],
  ]);
});

test('highlights, colourings, X-ray and the cut-away apply to a model', async () => {
  const world = new World({ terrain: null });
  const object = model();
  const { view } = await Stage.open(world, { items: { wall_pine: { object }, door_pine: { object } } });
  const [low] = [spawn(world, 'wall_pine', [1, 0, 1]), spawn(world, 'wall_pine', [1, 20, 1])];
  spawn(world, 'door_pine', [9, 0, 1]);
  expect(coatsOf(view)).toEqual(['3 wood,iron']);
  view.highlight('selection', [low]);
  expect(coatsOf(view)).toEqual(['1 0.55', '3 wood,iron']);
  view.highlight('selection', null);
  view.xray = true;
  expect(coatsOf(view)).toEqual(['1 wood,iron', '2 0.14']);
  view.xray = false;
  view.cutaway = { height: 10, ghost: true };
  expect(coatsOf(view)).toEqual(['1 0.05', '2 wood,iron']);
  view.cutaway = { height: 10 };
  view.colorBy = () => 'red';
  expect(coatsOf(view)).toEqual(['2 1']);
  expect(batchesIn(view)[0].getColorAt(1, new Color()).getHex()).toBe(0xff0000);
});

test('a destroyed model tumbles in its own materials, and the view frees only what it made', async () => {
  const world = new World({ terrain: null });
  const stage = await Stage.open(world, { items: { wall_pine: { object: model() } } });
  world.damage(spawn(world, 'wall_pine', [1, 0, 1]), { amount: 9999 });
  stage.render();
  expect(coatsOf(stage.view)).toEqual(['1 wood,iron']);
  const [made, given] = [vi.spyOn(batchesIn(stage.view)[0].geometry, 'dispose'), vi.spyOn(wood, 'dispose')];
  stage.view.dispose();
  expect(made).toHaveBeenCalled();
  expect(given).not.toHaveBeenCalled();
});

test("three's raycaster meets pieces once, by their ids, in a view that is moved, scaled and mirrored", () => {
  const world = new World();
  const { roof, floor } = shed(world);
  const view = new WorldView(world, { handedness: 'left', scenery: false, items: { roof_pine: { object: model() } } });
  view.position.y = 100;
  view.scale.multiplyScalar(2);
  view.updateMatrixWorld();
  const cast = (near?: number, far?: number, x = 0.2): PieceIntersection[] =>
    new Raycaster(new Vector3(x, 120, 0), new Vector3(0, -1, 0), near, far).intersectObject(
      view,
    ) as PieceIntersection[];
  expect(cast()).toMatchObject([{ object: view, pieceId: roof, instanceId: roof, distance: expect.closeTo(11) }]);
  expect(cast()[0].point.y).toBeCloseTo(109);
  expect(cast(0, 10)).toEqual([]);
  expect(cast(13)).toMatchObject([{ pieceId: floor, distance: expect.closeTo(19.5) }]);
  expect(cast(0, 99, 50)).toEqual([]);
  view.cutaway = { height: 3 };
  expect(cast()).toMatchObject([{ pieceId: floor }]);
  view.dispose();
  world.free();
  expect(cast()).toEqual([]);
});

test('a loaded glTF that is given in place of its scene is refused', () => {
  const items = { wall_pine: { object: { scene: model() } as never } };
  expect(() => new WorldView(new World(), { items })).toThrow('items.wall_pine.object must be an Object3D');
});

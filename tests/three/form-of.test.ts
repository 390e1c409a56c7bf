import type { Solid } from 'basewright';
import { formOf, loadKit } from 'basewright/three';
import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  Mesh,
  Object3D,
  PlaneGeometry,
  Shape,
  SphereGeometry,
  Vector2,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { seeded } from '../../bench/worlds/random.js';
import { glb, json } from './gltf.js';

const named = <T extends Object3D>(name: string, object: T): T => Object.assign(object, { name });
const modelWith = (...nodes: Object3D[]): Group => new Group().add(new Mesh(new BoxGeometry(9, 9, 9)), ...nodes);
const extruded = (...points: [number, number][]): BufferGeometry =>
  new ExtrudeGeometry(new Shape(points.map((point) => new Vector2(...point))), { bevelEnabled: false, steps: 3 });

test("a Blender file's colliders and corners are found, through nested transforms and numbered names", async () => {
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  const { items } = await loadKit([
    json('kit.json', { name: 'x', items: [{ key: 'a', health: 1, build: 'barricade', model: 'a.glb' }] }),
    glb('a.glb', [
      { name: 'Wall', mesh: 0, children: [1, 2, 3], translation: [0, 1, 0], rotation: quarterTurn, scale: [2, 2, 2] },
      { name: 'Collider.001', mesh: 0, translation: [1, 0, 0], scale: [2, 1, 0.25] },
      { name: 'UCX_Wall_02', mesh: 0, rotation: [0, Math.sin(0.15), 0, Math.cos(0.15)] },
      { name: 'Corners', children: [4, 5], translation: [0, -0.5, 0] },
      { name: 'corner.001', translation: [1, 0, 0] },
      { name: 'SOCKET_top.002', mesh: 0, translation: [0, 2, 0], extras: { type: 'ridge' } },
    ]),
  ]);
  expect(formOf(items.a.object)).toEqual({
    solids: [
      { center: [0, 1, -2], size: [0.5, 2, 4] },
      { center: [0, 1, 0], size: [2, 2, 2], yaw: 0.3 },
    ],
    corners: [[0, 0, -2], { at: [0, 4, 0], type: 'ridge' }],
  });
});

test('without colliders the form is the bounds of what is drawn, counted from the origin of the object', () => {
  const marker = named('corner', new Mesh(new SphereGeometry(5)));
  const model = new Group().add(new Mesh(new BoxGeometry(2, 4, 1).translate(1, 2, 0)), marker);
  model.position.set(50, 0, 0);
  new Group().add(model).scale.setScalar(7);
  expect(formOf(model)).toEqual({ solids: [{ center: [1, 2, 0], size: [2, 4, 1] }], corners: [[0, 0, 0]] });
  expect(formOf(new Mesh(new PlaneGeometry(2, 1))).solids).toEqual([{ center: [0, 0, 0], size: [2, 1, 0.02] }]);
});

test('a mesh named like a corner is the piece, if there is no other', () => {
  const model = new Group().add(named('Corner_Roof', new Mesh(new BoxGeometry())), named('corner', new Object3D()));
  expect(formOf(model)).toEqual({ solids: [{ center: [0, 0, 0], size: [1, 1, 1] }], corners: [[0, 0, 0]] });
});

test.each([
  ['subdivided box', new BoxGeometry(1, 2, 3, 2, 3, 4), 4],
  ['wedge', extruded([0, 0], [2, 0], [0, 1]), 3],
  ['gable', extruded([0, 0], [1, 0], [2, 0], [2, 1], [1, 2], [0, 1]), 5],
  ['cylinder', new CylinderGeometry(1, 1, 2, 64, 2), 64],
])('a %s is recognised however it is turned, mirrored and sheared', (_, geometry, sides) => {
  const random = seeded(sides);
  for (let round = 0; round < 10; round++) {
    const collider = named('collider', new Mesh(geometry));
    collider.rotation.set(random() * 6, random() * 6, random() * 6);
    collider.position.set(random(), random(), random());
    const model = modelWith(collider);
    model.scale.set(round % 2 ? -1 : 1, 1 + random(), 2);
    model.updateMatrixWorld();
    const { profile, extrusion } = formOf(model).solids[0] as Solid;
    expect(profile).toHaveLength(sides);

    const near = profile.map((point) => new Vector3(...point));
    const found = [...near, ...near.map((point) => point.clone().add(new Vector3(...extrusion)))];
    const vertices = Array.from({ length: geometry.getAttribute('position').count }, (_, index) =>
      collider.localToWorld(collider.getVertexPosition(index, new Vector3())),
    );
    expect(found.filter((point) => !vertices.some((vertex) => vertex.distanceTo(point) < 1e-3))).toEqual([]);
    const edges = near.map((point, index) => near[(index + 1) % sides].clone().sub(point));
    const turning = edges.reduce((sum, edge, index) => sum + edge.angleTo(edges[(index + 1) % sides]), 0);
    expect(turning).toBeCloseTo(2 * Math.PI, 2);
  }
});

test.each([
  ['a ball', new SphereGeometry()],
  ['a cone', new ConeGeometry(1, 1, 6)],
  ['a tapered post', new CylinderGeometry(1, 2, 3, 4)],
  ['an L', extruded([0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2])],
  ['a plane', new PlaneGeometry()],
  ['too fine a cylinder', new CylinderGeometry(1, 1, 1, 65)],
])('a collider that is %s is refused by name', (_, geometry) => {
  expect(() => formOf(modelWith(named('UCX_Odd', new Mesh(geometry))))).toThrow(/"UCX_Odd" is not a convex prism/);
});

test('what has no shape is refused', () => {
  expect(() => formOf(modelWith(named('collider', new Object3D())))).toThrow('"collider" has no mesh');
  expect(() => formOf(new Group())).toThrow('no mesh');
  expect(() => formOf({ scene: new Group() } as never)).toThrow('must be an Object3D');
});

import { Catalog, type Item, init, World } from 'basewright';
import { stabilityColor, type WorldView } from 'basewright/three';
import { BoxGeometry, type InstancedMesh, Matrix4, Mesh, Raycaster, Vector3 } from 'three';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { seeded } from '../../bench/worlds/random.js';
import { drawn, spawn } from './drawn.js';
import { Stage } from './stage.js';

beforeAll(() => init());
afterEach(() => vi.restoreAllMocks());

const GATE: Item = {
  key: 'gate',
  health: 10,
  form: { solids: [{ center: [0, 1, 0], size: [2, 2, 0.2] }], opens: { hinge: [-1, 0, 0], angle: Math.PI / 2 } },
};
const FLAP: Item = {
  ...GATE,
  key: 'flap',
  form: {
    solids: [{ center: [0, 1, 0], size: [2, 2, 0.2] }],
    opens: { hinge: [0, 2, 0.1], axis: [2, 1, 0], angle: -1 },
  },
};
const POLE: Item = {
  key: 'pole',
  health: 10,
  material: 'wood',
  form: {
    solids: [{ center: [0, 1, 0], size: [0.2, 2, 0.2] }],
    corners: [
      [0, 0, 0],
      [0, 2, 0],
    ],
    joins: [[0]],
    ground: 0.1,
  },
};

function renderAt(stage: Stage, milliseconds: number): void {
  vi.spyOn(performance, 'now').mockReturnValue(milliseconds);
  stage.render();
}

function yawOfInstance(view: WorldView): number {
  const mesh = view.getObjectByName('custom pieces')?.getObjectByProperty('isInstancedMesh', true) as InstancedMesh;
  const matrix = mesh.getMatrixAt(0, new Matrix4());
  expect(new Vector3(-1, 0, 0).applyMatrix4(matrix).distanceTo(new Vector3(4, 0, 5))).toBeCloseTo(0);
  return Math.atan2(matrix.elements[8], matrix.elements[10]);
}

test("a door's model swings about its hinge, turns back half way, and then asks for no more frames", async () => {
  const world = new World({ catalog: Catalog.empty().with([GATE]), terrain: null });
  const onRedraw = vi.fn();
  const stage = await Stage.open(world, { items: { gate: { object: new Mesh(new BoxGeometry()) } }, onRedraw });
  const id = spawn(world, 'gate', [5, 0, 5]);
  const yawAt = (milliseconds: number): number => {
    renderAt(stage, milliseconds);
    return Math.round((yawOfInstance(stage.view) * 180) / Math.PI) + 0;
  };
  world.use(id);
  expect([1000, 1175, 1350].map(yawAt)).toEqual([0, 45, 90]);
  world.use(id);
  expect([2000, 2175].map(yawAt)).toEqual([90, 45]);
  world.use(id);
  expect([2175, 2350].map(yawAt)).toEqual([45, 90]);

  await Promise.resolve();
  expect(onRedraw).toHaveBeenCalled();
  onRedraw.mockClear();
  renderAt(stage, 3000);
  await Promise.resolve();
  expect(onRedraw).not.toHaveBeenCalled();
});

test('a stock door moves in the built-in look, and undo swings it back', async () => {
  const world = new World({ terrain: null, history: 9 });
  const id = spawn(world, 'door_pine', [1, 2, 3]);
  const stage = await Stage.open(world);
  const pivotAt = (milliseconds: number): string => {
    renderAt(stage, milliseconds);
    return drawn(stage.view)[0].at;
  };
  world.use(id);
  const opening = [0, 175, 350].map(pivotAt);
  expect(new Set(opening).size).toBe(3);
  world.undo();
  expect([1000, 1175, 1350].map(pivotAt)).toEqual(opening.toReversed());
});

test('everything that opens is drawn where rays hit it once it is open', async () => {
  const random = seeded(5);
  const around = (): Vector3 => new Vector3(random() - 0.5, random() - 0.5, random() - 0.5);
  const catalog = Catalog.stock().with([GATE, FLAP]);
  const keys = catalog.items().map(({ key }) => key);
  const world = new World({ catalog, terrain: null });
  const doors = keys.filter((key) => world.model(key).opens);
  expect(doors).toEqual(expect.arrayContaining(['door_pine', 'gate', 'flap']));
  for (const key of doors) {
    const id = spawn(world, key, [1, 2, 3], 0.7);
    world.use(id);
    const { view } = await Stage.open(world, { handedness: 'left' });
    const meshes = view.exportMeshes();
    meshes.updateMatrixWorld();
    const box = view.bounds();
    for (let ray = 0; ray < 12; ray++) {
      const target = around().multiply(box.getSize(new Vector3())).add(box.getCenter(new Vector3()));
      const direction = around().normalize();
      const raycaster = new Raycaster(target.addScaledVector(direction, -30), direction);
      expect(raycaster.intersectObject(meshes)[0]?.distance ?? -1, key).toBeCloseTo(
        view.pick(raycaster)?.distance ?? -1,
        2,
      );
    }
    view.dispose();
    world.remove(id);
  }
});

test('colours by stability follow an edit to pieces that it does not touch, and a ghost takes them too', async () => {
  const stability = { wood: { max: 100, min: 10, vertical: 1 / 8, horizontal: 1 / 5 } };
  const world = new World({ catalog: Catalog.empty().with([POLE]), rules: { stability, collapse: false } });
  const stage = await Stage.open(world);
  const colors = (): number[] => {
    stage.render();
    return drawn(stage.view).map(({ color }) => color);
  };
  const colorOf = (id: number): number => stabilityColor(Math.round((world.stability(id) ?? 0) * 254) / 254).getHex();
  const ids = [0, 2, 4, 6].map((y) => spawn(world, 'pole', [1, y, 1]));
  stage.view.colorBy = 'stability';
  expect(colors()).toEqual(ids.map(colorOf));
  expect(new Set(colors()).size).toBe(4);
  world.remove(ids[1]);
  expect(colors()).toEqual([1, 0, 0].map((value) => stabilityColor(value).getHex()));

  const ghostColor = (ok: boolean): number => {
    stage.view.setGhost({ item: 'pole', position: [9, 0, 9] }, { ok, stability: 0.4 });
    return drawn(stage.view.getObjectByName('ghosts'))[0].color;
  };
  expect([true, false].map(ghostColor)).toEqual([stabilityColor(0.4).getHex(), 0xef3b3b]);
});

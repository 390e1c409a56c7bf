import { Catalog, init, readGameSave, World } from 'basewright';
import { itemColor, WorldView } from 'basewright/three';
import { OrthographicCamera } from 'three';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { seeded } from '../../bench/worlds/random.js';
import { town } from '../../bench/worlds/town.js';
import { hasData, readData } from '../support/data.js';
import { drawn, pivotsOf, shed, spawn } from './drawn.js';
import { Stage } from './stage.js';

beforeAll(() => init());
afterEach(() => vi.restoreAllMocks());

function pivotsDrawn(stage: Stage): string[] {
  stage.render();
  return drawn(stage.view.getObjectByName('pieces')).map(({ at }) => at);
}

test.each([
  ['near', 300],
  ['far', 1000],
])("from %s, it draws exactly the world's pieces through random edits, undo and redo", async (_, distance) => {
  const world = new World({ history: 20, terrain: null });
  const stage = await Stage.open(world);
  stage.lookAt([0, 0, 0], distance);
  const random = seeded(7);
  const pick = <T>(values: ArrayLike<T>): T => values[Math.floor(random() * values.length)];
  // Around the origin, where four chunks meet.
  const somewhere = () => [random() * 80 - 40, random() * 20, random() * 80 - 40] as const;
  const items = ['wall_pine', 'stairs_metal', 'window_brick', 'glass_weak', 'ladder_birch'];
  const add = () => world.spawn({ item: pick(items), position: somewhere(), yaw: random() });
  const anyPiece = (): number => pick(world.ids()) ?? 1;
  const edits = [
    add,
    add,
    () => world.transaction(() => [add(), add(), world.remove(anyPiece())]),
    () => world.remove(anyPiece()),
    () => world.setTransform(anyPiece(), { position: somewhere() }),
    () => world.damage(anyPiece(), { amount: 100 }),
    () => world.undo(),
    () => world.redo(),
  ];
  for (let step = 0; step < 400; step++) {
    pick(edits)();
    expect(pivotsDrawn(stage)).toEqual(pivotsOf(world));
  }
  expect(world.size).toBeGreaterThan(32);
});

test('an edit uploads a few rows, not its chunk', async () => {
  const world = town(1000);
  const stage = await Stage.open(world);
  stage.lookAt([0, 0, 0], 150);
  expect(stage.render().uploaded).toBeGreaterThan(64_000);
  expect(stage.render().uploaded).toBe(0);
  world.damage(500, { amount: 10 });
  const { uploaded } = stage.render();
  expect(uploaded).toBeGreaterThan(0);
  expect(uploaded).toBeLessThan(1000);
});

test('chunks get simpler with distance, and are not drawn behind the camera', async () => {
  const stage = await Stage.open(town(1000));
  const from = (distance: number) => {
    stage.lookAt([0, 0, 0], distance);
    return stage.render();
  };
  expect(from(150).triangles).toBeGreaterThan(12_000);
  expect(from(1000)).toMatchObject({ triangles: 12_000, points: 0 });
  expect(from(4000)).toMatchObject({ triangles: 0, points: 1000 });
  stage.lookAt([3000, 0, 0], 100);
  expect(stage.render().calls).toBe(0);
});

test('an orthographic camera gets detail by its zoom, however far away it is', async () => {
  const stage = await Stage.open(town(1000));
  const camera = new OrthographicCamera(-100, 100, 100, -100, 1, 9000);
  camera.position.y = 5000;
  camera.lookAt(0, 0, 0);
  expect(stage.render(camera).triangles).toBeGreaterThan(12_000);
  camera.zoom = 0.05;
  camera.updateProjectionMatrix();
  expect(stage.render(camera).points).toBe(1000);
});

test('a large world is read in slices with progress, and edits made meanwhile are not lost', async () => {
  const world = town(20_000);
  const progress: number[] = [];
  const opening = Stage.open(world, { onProgress: (done, total) => progress.push(done / total) });
  expect(progress).toEqual([]);
  world.remove(19_999);
  spawn(world, 'wall_pine', [0, 50, 0]);
  const stage = await opening;
  expect(progress).toEqual(progress.toSorted());
  expect(progress.at(-1)).toBe(1);
  stage.frameAll();
  expect(stage.render().points).toBe(world.size);
});

test('disposing of a view while it loads settles `ready` and stops the work', async () => {
  const world = town(10_000);
  const onProgress = vi.fn();
  const view = new WorldView(world, { onProgress });
  view.dispose();
  world.free();
  await view.ready;
  await new Promise((resolve) => setTimeout(resolve, 5));
  expect(onProgress).not.toHaveBeenCalled();
});

test('a new catalog changes how pieces look', async () => {
  const slab = { key: 'slab', construct: 'wall', health: 100, material: 'pine' } as const;
  const world = new World({ catalog: Catalog.empty().with([slab]) });
  spawn(world, 'slab', [0, 2, 0]);
  const stage = await Stage.open(world);
  world.setCatalog(Catalog.empty().with([{ ...slab, material: 'brick' }]));
  stage.render();
  expect(drawn(stage.view)[0].color).toBe(itemColor(Catalog.stock().get('wall_brick')).getHex());
});

test('terrain and obstacles follow the world', async () => {
  const world = new World({ terrain: null });
  const stage = await Stage.open(world);
  expect(stage.render().triangles).toBe(0);
  world.setTerrain({ origin: [-8, -8], cellSize: 8, columns: 3, heights: Float32Array.of(0, 1, 2, 3, 4, 5) });
  expect(stage.render().triangles).toBe(4);
  world.setObstacles([{ center: [0, 1, 0], size: [2, 2, 2] }]);
  expect(stage.render().triangles).toBe(4 + 12 * 2);
});

test('what collapses falls for a moment and asks for frames meanwhile; what is removed just goes', async () => {
  const world = new World();
  const { pillar } = shed(world);
  const onRedraw = vi.fn();
  const stage = await Stage.open(world, { onRedraw });
  const heightsAt = async (now: number): Promise<number[]> => {
    vi.spyOn(performance, 'now').mockReturnValue(now);
    onRedraw.mockClear();
    stage.render();
    await Promise.resolve();
    return drawn(stage.view.getObjectByName('falling')).map(({ at }) => Number(at.split(',')[1]));
  };
  world.remove(pillar);
  expect((await heightsAt(0)).toSorted()).toEqual([4.25, 6.375]);
  expect(Math.max(...(await heightsAt(700)))).toBeLessThan(4);
  expect(onRedraw).toHaveBeenCalled();
  expect(await heightsAt(2000)).toEqual([]);
  expect(onRedraw).not.toHaveBeenCalled();
});

test('dispose frees all that the view put on the GPU, and stops following', async () => {
  const world = new World();
  const { floor, pillar } = shed(world);
  world.setObstacles([{ center: [9, 1, 0], size: [2, 2, 2] }]);
  const stage = await Stage.open(world);
  const visit = (view: WorldView): number => {
    stage.scene.add(view);
    view.xray = true;
    view.setGrid({ origin: [0, 0, 0] });
    view.setGhost({ item: 'stairs_pine', position: [6, 4.25, 0] });
    view.setSpots(world.spots('floor_pine', [0, 0, 0], 10));
    stage.render();
    const held = stage.resources;
    view.dispose();
    return held;
  };
  const held = visit(stage.view);
  // What is left is three's own, such as the shadow map.
  const left = stage.resources;
  const onRedraw = vi.fn();
  visit(new WorldView(world, { onRedraw }));
  expect(left).toBeLessThan(held);
  expect(stage.resources).toBe(left);
  onRedraw.mockClear();
  world.remove(pillar);
  world.remove(floor);
  expect(onRedraw).not.toHaveBeenCalled();
  expect(stage.render().calls).toBe(0);
});

describe.skipIf(!hasData)('large-modded', () => {
  test('all of it in view takes at most 300 draw calls, and so does a close look in X-ray', async () => {
    const [structures, barricades] = ['Structures.dat', 'Barricades.dat'].map((file) =>
      readData('saves/large-modded', file),
    );
    const { world } = readGameSave({ structures, barricades });
    const stage = await Stage.open(world, { handedness: 'left' });
    stage.frameAll();
    const { calls, points, triangles } = stage.render();
    expect(points + triangles / 12).toBe(60_948);
    expect(calls).toBeLessThanOrEqual(300);

    stage.view.xray = true;
    stage.lookAt([0, 0, 0], 400);
    expect(stage.render().calls).toBeLessThanOrEqual(300);
  });
});

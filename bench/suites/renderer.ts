/** three's own WebGLRenderer, on a context that counts what it is asked to do. */
import assert from 'node:assert/strict';
import { World } from 'basewright';
import { loadKit } from 'basewright/three';
import { glb, json } from '../../tests/three/gltf.js';
import { Stage } from '../../tests/three/stage.js';
import { count, median, type Runner, type Suite, time } from '../bench.js';
import type { Row } from '../report.js';
import { spawn } from '../worlds/house.js';

const EDITS = 10;

/** Looks down on the largest base of the first hamlet, which is the same in every town, and rebuilds its walls. */
async function editing(world: World): Promise<Runner & { uploads: number[]; reading: number }> {
  const started = performance.now();
  const stage = await Stage.open(world);
  const reading = (performance.now() - started) / 1000;
  const site = world.get(900)?.position;
  assert(site);
  stage.lookAt(site, 80);
  stage.render();
  const walls = Array.from(world.within(site, 30).sort(), (id) => world.get(id))
    .filter((piece) => piece?.item === 'wall_metal')
    .flatMap((piece) => (piece ? [piece] : []))
    .slice(0, EDITS / 2);
  assert.equal(walls.length, EDITS / 2);
  const uploads: number[] = [];
  return {
    uploads,
    reading,
    run() {
      let bytes = 0;
      for (const wall of walls) {
        world.remove(wall.id);
        bytes += stage.render().uploaded;
        wall.id = spawn(world, { item: wall.item, position: wall.position, rotation: wall.rotation });
        bytes += stage.render().uploaded;
      }
      uploads.push(bytes / EDITS);
    },
  };
}

/** The draw calls for glTF models of three meshes each, spread over the same four chunks and all in view. */
async function modelDrawCalls(pieces: number, kinds: number): Promise<number> {
  const form = { solids: [{ center: [0, 0, 0], size: [1, 1, 1] }] };
  const keys = Array.from({ length: kinds }, (_, kind) => `model_${kind}`);
  const meshes = [0, 1, 2].map((y) => ({ name: `Part ${y}`, mesh: 0 as const, translation: [0, y, 0] }));
  const { catalog, items } = await loadKit([
    json('kit.json', { name: 'Blocks', items: keys.map((key) => ({ key, health: 1, form, model: `${key}.glb` })) }),
    ...keys.map((key) => glb(`${key}.glb`, meshes)),
  ]);
  const world = new World({ catalog, terrain: null });
  const side = Math.ceil(Math.sqrt(pieces));
  const metres = (cell: number): number => (cell / side - 0.5) * 500;
  for (let index = 0; index < pieces; index++) {
    spawn(world, { item: keys[index % kinds], position: [metres(index % side), 0, metres(Math.floor(index / side))] });
  }
  const stage = await Stage.open(world, { items });
  stage.frameAll();
  const { calls, triangles } = stage.render();
  assert(triangles >= pieces * 36);
  return calls;
}

const suite: Suite = async (bench) => {
  const rows: Row[] = [];
  const real = bench.realWorld();
  if (real) {
    const stage = await Stage.open(real.world);
    stage.frameAll();
    let calls = 0;
    const first = time(() => {
      calls = stage.render().calls;
    });
    rows.push(
      { work: `Draw calls, all of ${real.name} in view`, unit: 'count', value: calls, target: { value: 300 } },
      { work: `First frame's CPU time, all of ${real.name} in view`, value: first },
    );
  }

  const { small, medium, large } = bench.sizes;
  const [ours, theirs] = [await editing(bench.town(large)), await editing(bench.town(small))];
  const [slow, quick] = bench.race(201, ours, theirs);
  const versus = (value: number) => ({ beside: { name: count(small), value }, target: { ratio: 2 } });
  rows.push(
    { work: `One edit and its frame, CPU time, ${count(large)}`, value: slow / EDITS, ...versus(quick / EDITS) },
    {
      work: `One edit's upload, ${count(large)}`,
      unit: 'bytes',
      value: median(ours.uploads),
      ...versus(median(theirs.uploads)),
    },
    { work: `A new \`WorldView\` until \`ready\`, ${count(large)}`, value: ours.reading },
    {
      work: `Draw calls, ${count(medium)} glTF pieces of 10 kinds in 4 chunks`,
      unit: 'count',
      value: await modelDrawCalls(medium, 10),
      beside: { name: count(small), value: await modelDrawCalls(small, 10) },
      target: { ratio: 1 },
    },
  );
  return rows;
};

export default suite;

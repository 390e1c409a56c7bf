/** The package beside the same core built natively, which `bench/native` times with criterion. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { World } from 'basewright';
import { count, type Runner, type Suite } from '../bench.js';
import type { Row } from '../report.js';
import { canopy } from '../worlds/extremes.js';
import { putBack, sampleWalls, takeOut, type Wall } from '../worlds/walls.js';

const PROBES = 1000;
const WARM_UP_MS = 300;

/** `run` gives a number that both sides must agree on. */
interface Work extends Runner {
  label: string;
  /** How many operations a run has. */
  times?: number;
  /** The native work that it is set beside, if that has another name. */
  like?: string;
  /** How many times slower than native it may be. Default: 1.5. */
  ratio?: number;
}

function workOn(town: Uint8Array, walls: Wall[], roofs: Uint8Array, pillar: number): Record<string, Work> {
  const world = World.load(town);
  const centers = Float32Array.from(walls.flatMap(({ placement }) => placement.position));
  const rays = Float32Array.from(walls.flatMap(({ ray }) => [...ray.origin, ...ray.direction]));
  let scratch: World;
  const after = (): void => scratch.free();
  const perWall = (label: string, work: (wall: Wall) => number): Work => ({
    label,
    times: walls.length,
    run: () => walls.reduce((sum, wall) => sum + work(wall), 0),
  });
  return {
    load: {
      label: '`load`',
      run() {
        scratch = World.load(town);
        return scratch.size;
      },
      after,
    },
    save: { label: '`save`', run: () => world.save().length },
    collapse: {
      label: 'Collapse',
      before() {
        scratch = World.load(roofs);
      },
      run() {
        const result = scratch.remove(pillar);
        return result.ok && result.removed.length;
      },
      after,
    },
    within: { ...perWall('`within` 32 m', ({ placement }) => world.within(placement.position, 32).length), ratio: 2 },
    withinAll: {
      label: '`withinAll` 32 m, for each centre,',
      like: 'within',
      times: walls.length,
      run: () => world.withinAll(centers, 32).ids.length,
    },
    raycast: { ...perWall('`raycast`', ({ ray }) => world.raycast(ray)?.id ?? 0), ratio: 2 },
    raycastAll: {
      label: '`raycastAll`, for each ray,',
      like: 'raycast',
      times: walls.length,
      run: () => world.raycastAll(rays).ids.reduce((sum, id) => sum + id, 0),
    },
    snap: perWall('`snap`', ({ placement, ray }) =>
      Math.trunc(Math.abs(world.snap(placement.item, ray)?.placement.position[0] ?? 0)),
    ),
    replace: perWall('`remove`, then `place`', (wall) => {
      const removed = takeOut(world, wall);
      putBack(world, wall);
      return removed;
    }),
  };
}

/** Runs the native side on these files. Gives back each work's answer and median seconds. */
function runNatively(folder: string, files: Record<string, Uint8Array | string>) {
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const env = { ...process.env, BASEWRIGHT_BENCH: folder };
  execFileSync('cargo', ['bench', '--quiet', '--package', 'basewright-bench'], { env, stdio: 'inherit' });
  const read = (path: string) => JSON.parse(readFileSync(join(folder, path), 'utf8'));
  return (name: string): { answer: number; seconds: number } => ({
    answer: read('answers.json')[name],
    seconds: read(`core/${name}/new/estimates.json`).median.point_estimate / 1e9,
  });
}

const suite: Suite = (bench) => {
  const { medium } = bench.sizes;
  const [world, { world: roofed, pillar }] = [bench.town(medium), canopy(medium)];
  const walls = sampleWalls(world, PROBES);
  const [town, roofs] = [world.save(), roofed.save()];
  const files = { 'town.bwld': town, 'canopy.bwld': roofs, 'probes.json': JSON.stringify([pillar, walls]) };
  // The short form is not worth minutes of compiling.
  const natively = bench.short ? null : runNatively(join(bench.folder, 'native'), files);

  return Object.entries(workOn(town, walls, roofs, pillar)).map(([name, work]): Row => {
    work.before?.(0);
    const answer = work.run(0);
    work.after?.(0);
    const { label, times = 1, like = name, ratio = 1.5 } = work;
    // As criterion does. V8 optimises a wasm function only after it has run for a while.
    for (const until = performance.now() + WARM_UP_MS; !bench.short && performance.now() < until; ) bench.race(1, work);
    const [seconds] = bench.race(15, work);
    const row = { work: `${label} in wasm, ${count(medium)}`, value: seconds / times };
    const native = natively?.(like);
    if (!native) return row;
    assert.equal(answer, native.answer, `The two sides disagree about ${name}`);
    return { ...row, beside: { name: 'native', value: native.seconds / times }, target: { ratio } };
  });
};

export default suite;

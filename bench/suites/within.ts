/** `within` beside two R-trees over the same pivots. They are 2D, so their finds are filtered by 3D distance. */
import assert from 'node:assert/strict';
import type { Vec3, World } from 'basewright';
import Flatbush from 'flatbush';
import RBush, { type BBox } from 'rbush';
import type { Runner, Suite } from '../bench.js';
import type { Row } from '../report.js';
import { batchOf, samplePieces } from '../worlds/samples.js';

const ROUNDS = 41;
const BATCH = 50;
/** Nearer than this to the sphere, f32 and f64 arithmetic may disagree. */
const ROUNDING = 0.002;

type Search = (center: Vec3, radius: number) => ArrayLike<number>;

function peersOf(world: World): Record<string, Search> {
  const pieces = Array.from(world.pieces(), ({ id, position: [x, y, z] }) => ({
    id,
    y,
    minX: x,
    minY: z,
    maxX: x,
    maxY: z,
  }));
  const ids = Uint32Array.from(pieces, ({ id }) => id);
  const pivots = Float32Array.from(pieces.flatMap(({ minX, y, minY }) => [minX, y, minY]));
  const flat = new Flatbush(pieces.length, 16, Float32Array);
  for (const { minX, minY } of pieces) flat.add(minX, minY);
  flat.finish();
  const tree = new RBush<BBox & { id: number; y: number }>(16).load(pieces);

  return {
    flatbush([x, y, z], radius) {
      const found: number[] = [];
      flat.search(x - radius, z - radius, x + radius, z + radius, (index) => {
        const dx = pivots[index * 3] - x;
        const dy = pivots[index * 3 + 1] - y;
        const dz = pivots[index * 3 + 2] - z;
        if (dx * dx + dy * dy + dz * dz <= radius * radius) found.push(ids[index]);
        return false;
      });
      return found;
    },
    rbush([x, y, z], radius) {
      const found: number[] = [];
      for (const piece of tree.search({ minX: x - radius, minY: z - radius, maxX: x + radius, maxY: z + radius })) {
        const dx = piece.minX - x;
        const dy = piece.y - y;
        const dz = piece.minY - z;
        if (dx * dx + dy * dy + dz * dz <= radius * radius) found.push(piece.id);
      }
      return found;
    },
  };
}

function assertSameFinds(world: World, peer: Search, center: Vec3, radius: number): void {
  const ours = new Set(world.within(center, radius));
  const theirs = new Set(Array.from(peer(center, radius)));
  for (const id of [...ours, ...theirs].filter((each) => ours.has(each) !== theirs.has(each))) {
    const offsets = world.get(id)?.position.map((value, axis) => value - center[axis]) ?? [];
    assert(Math.abs(Math.hypot(...offsets) - radius) < ROUNDING, `The two sides disagree about piece ${id}`);
  }
}

const suite: Suite = (bench) => {
  const rows: Row[] = [];
  for (const { name, world } of bench.worlds(...Object.values(bench.sizes))) {
    const peers = Object.entries(peersOf(world));
    const centers = samplePieces(world, ROUNDS * BATCH).map(({ position }) => position);
    for (const radius of [32, 128]) {
      for (const [, peer] of peers)
        for (const center of centers.slice(0, BATCH)) assertSameFinds(world, peer, center, radius);
      const runner = (search: Search): Runner => ({
        run(round) {
          for (const center of batchOf(centers, round, BATCH)) search(center, radius);
        },
      });
      const searches = [world.within.bind(world), ...peers.map(([, peer]) => peer)];
      const [value, ...others] = bench.race(ROUNDS, ...searches.map(runner)).map((seconds) => seconds / BATCH);
      const best = others.indexOf(Math.min(...others));
      const beside = { name: `\`${peers[best][0]}\`, the faster tree`, value: others[best] };
      rows.push({ work: `\`within\` ${radius} m, ${name}`, value, beside, target: { faster: 1 } });
    }
  }
  return rows;
};

export default suite;

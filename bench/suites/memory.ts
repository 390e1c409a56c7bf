/** The memory of a large world, in a process that has held nothing else. */
import { World } from 'basewright';
import { count, type Suite } from '../bench.js';
import { rayAt, samplePieces } from '../worlds/samples.js';

const suite: Suite = (bench) => {
  const { large } = bench.sizes;
  const blob = bench.townBlob(large);
  const before = bench.memory.buffer.byteLength;
  const world = World.load(blob);

  // Any index that waits for its first use is built now, all over the world.
  world.floating();
  for (const piece of samplePieces(world, large / 25)) {
    world.snap('wall_metal', rayAt(piece));
    world.within(piece.position, 16);
    world.links(piece.id);
    if (piece.owner && piece.id % 100 === 0) world.ownedBy(piece.owner);
  }
  world.advance(1);

  const value = (bench.memory.buffer.byteLength - before) / large;
  return [{ work: `Peak wasm memory per piece, ${count(large)}`, unit: 'bytes', value, target: { value: 160 } }];
};

export default suite;

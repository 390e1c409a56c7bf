import type { Piece, Ray, World } from 'basewright';
import { seeded, shuffled } from './random.js';

/** Up to `wanted` pieces that pass the test, from all over the world, in random order. */
export function samplePieces(world: World, wanted: number, test: (piece: Piece) => boolean = () => true): Piece[] {
  const found: Piece[] = [];
  for (const id of shuffled(world.ids(), seeded(2))) {
    const piece = world.get(id);
    if (piece && test(piece) && found.push(piece) === wanted) break;
  }
  if (found.length === 0) throw new Error('The world has no piece to measure with');
  return found;
}

/** A player's look at a piece: from any side, 12 m away and a little above, at a point near its pivot. */
export function rayAt({ id, position: [x, y, z] }: Piece): Ray {
  const random = seeded(id);
  const [bearing, pitch] = [random() * 2 * Math.PI, 0.05 + random() * 0.5];
  const [dx, dy, dz] = [Math.sin(bearing) * Math.cos(pitch), -Math.sin(pitch), Math.cos(bearing) * Math.cos(pitch)];
  const from = (at: number, step: number): number => Math.fround(at + random() - 0.5 - 12 * step);
  return { origin: [from(x, dx), from(y, dy), from(z, dz)], direction: [dx, dy, dz] };
}

/** The `size` values of one round. Rounds go through the whole list, so a large world's caches are as cold as in play. */
export function batchOf<T>(values: readonly T[], round: number, size: number): T[] {
  return Array.from({ length: size }, (_, index) => values[(round * size + index) % values.length]);
}

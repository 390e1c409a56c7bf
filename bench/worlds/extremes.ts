/** The shapes of world that are hardest on indexes and on the search for support. */
import { type PieceId, World } from 'basewright';
import { cells, EDGE, type HousePlan, house, moved, STOREY, spawn } from './house.js';

/** In the middle of a region, and so low that a tower has the bounds' whole height. */
const SITE = [64, -1000, 64] as const;

/** One connected base of exactly so many pieces. */
export function oneBase(pieces: number, width: number, depth: number): World {
  const world = new World({ terrain: null });
  const plan: HousePlan = { width, depth, storeys: Number.POSITIVE_INFINITY, material: 'metal' };
  let left = pieces;
  for (const placement of house(plan)) {
    if (left-- === 0) break;
    spawn(world, moved(placement, SITE, 0));
  }
  return world;
}

/** A floor, a pillar on it, and `falling` roofs that hang from that pillar alone. */
export function canopy(falling: number): { world: World; pillar: PieceId } {
  const world = new World({ terrain: null });
  const side = Math.ceil(Math.sqrt(falling));
  spawn(world, { item: 'floor_metal', position: [0, 0, 0] });
  const pillar = spawn(world, { item: 'pillar_metal', position: [EDGE / 2, STOREY / 2, EDGE / 2] });
  let left = falling;
  for (const [column, row] of cells(side, side)) {
    if (left-- === 0) break;
    spawn(world, { item: 'roof_metal', position: [(column - (side >> 1)) * EDGE, STOREY, (row - (side >> 1)) * EDGE] });
  }
  return { world, pillar };
}

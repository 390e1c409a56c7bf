/** What a player can send that costs a server much and changes nothing. */
import type { Command, Owner, Placement, World } from 'basewright';
import { cells, EDGE, STOREY, spawn } from './house.js';

/** The two floors that `buildFor` makes first. */
const [CANOPY_FLOOR, LONE_FLOOR] = [
  [0, 0, 0],
  [0, 0, -2000],
] as const;
const FAILURE: Command = { salvage: { id: 2 ** 31 } };

/** One floor with a pillar under so many roofs, and another floor to build on from. */
export function buildFor(owner: Owner, world: World, roofs: number): void {
  const side = Math.ceil(Math.sqrt(roofs));
  for (const position of [CANOPY_FLOOR, LONE_FLOOR]) spawn(world, { item: 'floor_metal', position, owner });
  spawn(world, { item: 'pillar_metal', position: [EDGE / 2, STOREY / 2, EDGE / 2], owner });
  for (const [column, row] of [...cells(side, side)].slice(0, roofs)) {
    const position = [(column - (side >> 1)) * EDGE, STOREY, (row - (side >> 1)) * EDGE] as const;
    spawn(world, { item: 'roof_metal', position, owner });
  }
}

/** Brings all the roofs down, and is rolled back. */
export const collapse = (): Command[] => [{ salvage: { id: 1 } }, FAILURE];

/** A row of roofs, in an order that lets each pass place only two of them, which is then rolled back. */
export function retries(length: number): Command[] {
  const row = Array.from({ length }, (_, index): Placement => {
    return { item: 'roof_metal', position: [(index + 1) * EDGE, 0, LONE_FLOOR[2]] };
  });
  const [even, odd] = [0, 1].map((rest) => row.filter((_, index) => index % 2 === rest));
  return [{ placeAll: { placements: [...even.reverse(), ...odd.reverse()] } }, FAILURE];
}

/** The longest message of ghosts that a server takes. */
export function ghosts(position: Placement['position']): string {
  const ghost = { item: 'x'.repeat(256), position, yaw: Math.PI };
  return JSON.stringify({ type: 'ghost', placements: Array.from({ length: 800 }, () => ghost) });
}

import type { Item, World } from 'basewright';
import { minBy, subtract } from './geometry.js';
import { cornerBounds, type Role, roleOf } from './roles.js';

/** The size of a cell and of a storey, in metres. */
export interface Module {
  edge: number;
  storey: number;
}

/** The rules' grid, unless all structures have corners of their own: then the sizes that most floors and walls have. */
export function moduleOf({ rules: { grid } }: World, items: readonly Item[]): Module {
  if (items.some(({ construct }) => construct)) return grid;
  const sizes = (role: Role, axes: number[]): number[] =>
    items.flatMap((item) => {
      const bounds = roleOf(item) === role && cornerBounds(item);
      return bounds ? [Math.max(...axes.map((axis) => subtract(bounds.max, bounds.min)[axis]))] : [];
    });
  const edge = usual(sizes('slab', [0, 2])) ?? usual(sizes('wall', [0, 2])) ?? usual(sizes('beam', [0, 2]));
  const storey = usual(sizes('wall', [1])) ?? usual(sizes('pole', [1]));
  return { edge: edge ?? storey ?? grid.edge, storey: storey ?? edge ?? grid.storey };
}

/** How much room the camera leaves, where the stock pieces have 1. Houses of small pieces have more of them. */
export const roominess = ({ edge }: Module): number => Math.sqrt(edge / 6);

/** The commonest size that isn't nothing, and of several the largest. */
function usual(sizes: number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const size of sizes.map((exact) => Math.round(exact * 1000) / 1000).sort((a, b) => b - a)) {
    if (size > 0.05) counts.set(size, (counts.get(size) ?? 0) + 1);
  }
  return minBy(counts, ([, count]) => -count)?.[0];
}

import { Owner, World } from 'basewright';
import { type HousePlan, house, moved, spawn } from './house.js';
import { seeded } from './random.js';

const HAMLET_PIECES = 1000;
/** Metres between hamlets. A thousand of them fill the default bounds. */
const HAMLET_SPACING = 250;

const PLANS: HousePlan[] = [
  { width: 2, depth: 2, storeys: 2, material: 'birch' },
  { width: 3, depth: 3, storeys: 3, material: 'maple' },
  { width: 4, depth: 3, storeys: 4, material: 'pine' },
  { width: 6, depth: 5, storeys: 6, material: 'metal' },
];

/**
 * Hamlets of exactly 1,000 pieces: four bases of different sizes, the largest left unfinished at the top. Each has its
 * own owner, place and yaw. So towns of all sizes have the same mix and density, and a query finds as much in each.
 */
export function town(pieces: number, spacing = HAMLET_SPACING): World {
  const world = new World({ terrain: null });
  const random = seeded(1);
  const houses = PLANS.map((plan) => [...house(plan)]);
  const hamlets = Math.ceil(pieces / HAMLET_PIECES);
  const columns = Math.ceil(Math.sqrt(hamlets));
  for (let hamlet = 0; hamlet < hamlets; hamlet++) {
    let left = Math.min(HAMLET_PIECES, pieces - hamlet * HAMLET_PIECES);
    for (const [index, placements] of houses.entries()) {
      const along = (cell: number, far: number): number =>
        (cell - (columns - 1) / 2) * spacing + (far - 0.5) * 64 + random() * 10;
      const origin = [
        along(hamlet % columns, index % 2),
        random() * 8,
        along(Math.floor(hamlet / columns), index >> 1),
      ] as const;
      const turn = random() * 2 * Math.PI;
      const owner = Owner.player(String(76561198000000000n + BigInt(hamlet * houses.length + index)));
      for (const placement of placements.slice(0, left)) {
        const wear = random() < 0.1 ? { health: 50 + Math.floor(random() * 100) } : {};
        spawn(world, { ...moved(placement, origin, turn), owner, ...wear });
        left--;
      }
    }
  }
  return world;
}

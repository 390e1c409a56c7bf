/** A house of Kay Lousberg's KayKit Prototype Bits, which prototype.json describes. The models are not in the project. */
import type { Kit, Placement, Vec3, World } from 'basewright';
import { at, place, point } from './building.js';
import file from './prototype.json' with { type: 'json' };

export const prototype = file as unknown as Kit;

const CELLS = [2, 6].flatMap((z) => [2, 6, 10].map((x) => [x, z]));
const [GROUND, UPPER, EAVES] = [0.5, 4.5, 8.5];

function storey(y: number, middle: 'doorway' | 'window'): Placement[] {
  return [
    ...[2, 6, 10].map((x) => at('wall', x, y, 0)),
    ...[2, 6].map((z) => at('wall', 12, y, z, 1)),
    at('wall', 0, y, 2, -1),
    at('window', 0, y, 6, -1),
    at('pane', 0, y + 2, 6, 1),
    at('window', 2, y, 8),
    at('pane', 2, y + 2, 8),
    at(middle, 6, y, 8),
    middle === 'doorway' ? at('door', 5.2, y, 8) : at('pane', 6, y + 2, 8),
    at('wall_half', 8, y, 8),
    at('wall_half', 10, y, 8),
    ...[0, 12].map((x) => at('pillar', x, y, 8)),
  ];
}

/** Two storeys of three cells by two, with stairs, a door, windows and a pitched roof. */
export const HOUSE: Placement[] = [
  ...CELLS.map(([x, z]) => at('floor', x, 0, z)),
  ...storey(GROUND, 'doorway'),
  at('stairs', 6, GROUND, 2),
  ...CELLS.filter(([x, z]) => x !== 6 || z !== 2).map(([x, z]) => at('floor', x, UPPER - 0.5, z)),
  ...storey(UPPER, 'window'),
  at('gable', 12, EAVES, 2, 1),
  at('gable', 12, EAVES, 6, -1),
  ...CELLS.map(([x, z]) => at('slope', x, EAVES, z, z === 2 ? 1 : -1)),
];

export const INSIDE: Vec3[] = [2.2, 6.3].flatMap((y): Vec3[] => [
  [2.1, y, 5.9],
  [6.2, y, 6.1],
  [10.3, y, 2.2],
]);

/** By `snap` and `place` alone. */
export function buildHouse(world: World): void {
  const first = world.snap('floor', { origin: [2, 5, 2], direction: [0, -1, 0] });
  if (!first) throw new Error('The first floor does not snap to the ground');
  place(world, first.placement);
  for (const placement of HOUSE.slice(1)) point(world, placement);
}

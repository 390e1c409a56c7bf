import { type Placement, type Vec3, World } from 'basewright';

export const FLOOR = 0.5;
export const STOREY = 4.25;

export const offset = ([x, y, z]: Vec3, dx: number, dy: number, dz: number): Vec3 => [x + dx, y + dy, z + dz];

function worldOf(placements: Placement[]): World {
  const world = new World();
  const result = world.run([{ placeAll: { placements } }]);
  if (!result.ok) throw new Error(result.message);
  return world;
}

/** One cell at the origin: a floor, four pillars, a wall to the south, a window to the east, and a roof. */
export function shed(): World {
  const middle = FLOOR + STOREY / 2;
  return worldOf([
    { item: 'floor_maple', position: [0, FLOOR, 0] },
    ...[-3, 3].flatMap((x) => [-3, 3].map((z): Placement => ({ item: 'pillar_maple', position: [x, middle, z] }))),
    { item: 'wall_maple', position: [0, middle, -3] },
    { item: 'window_maple', position: [3, middle, 0], yaw: Math.PI / 2 },
    { item: 'roof_maple', position: [0, FLOOR + STOREY, 0] },
  ]);
}

/** Points on the shed that the camera sees as it starts: it looks from the south-east. */
export const SHED = {
  floor: [0, FLOOR - 0.4, -3],
  wall: [0, FLOOR + 2, -3.25],
  roof: [0, FLOOR + STOREY + 0.25, 0],
} as const satisfies Record<string, Vec3>;

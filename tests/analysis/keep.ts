import { type PieceId, type Placement, type Vec3, World, type WorldOptions } from 'basewright';

const STOREY = 4.25;

/**
 * Three by three cells: a pine shell with a door, around a metal vault that holds a locker. A crate stands in the
 * corridor, and a jetty of two roofs hangs from one more.
 */
export function keep(options?: WorldOptions) {
  const world = new World(options);
  const put = (item: string, position: Vec3, yaw = 0): PieceId => place(world, { item, position, yaw });
  const cells = [-6, 0, 6];
  const lines = [-9, -3, 3, 9];
  for (const x of cells) for (const z of cells) put('floor_pine', [x, 0, z]);
  for (const x of lines) for (const z of lines) put('pillar_pine', [x, STOREY / 2, z]);
  for (const line of lines) {
    const isOuter = Math.abs(line) === 9;
    for (const along of isOuter ? cells : [0]) {
      const wall = isOuter ? 'wall_pine' : 'wall_metal';
      put(line === -9 && along === 6 ? 'doorway_pine' : wall, [along, STOREY / 2, line]);
      put(wall, [line, STOREY / 2, along], Math.PI / 2);
    }
  }
  for (const x of cells) for (const z of cells) put('roof_metal', [x, STOREY, z]);
  const door = put('door_pine', [6, STOREY / 2 - 0.6763, -9]);
  const locker = put('locker', [0, 1, 0]);
  const crate = put('crate_pine', [-6, 1, 6]);
  const jetty = [12, 18, 24].map((x) => put('roof_pine', [x, STOREY, 0]));
  return { world, door, locker, crate, jetty };
}

function place(world: World, placement: Placement): PieceId {
  const result = world.place(placement);
  if (!result.ok) throw new Error(`${placement.item}: ${result.message}`);
  return result.id;
}

import type { Vec3, World } from 'basewright';
import { levelDistance, locate, minBy } from './geometry.js';
import { isSlab } from './items.js';

/** The base that the camera looks at: what the grid, the plan view and the storey slider line up with. */
export interface Site {
  /** The centre of one of its cells, on its lowest level. */
  origin: Vec3;
  yaw: number;
  /** A roof counts as the floor of one more storey. */
  storeys: number;
}

export const SITE_RADIUS = 48;

export function siteAt(world: World, target: Vec3): Site {
  const { storey } = world.rules.grid;
  const near = [...locate(world, world.within(target, SITE_RADIUS))];
  const items = new Map([...new Set(near.map(({ item }) => item))].map((key) => [key, world.catalog.get(key)]));
  const slabs = near.filter(({ item }) => isSlab(items.get(item)));
  const anchor = minBy(slabs, ({ item, position }) => {
    // A triangle's pivot is not the centre of a square cell.
    return levelDistance(position, target) + (items.get(item)?.construct?.endsWith('poly') ? SITE_RADIUS : 0);
  });
  if (!anchor) {
    const { edge } = world.rules.grid;
    const [x, z] = [Math.round(target[0] / edge) * edge, Math.round(target[2] / edge) * edge];
    return { origin: [x, world.groundHeight(x, z) ?? target[1], z], yaw: 0, storeys: 1 };
  }

  const [x, y, z] = anchor.position;
  let [lowest, highest] = [0, 0];
  for (const { position } of slabs) {
    const level = (position[1] - y) / storey;
    if (Math.abs(level - Math.round(level)) < 0.02) lowest = Math.min(lowest, Math.round(level));
  }
  for (const { item, position } of near) {
    if (items.get(item)?.construct) highest = Math.max(highest, Math.floor((position[1] - y) / storey + 0.02));
  }
  return { origin: [x, y + lowest * storey, z], yaw: world.get(anchor.id)?.yaw ?? 0, storeys: highest - lowest + 1 };
}

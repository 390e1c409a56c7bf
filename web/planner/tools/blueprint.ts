import type { Item, Placement, Vec3, World } from 'basewright';
import { add, type Bounds, boundsOf, middle, scale, subtract, turned, yawOf } from '../state/geometry.js';
import { cornersOf, isSlab, isStructure, isWall, itemIn } from '../state/roles.js';

/** Editing more pieces than this at once would stall the preview. Removing and giving away have no limit. */
export const MOST_PIECES = 20_000;

/** Without those of unknown items, which cannot be placed. */
export function buildable(world: World, placements: readonly Placement[]): Placement[] {
  return placements.filter(({ item }) => itemIn(world.catalog, item));
}

/** Pieces measured along their own grid. */
export interface Extent {
  yaw: number;
  centre: Vec3;
  /** Side, up and forward, from corner to corner. */
  size: Vec3;
}

export function extentOf(world: World, placements: readonly Placement[]): Extent {
  const { edge, storey } = world.rules.grid;
  const itemOf = ({ item }: Placement) => itemIn(world.catalog, item);
  const structures = placements.filter((placement) => isStructure(itemOf(placement)));
  const measured = structures.length > 0 ? structures : placements;
  const isSquare = (item?: Item): boolean =>
    isSlab(item) && !item?.construct?.endsWith('poly') && cornersOf(item).length % 4 === 0;
  const guide = measured.find((placement) => isSquare(itemOf(placement))) ?? measured[0];
  const yaw = guide ? yawOf(guide) : 0;

  const corners = measured.flatMap((placement) => {
    const item = itemOf(placement);
    const side = isSlab(item) || isWall(item) ? edge / 2 : 0;
    const up = item?.construct === 'wall' || item?.construct === 'pillar' ? storey / 2 : 0;
    const reach: Vec3 = [side, up, isSlab(item) ? edge / 2 : 0];
    const own = item?.form?.corners?.length ? cornersOf(item) : [reach, scale(reach, -1)];
    return own.map((corner) => turned(add(placement.position, turned(corner, yawOf(placement))), -yaw));
  });
  const bounds: Bounds = boundsOf(corners) ?? { min: [0, 0, 0], max: [0, 0, 0] };
  return { yaw, centre: turned(middle(bounds), yaw), size: subtract(bounds.max, bounds.min) };
}

/** The pieces flipped left to right about their own middle. */
export function mirror(world: World, placements: Placement[]): Placement[] {
  const { centre, yaw } = extentOf(world, placements);
  return world.arrange(placements, { about: centre, mirror: yaw + Math.PI / 2 });
}

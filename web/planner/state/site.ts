import type { Item, Vec3, World } from 'basewright';
import { add, type Located, levelDistance, locate, middle, minBy, turned } from './geometry.js';
import type { Module } from './module.js';
import { cornerBounds, isSlab, isStructure, itemIn } from './roles.js';

/** The base that the camera looks at: what the grid, the plan view and the storey slider line up with. */
export interface Site {
  /** The centre of one of its cells, on its lowest level. */
  origin: Vec3;
  yaw: number;
  /** False while it has no floor, and `origin` is on the ground. */
  isBuilt: boolean;
  /** A roof counts as the floor of one more storey. */
  storeys: number;
  /** The height at which to cut, to look into a storey. The first is 1. */
  cutAt(storey: number): number;
}

export const SITE_RADIUS = 48;
/** The cut lies just under the roof of a storey. */
const CUT_BELOW_ROOF = 0.3;
/** A kit's floors can be thick and its eaves low, so its cut is lower, by this share of a storey. */
const KIT_CUT_BELOW_ROOF = 0.3;

interface Structure extends Located {
  definition: Item;
}

export function siteAt(world: World, target: Vec3, module: Module): Site {
  const { catalog } = world;
  const structures = [...locate(world, world.within(target, SITE_RADIUS))].flatMap((piece) => {
    const definition = itemIn(catalog, piece.item);
    return definition && isStructure(definition) ? [{ ...piece, definition }] : [];
  });
  const slabs = structures.filter(({ definition }) => isSlab(definition));
  const anchor = minBy(slabs, ({ definition, position }) => {
    return levelDistance(position, target) + (fillsCell(definition, module) ? 0 : SITE_RADIUS);
  });
  const { edge, storey } = module;
  if (!anchor) {
    const [x, z] = [Math.round(target[0] / edge) * edge, Math.round(target[2] / edge) * edge];
    const y = world.groundHeight(x, z) ?? target[1];
    return {
      origin: [x, y, z],
      yaw: 0,
      isBuilt: false,
      storeys: 1,
      cutAt: (level) => y + level * storey - CUT_BELOW_ROOF,
    };
  }
  const yaw = world.get(anchor.id)?.yaw ?? 0;
  const corners = cornerBounds(anchor.definition);
  if (!corners) return { yaw, isBuilt: true, ...gridStoreys(anchor, structures, storey) };

  const [x, , z] = add(anchor.position, turned(middle(corners), yaw));
  const y = slabs.reduce((lowest, slab) => Math.min(lowest, heightOf(slab, 'max')), Number.POSITIVE_INFINITY);
  return { origin: [x, y, z], yaw, isBuilt: true, ...kitStoreys(y, structures, storey) };
}

/** The middle of a triangle, or of a half floor, is not the centre of a square cell. */
function fillsCell(item: Item, { edge }: Module): boolean {
  const corners = cornerBounds(item);
  if (!corners) return !item.construct?.endsWith('poly');
  return [0, 2].every((axis) => Math.abs(corners.max[axis] - corners.min[axis] - edge) < 0.02);
}

function gridStoreys(anchor: Structure, structures: Structure[], storey: number): Omit<Site, 'yaw' | 'isBuilt'> {
  const [x, y, z] = anchor.position;
  let [lowest, highest] = [0, 0];
  for (const { definition, position } of structures) {
    const level = (position[1] - y) / storey;
    if (isSlab(definition) && Math.abs(level - Math.round(level)) < 0.02) lowest = Math.min(lowest, Math.round(level));
    highest = Math.max(highest, Math.floor(level + 0.02));
  }
  const ground = y + lowest * storey;
  const cutAt = (level: number): number => ground + level * storey - CUT_BELOW_ROOF;
  return { origin: [x, ground, z], storeys: highest - lowest + 1, cutAt };
}

const heightOf = ({ position, definition }: Structure, corner: 'min' | 'max'): number =>
  position[1] + (cornerBounds(definition)?.[corner][1] ?? 0);

/** A kit's floors may add to the height of its walls, so each storey starts where pieces are found to start. */
function kitStoreys(ground: number, structures: Structure[], storey: number): Pick<Site, 'storeys' | 'cutAt'> {
  const starts = structures.map((piece) => heightOf(piece, isSlab(piece.definition) ? 'max' : 'min'));
  const levels = [ground];
  for (const start of starts.sort((a, b) => a - b)) {
    if (start > levels[levels.length - 1] + storey * 0.9) levels.push(start);
  }
  const top = levels.length - 1;
  const cutAt = (level: number): number =>
    (levels[level] ?? levels[top] + (level - top) * storey) - storey * KIT_CUT_BELOW_ROOF;
  return { storeys: levels.length, cutAt };
}

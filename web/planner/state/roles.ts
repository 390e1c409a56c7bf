/** What an item is for. A stock piece says so itself; a kit's piece is known by where its corners are. */
import type { Box, Catalog, Form, Item, Vec3 } from 'basewright';
import { type Bounds, boundsOf, levelDistance, subtract } from './geometry.js';

export type Role = 'slab' | 'wall' | 'slope' | 'beam' | 'pole' | 'fitting' | 'furniture';

/** Points this close count as one, as corners do. */
const NEAR = 0.02;
/** A piece that is lower than this share of its length lies, and a higher one stands. */
const FLAT = 0.3;

const itemsByCatalog = new WeakMap<Catalog, Map<string, Item | undefined>>();
const roles = new WeakMap<Item, Role>();

/** `catalog.get`, which copies a whole form each time, for loops over pieces. */
export function itemIn(catalog: Catalog, key: string): Item | undefined {
  const items = itemsByCatalog.get(catalog) ?? new Map<string, Item | undefined>();
  itemsByCatalog.set(catalog, items);
  if (!items.has(key)) items.set(key, catalog.get(key));
  return items.get(key);
}

export const isFromKit = ({ form, model }: Item): boolean => form !== undefined || model !== undefined;

/** Those of its form. A stock piece has the grid's, and gives none. */
export const cornersOf = (item?: Item): Vec3[] =>
  item?.form?.corners?.map((corner) => ('type' in corner ? corner.at : corner)) ?? [];

export const cornerBounds = (item?: Item): Bounds | null => boundsOf(cornersOf(item));

export function roleOf(item: Item): Role {
  const role = roles.get(item) ?? findRole(item);
  roles.set(item, role);
  return role;
}

export const isStructure = (item?: Item): boolean => item?.construct !== undefined || cornersOf(item).length > 0;

export const isSlab = (item?: Item): boolean => item !== undefined && roleOf(item) === 'slab';

export const isWall = (item?: Item): boolean => item !== undefined && roleOf(item) === 'wall';

/** Can be the first piece of a base. */
export const standsAlone = (item?: Item): boolean =>
  item?.construct?.startsWith('floor') ?? item?.form?.ground !== undefined;

/** Only the housing grid has pillars that a wall needs. */
export const takesPillars = (item?: Item): boolean => item?.construct !== undefined && isWall(item);

function findRole(item: Item): Role {
  const { construct, form, fits } = item;
  if (construct) return /^(floor|roof)/.test(construct) ? 'slab' : /wall|rampart/.test(construct) ? 'wall' : 'pole';
  const corners = cornersOf(item);
  const bounds = boundsOf(corners);
  if (!form || !bounds) return fits ? 'fitting' : 'furniture';

  const [width, , depth] = subtract(bounds.max, bounds.min);
  const length = Math.max(width, depth);
  if (length < NEAR) return 'pole';
  const rise = topOf(form) - bounds.min[1];
  if (isInOneUprightPlane(corners)) {
    const isRafter = corners.length === 2 && bounds.max[1] - bounds.min[1] > NEAR;
    return isRafter || rise < length * FLAT * 0.5 ? 'beam' : 'wall';
  }
  const isAbove = (top: Vec3): boolean =>
    corners.some((foot) => foot[1] < bounds.min[1] + NEAR && levelDistance(top, foot) < NEAR);
  const tops = corners.filter((corner) => corner[1] > bounds.max[1] - NEAR);
  const feet = corners.filter((corner) => corner[1] < bounds.min[1] + NEAR);
  if (tops.length !== feet.length || !tops.every(isAbove)) return 'slope';
  if (rise < length * FLAT) return 'slab';
  // It is tall: a block, a wall that turns a corner, or a ridge that has corners only at its foot.
  return tops.length === corners.length ? 'slope' : form.ground !== undefined && tops.length > 3 ? 'slab' : 'wall';
}

const isBox = (solid: Form['solids'][number]): solid is Box => 'size' in solid && solid.size !== undefined;

function topOf({ solids }: Form): number {
  const tops = solids.flatMap((solid) =>
    isBox(solid)
      ? [solid.center[1] + solid.size[1] / 2]
      : solid.profile.map(([, y]) => y + Math.max(0, solid.extrusion[1])),
  );
  return Math.max(...tops);
}

function isInOneUprightPlane(corners: Vec3[]): boolean {
  const [first] = corners;
  const far = corners.reduce((a, b) => (levelDistance(b, first) > levelDistance(a, first) ? b : a));
  const [x, , z] = subtract(far, first);
  return corners.every((corner) => {
    const [dx, , dz] = subtract(corner, first);
    return Math.abs(x * dz - z * dx) < NEAR * Math.hypot(x, z);
  });
}

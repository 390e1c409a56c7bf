import type { Placement, Ray, Vec3, World } from 'basewright';

export const QUARTER_TURN = Math.PI / 2;

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = ([x, y, z]: Vec3, factor: number): Vec3 => [x * factor, y * factor, z * factor];
export const distance = (a: Vec3, b: Vec3): number => Math.hypot(...subtract(a, b));
export const levelDistance = (a: Vec3, b: Vec3): number => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** From (side, up, forward) in a frame with this yaw to world axes. A negative yaw goes the other way. */
export function turned([x, y, z]: Vec3, yaw: number): Vec3 {
  const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
  return [x * cos + z * sin, y, z * cos - x * sin];
}

export function yawOf({ yaw, rotation }: Pick<Placement, 'yaw' | 'rotation'>): number {
  return yaw ?? (rotation ? 2 * Math.atan2(rotation[1], rotation[3]) : 0);
}

/** Where the ray meets the level plane at this height. */
export function onLevel({ origin, direction }: Ray, height: number): Vec3 | null {
  const along = (height - origin[1]) / direction[1];
  return along >= 0 && along < 2000 ? add(origin, scale(direction, along)) : null;
}

export function minBy<T>(values: Iterable<T>, cost: (value: T) => number): T | undefined {
  let best: T | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const value of values) {
    const current = cost(value);
    if (current < least) [best, least] = [value, current];
  }
  return best;
}

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export function boundsOf(points: Iterable<Vec3>): Bounds | null {
  let bounds: Bounds | null = null;
  for (const point of points) {
    const { min, max }: Bounds = bounds ?? { min: point, max: point };
    bounds = {
      min: [Math.min(min[0], point[0]), Math.min(min[1], point[1]), Math.min(min[2], point[2])],
      max: [Math.max(max[0], point[0]), Math.max(max[1], point[1]), Math.max(max[2], point[2])],
    };
  }
  return bounds;
}

export const middle = ({ min, max }: Bounds): Vec3 => scale(add(min, max), 0.5);

export interface Located {
  id: number;
  item: string;
  position: Vec3;
}

/** The pieces' items and pivots, read in bulk: far cheaper than `world.get` for each. */
export function* locate(world: World, ids: ArrayLike<number>): Generator<Located> {
  const columns = world.instances(ids instanceof Uint32Array ? ids : Uint32Array.from(ids));
  for (const [index, id] of columns.ids.entries()) {
    const at = (offset: number): number => columns.transforms[index * 10 + offset] ?? 0;
    yield { id, item: columns.models[columns.model[index] ?? 0]?.item ?? '', position: [at(0), at(1), at(2)] };
  }
}

export function* pivots(world: World, ids: ArrayLike<number>): Generator<Vec3> {
  for (const { position } of locate(world, ids)) yield position;
}

/** At most `most` of the ids, evenly spread. */
export function sample(ids: Uint32Array, most: number): Uint32Array {
  if (ids.length <= most) return ids;
  return Uint32Array.from({ length: most }, (_, index) => ids[Math.floor((index * ids.length) / most)] ?? 0);
}

/** The corners of an item's solid parts, in its own frame. */
export function outlineOf(world: World, item: string): Vec3[] {
  const { solids } = world.model(item);
  return solids.flatMap(({ profile, extrusion }) => profile.flatMap((point) => [point, add(point, extrusion)]));
}

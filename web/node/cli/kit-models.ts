/** Compares a kit's models with its solids. */
import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Item, Problem, Solid, Vec3, World } from 'basewright';
import { asFailure } from '../failure.js';
import { Gltf } from './gltf.js';

/** Handles and trim stick out, so a model is far only beyond these metres, and this share of the piece's size. */
const [NEAR_METRES, NEAR_SHARE] = [0.2, 0.1];

const STEPS = [-1, 0, 1];
/** To each face, edge and corner of a cube. The slanted ones notice a slope that faces the wrong way. */
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z]))).filter((direction) =>
  direction.some(Boolean),
);

function reach(points: readonly Vec3[], [x, y, z]: Vec3): number {
  const furthest = points.reduce(
    (most, point) => Math.max(most, point[0] * x + point[1] * y + point[2] * z),
    -Infinity,
  );
  return furthest / Math.hypot(x, y, z);
}

function verticesOf({ profile, extrusion: [x, y, z] }: Solid): Vec3[] {
  return profile.flatMap((point): Vec3[] => [point, [point[0] + x, point[1] + y, point[2] + z]]);
}

function distanceWarning(drawn: readonly Vec3[], solid: readonly Vec3[]): string[] {
  if (drawn.length === 0) return ['has no mesh'];
  const gaps = DIRECTIONS.map((direction) => {
    const gap = reach(drawn, direction) - reach(solid, direction);
    // A box around something round has corners that the model rightly leaves empty.
    return Math.hypot(...direction) > 1 ? gap : Math.abs(gap);
  });
  const bounds = (points: readonly Vec3[]): [min: number[], max: number[]] => {
    const along = (sign: number): number[] =>
      [0, 1, 2].map((axis) => sign * reach(points, [sign * +(axis === 0), sign * +(axis === 1), sign * +(axis === 2)]));
    return [along(-1), along(1)];
  };
  const [min, max] = bounds(solid);
  const size = Math.max(...max.map((value, axis) => value - (min[axis] ?? 0)));
  const gap = Math.max(...gaps);
  if (gap <= Math.max(NEAR_METRES, NEAR_SHARE * size)) return [];

  const round = (value: number): number => Number(value.toFixed(2));
  const span = (points: readonly Vec3[]): string =>
    bounds(points)
      .map((corner) => `[${corner.map(round).join(', ')}]`)
      .join(' to ');
  const advice = 'Check its pivot, its scale and the way it faces';
  return [`is ${round(gap)} m from its solids: it spans ${span(drawn)}, and they ${span(solid)}. ${advice}`];
}

/** A warning for each model that is missing, unreadable or far from its item's solids in `world`. */
export function checkModels(items: readonly Item[], folder: string, world: World): Problem[] {
  const files = new Map<string, Gltf>();
  const check = (key: string, model: string): string[] => {
    const [, name = '', node] = /^([^#]*)(?:#(.*))?$/s.exec(model) ?? [];
    if (URL.canParse(name)) return ['is not a file beside the kit, so it was not checked'];
    const path = resolve(folder, name.replaceAll('\\', '/'));
    if (!existsSync(path)) return ['is missing'];
    try {
      const file = files.get(path) ?? new Gltf(path);
      files.set(path, file);
      const lacking = file.textures.filter((texture) => !existsSync(texture));
      return [
        ...lacking.map((texture) => `lacks its texture ${relative(folder, texture)}`),
        ...distanceWarning(file.vertices(node), world.model(key).solids.flatMap(verticesOf)),
      ];
    } catch (error) {
      const { code, message } = asFailure(error);
      return [`could not be checked: ${code === 'internal' && error instanceof Error ? error.message : message}`];
    }
  };
  return items.flatMap(({ key, model }) =>
    model === undefined ? [] : check(key, model).map((text) => ({ message: `item "${key}": model ${model} ${text}` })),
  );
}

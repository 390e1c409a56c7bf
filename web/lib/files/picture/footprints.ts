/** Pieces as they are seen from above. */
import type { Model } from '../../types.js';
import type { PieceId } from '../../wasm/basewright.js';
import type { World } from '../../world.js';
import type { Slab } from './canvas.js';
import type { View } from './view.js';

export interface Footprint extends Slab {
  /** The height of its pivot, in metres. */
  height: number;
}

/** A model's middle and half its size, along its own x and z. */
type Outline = [middle: number, half: number][];

const TRANSFORM_LENGTH = 10;

function outlineOf({ solids }: Model): Outline {
  return [0, 2].map((axis) => {
    const reach = solids.flatMap(({ profile, extrusion }) =>
      profile.flatMap((point) => [point[axis], point[axis] + extrusion[axis]]),
    );
    const [low, high] = [Math.min, Math.max].map((pick) => reach.reduce((a, b) => pick(a, b), reach[0] ?? 0));
    return [(low + high) / 2, (high - low) / 2];
  });
}

/** Gives a function for the footprints of those of some pieces that are in view. Each is drawn as if upright. */
export function footprintsIn(world: World, view: View): (ids: readonly PieceId[]) => Footprint[] {
  const known = new Map<string, Outline>();
  return (pieces) => {
    const { models, model, transforms } = world.instances(Uint32Array.from(pieces));
    const outlines = models.map(({ item, kind }) => {
      const outline = known.get(`${kind} ${item}`) ?? outlineOf(world.model(item, kind));
      known.set(`${kind} ${item}`, outline);
      return outline;
    });
    const all = Array.from(model, (which, index): Footprint => {
      const [x, height, z, i, j, k, w, scaleX, , scaleZ] = transforms.subarray(index * TRANSFORM_LENGTH);
      const [[middleX, halfX], [middleZ, halfZ]] = outlines[which];
      const yaw = Math.atan2(2 * (j * w - i * k), 1 - 2 * (j * j + k * k));
      const [cos, sin, right, ahead] = [Math.cos(yaw), Math.sin(yaw), middleX * scaleX, middleZ * scaleZ];
      const center = view.pointOf(x + right * cos + ahead * sin, z - right * sin + ahead * cos);
      return { center, along: [cos, sin], half: [halfX * scaleX * view.scale, halfZ * scaleZ * view.scale], height };
    });
    return all.filter(({ center }) => view.shows(center));
  };
}

import type { Hit, PieceId, Ray, World } from 'basewright';
import {
  Box2,
  type Intersection,
  type Matrix4,
  type Object3D,
  type Raycaster,
  type Ray as ThreeRay,
  Vector2,
  Vector3,
} from 'three';
import type { Painter } from './pieces/painter.js';

/** How far past a hidden surface the ray goes on from. Well over an f32's step at the edge of the world. */
const SKIP = 0.01;
/** Enough for hundreds of hidden storeys. */
const MAX_SKIPS = 4096;

/** What three's `Raycaster` gives for a piece. `object` is the view, and `instanceId` is the piece's id too. */
export interface PieceIntersection extends Intersection {
  pieceId: PieceId;
}

/** A hit on a piece, in three's terms. Its normal stays in the view's frame, as a mesh's does. */
export function intersectionOf(view: Object3D, { ray }: Raycaster, pieceId: PieceId, hit: Hit): PieceIntersection {
  const point = new Vector3(...hit.point).applyMatrix4(view.matrixWorld);
  const normal = new Vector3(...hit.normal);
  const face = { a: 0, b: 0, c: 0, normal, materialIndex: 0 };
  // React Three Fiber tells the parts of one object apart by `instanceId`, when the pointer enters and leaves them.
  return { object: view, pieceId, instanceId: pieceId, point, distance: point.distanceTo(ray.origin), normal, face };
}

/** The first hit on something that isn't hidden, and the ray from just past the last thing that was. */
export function castPast(
  world: World,
  start: ThreeRay,
  isHidden: (id: PieceId) => boolean,
): { ray: Ray; hit: Hit | null } {
  const direction = start.direction.toArray();
  let travelled = 0;
  for (let skips = 0; ; skips++) {
    const ray = { origin: start.at(travelled, new Vector3()).toArray(), direction };
    const hit = world.raycast(ray);
    if (!hit || skips === MAX_SKIPS) return { ray, hit: null };
    travelled += hit.distance;
    if (hit.id === null || !isHidden(hit.id)) return { ray, hit: { ...hit, distance: travelled } };
    travelled += SKIP;
  }
}

/** The pieces below `cutHeight` whose pivots `toClip` takes into the rectangle between `a` and `b`. */
export function pivotsInRectangle(
  painter: Painter,
  ids: Uint32Array,
  cutHeight: number,
  toClip: Matrix4,
  [a, b]: readonly [Vector2, Vector2],
): Uint32Array {
  const rectangle = new Box2().setFromPoints([a, b]);
  const point = new Vector3();
  const onScreen = new Vector2();
  const found: PieceId[] = [];
  painter.measure(ids, (id, stamp) => {
    point.copy(stamp.position).applyMatrix4(toClip);
    const isInView = Math.abs(point.z) <= 1 && !stamp.isAbove(cutHeight);
    if (isInView && rectangle.containsPoint(onScreen.copy(point))) found.push(id);
  });
  return Uint32Array.from(found);
}

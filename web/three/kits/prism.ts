/** Recognises a convex prism in a mesh's triangles, however it is turned, sheared or subdivided. */
import { Plane, type Triangle, Vector3 } from 'three';

/** Metres. Well over the rounding of an exporter, and well under anything that an artist means. */
const TOLERANCE = 0.001;
/** The core's limit for a profile. */
const MAX_SIDES = 64;

export interface Prism {
  profile: Vector3[];
  extrusion: Vector3;
}

const isOn = (plane: Plane, point: Vector3): boolean => Math.abs(plane.distanceToPoint(point)) < TOLERANCE;

/** The planes of the faces, or null if a prism cannot have so many. Large triangles give the truest ones. */
function planesOf(triangles: readonly Triangle[]): Plane[] | null {
  const planes: Plane[] = [];
  for (const triangle of triangles.toSorted((a, b) => b.getArea() - a.getArea())) {
    const { a, b, c } = triangle;
    if (triangle.getArea() < TOLERANCE ** 2) break;
    if (planes.some((plane) => isOn(plane, a) && isOn(plane, b) && isOn(plane, c))) continue;
    if (planes.push(triangle.getPlane(new Plane())) > MAX_SIDES + 2) return null;
  }
  return planes;
}

/** The plane facing away from the points, or null if it has some on both sides. */
function outward(plane: Plane, points: readonly Vector3[]): Plane | null {
  const isBehind = (each: Plane): boolean => points.every((point) => each.distanceToPoint(point) < TOLERANCE);
  return [plane, plane.clone().negate()].find(isBehind) ?? null;
}

/** The points where three faces meet, each once. The others only subdivide a face or an edge. */
function verticesOf(points: readonly Vector3[], planes: readonly Plane[]): Vector3[] {
  const vertices: Vector3[] = [];
  for (const point of points) {
    if (planes.filter((plane) => isOn(plane, point)).length < 3) continue;
    if (!vertices.some((vertex) => vertex.distanceTo(point) < TOLERANCE)) vertices.push(point);
  }
  return vertices;
}

const centerOf = (points: readonly Vector3[]): Vector3 =>
  points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);

/** The prism that has one of its two ends in this plane, if there is one. */
function prismFrom(end: Plane, vertices: readonly Vector3[]): Prism | null {
  const near = vertices.filter((vertex) => isOn(end, vertex));
  const far = vertices.filter((vertex) => !isOn(end, vertex));
  const [first] = near;
  if (!first || near.length < 3 || near.length !== far.length) return null;
  const center = centerOf(near);
  const extrusion = centerOf(far).sub(center);
  const hasTwin = (vertex: Vector3): boolean =>
    far.some((other) => vertex.clone().add(extrusion).distanceTo(other) < 2 * TOLERANCE);
  if (!near.every(hasTwin)) return null;
  const across = first.clone().sub(center).normalize();
  const along = across.clone().cross(end.normal);
  const angleOf = (vertex: Vector3): number => {
    const offset = vertex.clone().sub(center);
    return Math.atan2(offset.dot(along), offset.dot(across));
  };
  return { profile: near.sort((a, b) => angleOf(a) - angleOf(b)), extrusion };
}

/** Null for any other shape. Where there is a choice, as for a box, the profile is the lowest face. */
export function prismOf(triangles: readonly Triangle[]): Prism | null {
  const points = triangles.flatMap(({ a, b, c }) => [a, b, c]);
  const faces = planesOf(triangles)?.map((plane) => outward(plane, points));
  if (!faces?.every((plane) => plane !== null)) return null;
  const vertices = verticesOf(points, faces);
  faces.sort((a, b) => a.normal.y - b.normal.y);
  return faces.map((end) => prismFrom(end, vertices)).find((prism) => prism !== null) ?? null;
}

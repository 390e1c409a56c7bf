/** Turns the core's solids into the faces of one body: inner faces go, and joints between solids get no outline. */
import type { Solid } from 'basewright';
import { Box3, BufferGeometry, Float32BufferAttribute, Plane, Vector3 } from 'three';

/** Counter-clockwise from outside. A triangle repeats its last corner. */
export type Quad = readonly [Vector3, Vector3, Vector3, Vector3];

export interface Face {
  corners: Quad;
  normal: Vector3;
  /** For the edge that starts at each corner: whether it is a true edge of the body. */
  outlined: boolean[];
  /** It belongs to a post, a rail, a rafter or a lintel, which stands out from what it frames. */
  isTrim: boolean;
}

/** How far from a face we look for a neighbouring solid; well under the thinnest part of any model. */
const PROBE = 0.004;
const TOLERANCE = 0.001;
/** Looking for joints costs the square of the faces that touch. Among more than this, a solid is drawn as it is. */
const MOST_NEARBY_FACES = 200;

/** A convex solid, ready for asking what is inside it. */
interface Hull {
  quads: Quad[];
  planes: Plane[];
  /** Its bounds, and as far beyond as a probe goes. */
  reach: Box3;
}

export function edgesOf([a, b, c, d]: Quad): [from: Vector3, to: Vector3][] {
  return [
    [a, b],
    [b, c],
    [c, d],
    [d, a],
  ];
}

const centerOf = (points: readonly Vector3[]): Vector3 =>
  points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);

/** From the diagonals, which cross even where three corners are in line. */
const normalOf = ([a, b, c, d]: Quad): Vector3 => c.clone().sub(a).cross(d.clone().sub(b)).normalize();

/** A convex outline, as a fan from its first point. */
function fanOf([first, ...rest]: readonly Vector3[]): Quad[] {
  return rest.flatMap((b, index): Quad[] => {
    const [c, d = c] = rest.slice(index + 1, index + 3);
    return index % 2 === 0 && first && c && d ? [[first, b, c, d]] : [];
  });
}

function hullOf({ profile, extrusion }: Solid): Hull {
  const sweep = new Vector3(...extrusion);
  const swept = (point: Vector3): Vector3 => point.clone().add(sweep);
  const outline = profile.map((point) => new Vector3(...point));
  if (fanOf(outline).some((quad) => normalOf(quad).dot(sweep) < -TOLERANCE * sweep.length())) outline.reverse();
  const sides = outline.map((from, index): Quad => {
    const to = outline[(index + 1) % outline.length] ?? from;
    return [from, to, swept(to), swept(from)];
  });
  const quads = [...fanOf(outline.toReversed()), ...fanOf(outline.map(swept)), ...sides].filter(hasArea);
  return {
    quads,
    planes: quads.map((quad) => new Plane().setFromNormalAndCoplanarPoint(normalOf(quad), quad[0])),
    reach: new Box3().setFromPoints(quads.flat()).expandByScalar(2 * PROBE),
  };
}

const hasArea = ([a, b, c, d]: Quad): boolean => c.clone().sub(a).cross(d.clone().sub(b)).length() > TOLERANCE ** 2;

/** A long solid with a small and squarish section. A slanted one, which carries a roof, may be heavier. */
function isSlender({ quads, planes }: Hull): boolean {
  const edges = quads.flatMap(edgesOf).map(([from, to]) => to.clone().sub(from));
  const longest = edges.reduce((a, b) => (b.length() > a.length() ? b : a), new Vector3());
  const along = longest.clone().normalize();
  const points = quads.flat();
  const widths = planes
    .filter(({ normal }) => Math.abs(normal.dot(along)) < 0.1)
    .map((plane) => -Math.min(...points.map((point) => plane.distanceToPoint(point))));
  const width = Math.max(...widths);
  const isSlanted = Math.abs(along.y) > 0.1 && Math.abs(along.y) < 0.9;
  const isSquarish = widths.length > 2 && width < 2.6 * Math.min(...widths);
  return isSquarish && width < (isSlanted ? 0.65 : 0.44) && longest.length() > 2 * width;
}

const holds = ({ reach, planes }: Hull, point: Vector3): boolean =>
  reach.containsPoint(point) && planes.every((plane) => plane.distanceToPoint(point) < TOLERANCE);

/** Where `point` lies along the edge, as a fraction, if it is on the edge and not at an end. */
function fractionAlong(from: Vector3, to: Vector3, point: Vector3): number | undefined {
  const length = from.distanceTo(to);
  const before = from.distanceTo(point);
  const after = to.distanceTo(point);
  if (before < PROBE || after < PROBE || before > length) return undefined;
  return from
    .clone()
    .lerp(to, before / length)
    .distanceTo(point) < TOLERANCE
    ? before / length
    : undefined;
}

/** Cuts a quad wherever another solid's corner meets its edges, so that each edge is wholly a joint or wholly not. */
function split(quad: Quad, points: readonly Vector3[]): Quad[] {
  if (quad[2].equals(quad[3])) return [quad];
  let [a, b, c, d] = quad;
  for (let side = 0; side < 4; side++, [a, b, c, d] = [b, c, d, a]) {
    for (const point of points) {
      const fraction = fractionAlong(a, b, point);
      if (fraction === undefined) continue;
      const opposite = d.clone().lerp(c, fraction);
      return [...split([a, point, opposite, d], points), ...split([point, b, c, opposite], points)];
    }
  }
  return [quad];
}

export function facesOf(solids: readonly Solid[]): Face[] {
  const hulls = solids.map(hullOf);
  return hulls.flatMap((hull) => {
    const nearby = hulls.filter(({ reach }) => reach.intersectsBox(hull.reach));
    const faces = nearby.reduce((sum, { quads }) => sum + quads.length, 0);
    return facesAmong(hull, faces > MOST_NEARBY_FACES ? [hull] : nearby);
  });
}

/** What shows of one solid. `nearby` includes it. */
function facesAmong(hull: Hull, nearby: readonly Hull[]): Face[] {
  const isSolid = (point: Vector3): boolean => nearby.some((other) => holds(other, point));
  const others = nearby.filter((other) => other !== hull);
  const points = [...new Set(others.flatMap(({ quads }) => quads.flat()))].filter((point) => holds(hull, point));

  const isTrim = isSlender(hull);
  const describe = (corners: Quad, normal: Vector3): Face => ({
    corners,
    normal,
    isTrim,
    outlined: edgesOf(corners).map(([from, to]) => {
      if (from.equals(to)) return false;
      const outward = to.clone().sub(from).cross(normal).setLength(PROBE);
      const beyond = centerOf([from, to]).add(outward);
      const goesOn = isSolid(beyond.clone().addScaledVector(normal, -PROBE));
      return !goesOn || isSolid(beyond.addScaledVector(normal, PROBE));
    }),
  });
  const isCovered = ({ corners, normal }: Face): boolean => {
    const center = centerOf(corners);
    // Drawn in from the corners, where the probe would slip past the tip of a mitred neighbour.
    const probes = corners.map((corner) => corner.clone().lerp(center, 0.02).addScaledVector(normal, PROBE));
    // By one solid: several could cover the corners and leave the middle bare.
    return others.some((other) => probes.every((point) => holds(other, point)));
  };
  const hasJoint = ({ outlined }: Face): boolean => outlined.includes(false);

  return hull.quads.flatMap((quad) => {
    const normal = normalOf(quad);
    const parts = split(quad, points).map((part) => describe(part, normal));
    const visible = parts.filter((part) => !isCovered(part));
    const whole = describe(quad, normal);
    // Parts cost triangles, so a face stays whole unless some of it is hidden or it runs into a neighbour.
    const joints = parts.flatMap((part) => part.outlined).filter((outlined) => !outlined).length;
    const isPlain = visible.length === parts.length && joints === 2 * (parts.length - 1) && !hasJoint(whole);
    return isPlain ? [whole] : visible;
  });
}

/** Ordinary triangles, for exporters. */
export function geometryOf(faces: readonly Face[]): BufferGeometry {
  const positions: number[] = [];
  const normals: number[] = [];
  for (const { corners, normal } of faces) {
    const [a, b, c, d] = corners;
    for (const corner of c.equals(d) ? [a, b, c] : [a, b, c, a, c, d]) {
      positions.push(...corner);
      normals.push(...normal);
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3));
}

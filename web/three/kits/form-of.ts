import { BasewrightError, type Box, type Form, type Solid, type Vec3 } from 'basewright';
import { Box3, type Mesh, type Object3D, Triangle, Vector3 } from 'three';
import { isMesh, nameOf, nodesOf, type Placed } from './nodes.js';
import { type Prism, prismOf } from './prism.js';

/** A flat model, such as a sign, gets this much body. */
const MIN_THICKNESS = 0.02;
const EPSILON = 1e-4;

/** Without an exporter's noise, so that a form reads well as JSON. */
const tidy = (value: number): number => Math.round(value * 1e5) / 1e5 + 0;
const vec3 = ({ x, y, z }: Vector3): Vec3 => [tidy(x), tidy(y), tidy(z)];

function trianglesOf({ node, matrix }: Placed<Mesh>): Triangle[] {
  const { index, attributes } = node.geometry;
  const point = (at: number): Vector3 =>
    node.getVertexPosition(index?.getX(at) ?? at, new Vector3()).applyMatrix4(matrix);
  const length = Math.floor(((index ?? attributes.position)?.count ?? 0) / 3);
  return Array.from({ length }, (_, face) => new Triangle(point(3 * face), point(3 * face + 1), point(3 * face + 2)));
}

/** The prism as a box, if it is one and stands upright. */
function boxOf({ profile, extrusion }: Prism): Box | null {
  const [a, b, c, d] = profile;
  if (!a || !b || !c || !d || profile.length > 4) return null;
  const isUpright =
    Math.hypot(extrusion.x, extrusion.z) < EPSILON && profile.every(({ y }) => Math.abs(y - a.y) < EPSILON);
  const center = a.clone().lerp(c, 0.5);
  const isRectangle = [b, d].every((point) => Math.abs(point.distanceTo(center) - a.distanceTo(center)) < EPSILON);
  if (!isUpright || !isRectangle || b.clone().lerp(d, 0.5).distanceTo(center) > EPSILON) return null;
  // The side that runs most nearly along x is the width, which gives the smallest yaw.
  const [one, other] = [b.clone().sub(a), d.clone().sub(a)];
  const [width, depth] = Math.abs(one.x) >= Math.abs(one.z) ? [one, other] : [other, one];
  const yaw = tidy(Math.atan(-width.z / width.x));
  const size = vec3(new Vector3(width.length(), extrusion.length(), depth.length()));
  return { center: vec3(center.addScaledVector(extrusion, 0.5)), size, ...(yaw !== 0 && { yaw }) };
}

function solidOf({ node, matrix }: Placed): Box | Solid {
  const prism = isMesh(node) && prismOf(trianglesOf({ node, matrix }));
  if (prism) return boxOf(prism) ?? { profile: prism.profile.map(vec3), extrusion: vec3(prism.extrusion) };
  const fault = isMesh(node)
    ? 'is not a convex prism of at most 64 sides. Make it of several boxes, wedges or cylinders'
    : 'has no mesh';
  throw new BasewrightError('invalidArgument', `The collider "${nameOf(node)}" ${fault}.`);
}

function boundsOf(meshes: readonly Placed<Mesh>[]): Box {
  const box = new Box3().setFromPoints(meshes.flatMap(trianglesOf).flatMap(({ a, b, c }) => [a, b, c]));
  if (box.isEmpty()) throw new BasewrightError('invalidArgument', 'The model has no mesh to take a form from.');
  const size = box.getSize(new Vector3()).max(new Vector3().setScalar(MIN_THICKNESS));
  return { center: vec3(box.getCenter(new Vector3())), size: vec3(size) };
}

function cornerOf({ node, matrix }: Placed): NonNullable<Form['corners']>[number] {
  const at = vec3(new Vector3().setFromMatrixPosition(matrix));
  const { type } = node.userData;
  return typeof type === 'string' ? { at, type } : at;
}

/**
 * A form from a model. Nodes named `collider…` or `UCX_…` give its solids, or else its bounds do. Nodes named `corner…`
 * or `SOCKET_…` give its corners, of the type in their custom property `type`.
 */
export function formOf(object: Object3D): Form {
  if (!object?.isObject3D)
    throw new BasewrightError('invalidArgument', 'object must be an Object3D, such as gltf.scene');
  const { drawn, colliders, corners } = nodesOf(object);
  const solids = colliders.length > 0 ? colliders.map(solidOf) : [boundsOf(drawn)];
  return corners.length > 0 ? { solids, corners: corners.map(cornerOf) } : { solids };
}

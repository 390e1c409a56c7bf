/** Sorts the nodes of an artist's model into what is drawn, and what only describes the piece. */
import { InstancedMesh, LOD, Matrix4, type Mesh, type Object3D } from 'three';

const COLLIDER = /^(?:collider|UCX_)/i;
const CORNER = /^(?:corner|SOCKET_)/i;

/** A node, and its transform into the piece's frame. */
export interface Placed<T extends Object3D = Object3D> {
  node: T;
  matrix: Matrix4;
}

export interface Nodes {
  drawn: Placed<Mesh>[];
  colliders: Placed[];
  corners: Placed[];
}

/** As the artist typed it: `GLTFLoader` takes spaces and dots out of `name`. */
export const nameOf = ({ name, userData }: Object3D): string =>
  typeof userData.name === 'string' ? userData.name : name;

/** By three's own flag, as a model may have been made by another copy of three. */
export const isMesh = (node: Object3D): node is Mesh => (node as Mesh).isMesh === true;

const isCorner = (node: Object3D): boolean => CORNER.test(node.name);

function holds(node: Object3D, test: (node: Object3D) => boolean): boolean {
  return node.children.some((child) => test(child) || holds(child, test));
}

function localMatrix(node: Object3D): Matrix4 {
  return node.matrixAutoUpdate
    ? new Matrix4().compose(node.position, node.quaternion, node.scale)
    : node.matrix.clone();
}

function copiesOf(node: Mesh, matrix: Matrix4): Placed<Mesh>[] {
  if (!(node instanceof InstancedMesh)) return [{ node, matrix }];
  return Array.from({ length: node.count }, (_, index) => ({
    node,
    matrix: node.getMatrixAt(index, new Matrix4()).premultiply(matrix),
  }));
}

function sort(root: Object3D, marksCorner: (node: Object3D) => boolean): Nodes {
  const nodes: Nodes = { drawn: [], colliders: [], corners: [] };
  const visit = (node: Object3D, matrix: Matrix4, role: 'drawn' | 'hidden' | 'collider'): void => {
    if (role === 'drawn' && isMesh(node)) nodes.drawn.push(...copiesOf(node, matrix));
    if (role === 'collider' && (isMesh(node) || node.children.length === 0)) nodes.colliders.push({ node, matrix });
    for (const child of node instanceof LOD ? node.levels.slice(0, 1).map(({ object }) => object) : node.children) {
      const placed = localMatrix(child).premultiply(matrix);
      if (COLLIDER.test(child.name)) visit(child, placed, 'collider');
      else if (marksCorner(child)) nodes.corners.push({ node: child, matrix: placed });
      else visit(child, placed, role === 'drawn' && !child.visible ? 'hidden' : role);
    }
  };
  visit(root, localMatrix(root).setPosition(0, 0, 0), 'drawn');
  return nodes;
}

/** The object's origin is the piece's pivot. Its own rotation and scale count, and its parents' don't. */
export function nodesOf(root: Object3D): Nodes {
  // A skinned mesh takes its pose from its bones' matrices.
  root.updateMatrixWorld(true);
  // A node such as "Corners" only holds the real ones.
  const isPoint = (node: Object3D): boolean =>
    isCorner(node) && !holds(node, (child) => isCorner(child) && !isPrimitiveOf(child, node));
  const nodes = sort(root, isPoint);
  if (nodes.drawn.length > 0) return nodes;
  // With nothing else to draw, a mesh such as "Corner_Roof" is the piece itself.
  return sort(root, (node) => isPoint(node) && !isMesh(node) && !holds(node, isMesh));
}

/** `GLTFLoader` makes a node with several materials a group, whose meshes have the name of the glTF's mesh. */
function isPrimitiveOf(child: Object3D, node: Object3D): boolean {
  return 'name' in node.userData && !('name' in child.userData);
}

/** Joins all the meshes of a model into one geometry, so that it can be instanced. */
import {
  BufferGeometry,
  Float32BufferAttribute,
  type Material,
  Matrix3,
  type Mesh,
  type Object3D,
  Vector3,
} from 'three';
import { nodesOf, type Placed } from './nodes.js';

/** The triangles of a mesh that have one material, as indices of its vertices. */
interface Patch extends Placed<Mesh> {
  material: Material;
  indices: number[];
}

/** What a vertex gets when its own mesh lacks an attribute that another has. The length is the attribute's size. */
const DEFAULTS: Record<string, readonly number[]> = {
  position: [0, 0, 0],
  normal: [0, 1, 0],
  color: [1, 1, 1, 1],
  uv: [0, 0],
  uv1: [0, 0],
  uv2: [0, 0],
  uv3: [0, 0],
};

function patchesOf({ node, matrix }: Placed<Mesh>): Patch[] {
  const { index, attributes, groups, drawRange } = node.geometry;
  const total = Math.min((index ?? attributes.position)?.count ?? 0, drawRange.start + drawRange.count);
  const ranges = Array.isArray(node.material) ? groups : [{ start: 0, count: total, materialIndex: 0 }];
  return ranges.flatMap(({ start, count, materialIndex = 0 }) => {
    const material = [node.material].flat()[materialIndex];
    const first = Math.max(start, drawRange.start);
    const length = Math.min(start + count, total) - first;
    const indices = Array.from({ length: length - (length % 3) }, (_, at) => index?.getX(first + at) ?? first + at);
    // A mirroring transform turns triangles inside out, unless their corners are taken in the other order.
    if (matrix.determinant() < 0) indices.reverse();
    return material ? [{ node, matrix, material, indices }] : [];
  });
}

function withNormals(geometry: BufferGeometry): BufferGeometry {
  if (geometry.hasAttribute('normal')) return geometry;
  const copy = geometry.clone();
  copy.computeVertexNormals();
  return copy;
}

/** One attribute of some of a patch's vertices, in the piece's frame. */
function valuesOf({ node, matrix }: Patch, vertices: readonly number[], name: string): number[] {
  const vector = new Vector3();
  if (name === 'position')
    return vertices.flatMap((at) => [...node.getVertexPosition(at, vector).applyMatrix4(matrix)]);
  if (name === 'normal') {
    const normals = withNormals(node.geometry).getAttribute('normal');
    const turn = new Matrix3().getNormalMatrix(matrix);
    return vertices.flatMap((at) => [...vector.fromBufferAttribute(normals, at).applyNormalMatrix(turn)]);
  }
  const source = node.geometry.attributes[name];
  return vertices.flatMap((at) =>
    (DEFAULTS[name] ?? []).map((value, part) =>
      source && part < source.itemSize ? source.getComponent(at, part) : value,
    ),
  );
}

/** The geometry has one group for each material. It is new, and the materials are the model's own. */
export function bake(object: Object3D): { geometry: BufferGeometry; material: Material[] } {
  const patches = nodesOf(object).drawn.flatMap(patchesOf);
  const materials = [...new Set(patches.map(({ material }) => material))];
  const geometry = new BufferGeometry();
  const parts: { patch: Patch; vertices: number[] }[] = [];
  const indices: number[] = [];
  let vertexCount = 0;
  for (const [materialIndex, material] of materials.entries()) {
    const start = indices.length;
    for (const patch of patches.filter((each) => each.material === material)) {
      const vertices = [...new Set(patch.indices)];
      const renumbered = new Map(vertices.map((vertex, at) => [vertex, vertexCount + at]));
      for (const vertex of patch.indices) indices.push(renumbered.get(vertex) ?? 0);
      parts.push({ patch, vertices });
      vertexCount += vertices.length;
    }
    geometry.addGroup(start, indices.length - start, materialIndex);
  }
  for (const [name, { length }] of Object.entries(DEFAULTS)) {
    const isNeeded = name === 'position' || name === 'normal';
    if (!isNeeded && !patches.some(({ node }) => node.geometry.hasAttribute(name))) continue;
    const values = parts.flatMap(({ patch, vertices }) => valuesOf(patch, vertices, name));
    geometry.setAttribute(name, new Float32BufferAttribute(values, length));
  }
  return { geometry: geometry.setIndex(indices), material: materials };
}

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

/** The sizes of the attributes that the joined geometry needs, by name. */
function attributesOf(patches: readonly Patch[]): Map<string, number> {
  const sizes = new Map(Object.entries({ position: 3, normal: 3 }));
  for (const [name, { itemSize }] of patches.flatMap(({ node }) => Object.entries(node.geometry.attributes))) {
    if (!name.startsWith('skin')) sizes.set(name, Math.max(itemSize, sizes.get(name) ?? 0));
  }
  // With no tangents three works them out, but it would believe made-up ones.
  const lacksTangents = ({ node, material }: Patch): boolean =>
    'normalMap' in material && Boolean(material.normalMap) && !node.geometry.hasAttribute('tangent');
  if (patches.some(lacksTangents)) sizes.delete('tangent');
  return sizes;
}

/** Gives one attribute of a patch's vertices, in the piece's frame. */
function readerOf({ node, matrix }: Patch, name: string, size: number): (vertex: number) => number[] {
  const vector = new Vector3();
  const source = (name === 'normal' ? withNormals(node.geometry) : node.geometry).attributes[name];
  if (name === 'position') return (vertex) => node.getVertexPosition(vertex, vector).applyMatrix4(matrix).toArray();
  if (name === 'normal' && source) {
    const turn = new Matrix3().getNormalMatrix(matrix);
    return (vertex) => vector.fromBufferAttribute(source, vertex).applyNormalMatrix(turn).toArray();
  }
  if (name === 'tangent' && source) {
    const hand = Math.sign(matrix.determinant());
    const along = (vertex: number): Vector3 => vector.fromBufferAttribute(source, vertex).transformDirection(matrix);
    return (vertex) => [...along(vertex), hand * source.getW(vertex)];
  }
  // What one mesh has and another lacks is white, if it is a colour.
  const blank = Array<number>(size).fill(name === 'color' ? 1 : 0);
  return (vertex) =>
    blank.map((value, part) => (source && part < source.itemSize ? source.getComponent(vertex, part) : value));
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
  for (const [name, size] of attributesOf(patches)) {
    const values = parts.flatMap(({ patch, vertices }) => vertices.flatMap(readerOf(patch, name, size)));
    geometry.setAttribute(name, new Float32BufferAttribute(values, size));
  }
  return { geometry: geometry.setIndex(indices), material: materials };
}

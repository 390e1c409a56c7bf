/** Reads where a glTF model's vertices are, which is all that checking a kit needs, and needs no three.js. */
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Vec3 } from 'basewright';

interface Node {
  name?: string;
  mesh?: number;
  children?: number[];
  matrix?: number[];
  translation?: Vec3;
  rotation?: [x: number, y: number, z: number, w: number];
  scale?: Vec3;
}

interface Document {
  extensionsRequired?: string[];
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: Node[];
  meshes?: { primitives: { attributes: { POSITION?: number } }[] }[];
  accessors?: { bufferView?: number; byteOffset?: number; count: number }[];
  bufferViews?: { buffer: number; byteOffset?: number; byteStride?: number }[];
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
}

/** Meshes that describe a form, and are not drawn. */
const COLLIDER = /^(collider|UCX_)/i;
const PACKING = /draco|meshopt|quantization/;

function at<T>(list: readonly T[] | undefined, index: number | undefined): T {
  const found = list?.[index ?? -1];
  if (found === undefined) throw new Error('it is damaged: it refers to a part that it lacks');
  return found;
}

function transformed([x, y, z]: Vec3, node: Node): Vec3 {
  const { matrix, translation: [tx, ty, tz] = [0, 0, 0], scale: [sx, sy, sz] = [1, 1, 1] } = node;
  if (matrix) {
    const row = (i: number): number =>
      [x, y, z, 1].reduce((sum, value, column) => sum + value * at(matrix, 4 * column + i), 0);
    return [row(0), row(1), row(2)];
  }
  const [i, j, k, w] = node.rotation ?? [0, 0, 0, 1];
  const [a, b, c] = [x * sx, y * sy, z * sz];
  const [u, v, t] = [2 * (j * c - k * b), 2 * (k * a - i * c), 2 * (i * b - j * a)];
  return [tx + a + w * u + j * t - k * v, ty + b + w * v + k * u - i * t, tz + c + w * t + i * v - j * u];
}

function readPlainFile(path: string): Buffer {
  if (!statSync(path).isFile()) throw new Error(`${path} is not a file`);
  return readFileSync(path);
}

/** A `.gltf` or `.glb` file. Whatever cannot be read throws. */
export class Gltf {
  readonly #folder: string;
  readonly #document: Document;
  readonly #buffers = new Map<number, Buffer>();

  constructor(path: string) {
    const bytes = readPlainFile(path);
    const isBinary = bytes.toString('latin1', 0, 4) === 'glTF';
    const text = isBinary ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes;
    try {
      this.#document = JSON.parse(new TextDecoder().decode(text));
    } catch {
      throw new Error('it is not a glTF file');
    }
    if (isBinary) this.#buffers.set(0, bytes.subarray(28 + text.length));
    this.#folder = dirname(path);
  }

  /** The paths of the textures that it keeps in other files. */
  get textures(): string[] {
    const uris = (this.#document.images ?? []).flatMap(({ uri }) => uri ?? []);
    return uris.filter((uri) => !URL.canParse(uri)).map((uri) => this.#pathOf(uri));
  }

  /** The drawn vertices of the whole scene, or of one node with its origin as the pivot. */
  vertices(name?: string): Vec3[] {
    const { nodes = [], scenes, scene = 0, extensionsRequired = [] } = this.#document;
    const packing = extensionsRequired.find((extension) => PACKING.test(extension));
    if (packing) throw new Error(`its vertices are packed with ${packing}`);
    const seen = new Set<Node>();
    const visit = (node: Node): Vec3[] => {
      if (seen.has(node)) throw new Error('it is damaged: a node has two parents');
      seen.add(node);
      const children = (node.children ?? []).map((index) => at(nodes, index)).filter(isDrawn);
      return [...this.#meshOf(node), ...children.flatMap(visit)].map((point) => transformed(point, node));
    };
    if (name === undefined) return visit({ children: at(scenes, scene).nodes ?? [] });

    const node = nodes.find((node) => node.name === name);
    if (!node) throw new Error(`it has no node called "${name}"`);
    const [x, y, z] = transformed([0, 0, 0], node);
    return visit(node).map((point) => [point[0] - x, point[1] - y, point[2] - z]);
  }

  #meshOf({ mesh }: Node): Vec3[] {
    if (mesh === undefined) return [];
    return at(this.#document.meshes, mesh).primitives.flatMap(({ attributes }) => {
      const accessor = at(this.#document.accessors, attributes.POSITION);
      const { buffer, byteOffset = 0, byteStride = 12 } = at(this.#document.bufferViews, accessor.bufferView);
      const bytes = this.#buffer(buffer).subarray(byteOffset + (accessor.byteOffset ?? 0));
      if (byteStride < 12 || (accessor.count - 1) * byteStride + 12 > bytes.length) {
        throw new Error('it is damaged: its vertices are cut short');
      }
      return Array.from({ length: accessor.count }, (_, index): Vec3 => {
        const start = index * byteStride;
        return [bytes.readFloatLE(start), bytes.readFloatLE(start + 4), bytes.readFloatLE(start + 8)];
      });
    });
  }

  #buffer(index: number): Buffer {
    const { uri = '' } = at(this.#document.buffers, index);
    const bytes =
      this.#buffers.get(index) ??
      (uri.startsWith('data:') ? Buffer.from(uri.slice(uri.indexOf(',')), 'base64') : readPlainFile(this.#pathOf(uri)));
    this.#buffers.set(index, bytes);
    return bytes;
  }

  #pathOf(uri: string): string {
    return resolve(this.#folder, decodeURIComponent(uri));
  }
}

const isDrawn = ({ name = '' }: Node): boolean => !COLLIDER.test(name);

import {
  Box3,
  BufferGeometry,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  type Object3D,
  Points,
  Sphere,
} from 'three';
import { FACES_PER_PACK, type Packs } from '../look/atlas.js';
import type { Materials } from '../look/materials.js';
import { requireWebGL } from '../webgl-only.js';
import { editable, Rows, uploadRow } from './rows.js';
import { FLOATS_PER_INSTANCE, type Stamp } from './stamp.js';

const ATTRIBUTES = ['piecePlace', 'pieceTurn', 'pieceShape', 'piecePaint'];
const FIRST_CAPACITY = 16;

/** A vertex holds only its number in the pack, and its number when the face is mirrored. */
const CORNERS = Array.from({ length: FACES_PER_PACK * 4 }, (_, corner) => [corner, corner ^ 3, 0]).flat();
const TRIANGLES = Array.from({ length: FACES_PER_PACK }, (_, face) =>
  [0, 1, 2, 0, 2, 3].map((i) => face * 4 + i),
).flat();

/** Pieces of any items that are drawn in one call. Putting or deleting one uploads only the rows that it touches. */
export class Batch {
  /** Covers all that was put since the last `clear`. */
  readonly box = new Box3();
  readonly #rows = new Rows();
  readonly #sphere = new Sphere();
  readonly #packs = new InstancedBufferGeometry();
  readonly #specks = new BufferGeometry();
  #floats = new Float32Array(0);
  #buffers: InterleavedBuffer[] = [];

  constructor() {
    this.#packs.setIndex(TRIANGLES);
    this.#packs.setAttribute('position', new Float32BufferAttribute(CORNERS, 3));
    // Unread, but without one three shades flat and gives shadows no normal bias.
    this.#packs.setAttribute('normal', new Float32BufferAttribute(CORNERS, 3));
    this.#packs.boundingBox = this.#specks.boundingBox = this.box;
    this.#packs.boundingSphere = this.#specks.boundingSphere = this.#sphere;
    this.#allocate(FIRST_CAPACITY);
    this.#recount();
  }

  get isEmpty(): boolean {
    return this.#rows.count === 0;
  }

  ids(): Uint32Array {
    return this.#rows.ids();
  }

  createMesh(material: Material, shadows?: Materials): Mesh {
    const mesh = inert(new Mesh(this.#packs, material));
    mesh.onBeforeRender = requireWebGL;
    if (shadows) {
      mesh.castShadow = mesh.receiveShadow = true;
      mesh.customDepthMaterial = shadows.depth;
      mesh.customDistanceMaterial = shadows.distance;
    }
    return mesh;
  }

  /** The same rows, as one point each. */
  createPoints(material: Material): Points {
    return inert(new Points(this.#specks, material));
  }

  put(id: number, stamp: Stamp, packs: Packs): void {
    const rows = this.#rows.of(id);
    if (rows.length === packs.count) {
      for (const [part, row] of rows.entries()) this.#write(row, stamp, packs.first + part);
    } else {
      if (rows.length > 0) this.delete(id);
      const first = this.#rows.count;
      this.#rows.append(id, packs.count);
      if (this.#rows.count * FLOATS_PER_INSTANCE > this.#floats.length) this.#allocate(this.#rows.count * 2);
      for (let part = 0; part < packs.count; part++) this.#write(first + part, stamp, packs.first + part);
      this.#recount();
    }
    if (!this.box.containsBox(stamp.box)) this.box.union(stamp.box).getBoundingSphere(this.#sphere);
  }

  delete(id: number): void {
    this.#rows.delete(id, (from, to) => {
      this.#floats.copyWithin(to * FLOATS_PER_INSTANCE, from * FLOATS_PER_INSTANCE, (from + 1) * FLOATS_PER_INSTANCE);
      this.#upload(to);
    });
    this.#recount();
  }

  clear(): void {
    this.#rows.clear();
    this.box.makeEmpty();
    this.#recount();
  }

  dispose(): void {
    this.#packs.dispose();
    this.#specks.dispose();
  }

  #write(row: number, stamp: Stamp, pack: number): void {
    stamp.write(this.#floats, row, pack);
    this.#upload(row);
  }

  #upload(row: number): void {
    for (const buffer of this.#buffers) uploadRow(buffer, row, FLOATS_PER_INSTANCE);
  }

  #recount(): void {
    this.#packs.instanceCount = this.#rows.count;
    this.#specks.setDrawRange(0, this.#rows.count);
  }

  /** A GPU buffer cannot grow, so the old ones are dropped. Each new one is uploaded only if it is ever drawn. */
  #allocate(capacity: number): void {
    this.dispose();
    const floats = new Float32Array(capacity * FLOATS_PER_INSTANCE);
    floats.set(this.#floats);
    this.#floats = floats;
    const perInstance = editable(new InstancedInterleavedBuffer(floats, FLOATS_PER_INSTANCE));
    const perPoint = editable(new InterleavedBuffer(floats, FLOATS_PER_INSTANCE));
    this.#buffers = [perInstance, perPoint];
    for (const [index, name] of ATTRIBUTES.entries()) {
      this.#packs.setAttribute(name, new InterleavedBufferAttribute(perInstance, 4, index * 4));
      this.#specks.setAttribute(name, new InterleavedBufferAttribute(perPoint, 4, index * 4));
    }
    this.#specks.setAttribute('position', new InterleavedBufferAttribute(perPoint, 3, 0));
  }
}

/** For objects that never move and whose vertices mean nothing to three's raycaster. */
export function inert<T extends Object3D>(object: T): T {
  object.matrixAutoUpdate = false;
  object.raycast = () => {};
  return object;
}

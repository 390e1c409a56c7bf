import { type BufferGeometry, Group, type Material, Matrix4 } from 'three';
import { chunkKey } from './chunk.js';
import { Instanced } from './instanced.js';
import type { Stamp } from './stamp.js';

const MIRROR = new Matrix4().makeScale(-1, 1, 1);
const unmirrored = new Matrix4();

/** How to draw one piece. */
export interface Outfit {
  geometry: BufferGeometry;
  material: Material | Material[];
  tint: number;
}

/** Instances of a game's own models. Those in one chunk that have the same geometry and materials are drawn together. */
export class InstancedPieces extends Group {
  readonly #hasShadows: boolean;
  readonly #batches = new Map<string, Instanced>();
  readonly #byPiece = new Map<number, Instanced>();

  constructor({ hasShadows }: { hasShadows: boolean }) {
    super();
    this.#hasShadows = hasShadows;
  }

  put(id: number, stamp: Stamp, { geometry, material, tint }: Outfit): void {
    // three turns a mirrored mesh's faces the right way out, but not a mirrored instance's.
    const isMirrored = stamp.scale.x * stamp.scale.y * stamp.scale.z < 0;
    const finish = Array.isArray(material) ? material.map((each) => each.uuid) : material.uuid;
    const key = `${chunkKey(stamp.position)}/${geometry.id}/${finish}/${isMirrored}`;
    if (this.#byPiece.get(id)?.name !== key) this.delete(id);
    let batch = this.#batches.get(key);
    if (!batch) {
      batch = new Instanced(geometry, material, this.#hasShadows);
      batch.name = key;
      batch.scale.x = isMirrored ? -1 : 1;
      this.#batches.set(key, batch);
      this.add(batch);
      batch.updateMatrixWorld(true);
    }
    this.#byPiece.set(id, batch);
    batch.put(id, isMirrored ? unmirrored.multiplyMatrices(MIRROR, stamp.matrix) : stamp.matrix, tint);
  }

  delete(id: number): void {
    const batch = this.#byPiece.get(id);
    if (!batch) return;
    this.#byPiece.delete(id);
    batch.delete(id);
    if (batch.isEmpty) {
      this.#batches.delete(batch.name);
      batch.release();
    }
  }

  release(): void {
    for (const batch of this.#batches.values()) batch.release();
    this.#batches.clear();
    this.#byPiece.clear();
  }
}

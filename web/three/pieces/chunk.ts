import type { PieceId } from 'basewright';
import { type Box3, Group, type Mesh, type Points, type Vector3, Vector4 } from 'three';
import type { Materials } from '../look/materials.js';
import type { ItemModel } from '../look/models.js';
import { Style } from '../look/shaders.js';
import { Surface } from '../look/surfaces.js';
import { requireWebGL } from '../webgl-only.js';
import { Batch } from './batch.js';
import type { Painter } from './painter.js';
import type { Stamp } from './stamp.js';

/** Metres. A 4 km map has at most 256 chunks, and from afar each is one draw call. */
const CHUNK_SIZE = 256;
/** How long detail is kept after it was last drawn, in milliseconds. */
const DETAIL_LIFE = 10_000;

export type Level = 'specks' | 'coarse' | 'detailed';

/** Chunks 16,000 km apart share a key, which only makes their culling coarser. */
export function chunkKey({ x, z }: Vector3): number {
  return (Math.floor(x / CHUNK_SIZE) << 16) ^ (Math.floor(z / CHUNK_SIZE) & 0xffff);
}

const viewport = new Vector4();

/** A chunk's true shapes, which exist only while the camera is near. Glass is apart, to be drawn after the rest. */
class Detail extends Group {
  lastDrawn = 0;
  readonly #solid = new Batch();
  readonly #glass = new Batch();
  readonly #veil: Mesh;
  readonly #panes: Mesh;

  constructor(materials: Materials) {
    super();
    this.#veil = this.#solid.createMesh(materials.translucent);
    this.#panes = this.#glass.createMesh(materials.translucent);
    this.add(this.#solid.createMesh(materials.opaque, materials), this.#veil, this.#panes);
  }

  put(id: PieceId, stamp: Stamp, { surface, shape }: ItemModel): void {
    const isGlass = surface === Surface.glass;
    if (isGlass) stamp.style |= Style.translucent;
    (isGlass ? this.#solid : this.#glass).delete(id);
    (isGlass ? this.#glass : this.#solid).put(id, stamp, shape.detailed);
  }

  delete(id: PieceId): void {
    this.#solid.delete(id);
    this.#glass.delete(id);
  }

  prepare(seeThrough: boolean, now: number): void {
    this.lastDrawn = now;
    this.#veil.visible = seeThrough;
    this.#panes.visible = !this.#glass.isEmpty;
  }

  release(): void {
    this.#solid.dispose();
    this.#glass.dispose();
    this.removeFromParent();
  }
}

/** The pieces whose pivots are in one square of the map, at three levels of detail. */
export class Chunk extends Group {
  readonly key: number;
  readonly #materials: Materials;
  readonly #painter: Painter;
  readonly #batch = new Batch();
  readonly #coarse: Mesh;
  readonly #veil: Mesh;
  readonly #specks: Points;
  #detail: Detail | null = null;

  constructor(key: number, materials: Materials, painter: Painter) {
    super();
    this.key = key;
    this.matrixAutoUpdate = false;
    this.#materials = materials;
    this.#painter = painter;
    this.#coarse = this.#batch.createMesh(materials.opaque);
    // Too far for shadows to show, but with the same setting as detailed meshes the two share a shader's state.
    this.#coarse.receiveShadow = true;
    this.#veil = this.#batch.createMesh(materials.translucent);
    this.#specks = this.#batch.createPoints(materials.specks);
    this.#specks.onBeforeRender = (renderer) => {
      requireWebGL(renderer);
      materials.viewportHeight.value = renderer.getCurrentViewport(viewport).height;
    };
    this.add(this.#coarse, this.#veil, this.#specks);
  }

  get box(): Box3 {
    return this.#batch.box;
  }

  get isEmpty(): boolean {
    return this.#batch.isEmpty;
  }

  put(id: PieceId, stamp: Stamp, model: ItemModel): void {
    this.#batch.put(id, stamp, model.shape.coarse);
    this.#detail?.put(id, stamp, model);
  }

  delete(id: PieceId): void {
    this.#batch.delete(id);
    this.#detail?.delete(id);
  }

  /** `seeThrough` adds the pass for X-ray and ghosted storeys. */
  show(level: Level, seeThrough: boolean, now: number): void {
    this.#specks.visible = level === 'specks';
    this.#coarse.visible = level === 'coarse';
    this.#veil.visible = level === 'coarse' && seeThrough;
    if (level === 'detailed') {
      this.#detail ??= this.#buildDetail();
      this.#detail.prepare(seeThrough, now);
    }
    if (this.#detail) this.#detail.visible = level === 'detailed';
  }

  dropUnusedDetail(now: number): void {
    if (!this.#detail || now - this.#detail.lastDrawn < DETAIL_LIFE) return;
    this.#detail.release();
    this.#detail = null;
  }

  release(): void {
    this.#batch.dispose();
    this.#detail?.release();
    this.removeFromParent();
  }

  #buildDetail(): Detail {
    const detail = new Detail(this.#materials);
    this.#painter.paint(this.#batch.ids(), (id, stamp, model) => detail.put(id, stamp, model));
    this.add(detail);
    // This runs during a render, after three has updated the scene's matrices.
    detail.updateMatrixWorld(true);
    return detail;
  }
}

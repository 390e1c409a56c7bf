import type { PieceId } from 'basewright';
import { Box3, type Camera, Frustum, Group, Matrix4, Vector3 } from 'three';
import type { Materials } from '../look/materials.js';
import type { ItemModel } from '../look/models.js';
import { Chunk, chunkKey, type Level } from './chunk.js';
import type { Painter } from './painter.js';
import type { Stamp } from './stamp.js';

/** The metres that the height of the picture spans at a chunk's nearest point, up to which each level is used. */
const DETAILED_SPAN = 420;
const COARSE_SPAN = 1400;
/** A chunk this many metres outside the picture may still cast a shadow into it. */
const SHADOW_REACH = 40;

const padded = new Box3();

function levelAt(span: number): Level {
  if (span < DETAILED_SPAN) return 'detailed';
  return span < COARSE_SPAN ? 'coarse' : 'specks';
}

/** All the pieces that have the built-in look. */
export class Chunks extends Group {
  readonly #materials: Materials;
  readonly #painter: Painter;
  readonly #byKey = new Map<number, Chunk>();
  readonly #byPiece = new Map<PieceId, Chunk>();
  /** While the camera stands still, only the chunks that were edited need culling again. */
  readonly #edited = new Set<Chunk>();
  #culledFor: Matrix4 | null = null;

  constructor(materials: Materials, painter: Painter) {
    super();
    this.name = 'pieces';
    this.#materials = materials;
    this.#painter = painter;
  }

  put(id: PieceId, stamp: Stamp, model: ItemModel): void {
    const key = chunkKey(stamp.position);
    let chunk = this.#byPiece.get(id);
    if (chunk?.key !== key) {
      if (chunk) this.delete(id);
      chunk = this.#byKey.get(key) ?? this.#createChunk(key);
      this.#byPiece.set(id, chunk);
    }
    chunk.put(id, stamp, model);
    this.#edited.add(chunk);
  }

  delete(id: PieceId): void {
    const chunk = this.#byPiece.get(id);
    if (!chunk) return;
    this.#byPiece.delete(id);
    chunk.delete(id);
    if (chunk.isEmpty) {
      this.#byKey.delete(chunk.key);
      this.#edited.delete(chunk);
      chunk.release();
    }
  }

  /** Picks the chunks for the frame that is about to be drawn, and the level of detail of each. */
  focus(camera: Camera, now: number): void {
    const toCamera = new Matrix4().multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, toCamera);
    const frustum = new Frustum().setFromProjectionMatrix(toClip, camera.coordinateSystem, camera.reversedDepth);
    if (this.#culledFor?.equals(toClip)) {
      for (const chunk of this.#edited) this.#cull(chunk, frustum, now);
    } else {
      for (const chunk of this.#byKey.values()) this.#cull(chunk, frustum, now);
    }
    this.#culledFor = toClip;
    this.#edited.clear();

    const eye = new Vector3().setFromMatrixPosition(toCamera.invert());
    const { 5: zoom, 15: isOrthographic } = camera.projectionMatrix.elements;
    const seeThrough = this.#materials.xray.value || this.#materials.ghostAboveCut.value;
    for (const chunk of this.children as Chunk[]) {
      const span = (2 / zoom) * (isOrthographic ? 1 : chunk.box.distanceToPoint(eye));
      chunk.show(levelAt(span), seeThrough, now);
    }
  }

  release(): void {
    for (const chunk of this.#byKey.values()) chunk.release();
    this.#byKey.clear();
    this.#byPiece.clear();
    this.#edited.clear();
  }

  /** A chunk that is out of view leaves the scene graph, which three would otherwise walk in every frame. */
  #cull(chunk: Chunk, frustum: Frustum, now: number): void {
    chunk.dropUnusedDetail(now);
    if (!frustum.intersectsBox(padded.copy(chunk.box).expandByScalar(SHADOW_REACH))) {
      chunk.removeFromParent();
    } else if (!chunk.parent) {
      this.add(chunk);
      chunk.updateMatrixWorld(true);
    }
  }

  #createChunk(key: number): Chunk {
    const chunk = new Chunk(key, this.#materials, this.#painter);
    this.#byKey.set(key, chunk);
    return chunk;
  }
}

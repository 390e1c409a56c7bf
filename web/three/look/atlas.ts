/**
 * Every shape's faces, in one float texture. The vertex shader reads them from there, so a single instanced draw can
 * hold pieces of any mix of items: an instance is one *pack* of six faces, and a shape is a run of packs.
 */
import { DataTexture, FloatType, RGBAFormat } from 'three';
import { edgesOf, type Face } from './faces.js';

export const FACES_PER_PACK = 6;
/** Position and whether it is trim, normal, and the distances to the face's four edges. */
export const TEXELS_PER_VERTEX = 3;
export const TEXELS_PER_PACK = FACES_PER_PACK * 4 * TEXELS_PER_VERTEX;
export const PACKS_PER_ROW = 16;

const FLOATS_PER_PACK = TEXELS_PER_PACK * 4;
/** The distance given to an edge that must not be drawn. */
const NO_EDGE = 1000;

export interface Packs {
  first: number;
  count: number;
}

function floatsOf({ corners, normal, outlined, isTrim }: Face): number[] {
  return corners.flatMap((corner) => {
    const distances = edgesOf(corners).map(([from, to], edge) =>
      outlined[edge] ? corner.clone().sub(from).cross(to.clone().sub(from).normalize()).length() : NO_EDGE,
    );
    return [...corner, Number(isTrim), ...normal, 0, ...distances];
  });
}

export class Atlas {
  readonly uniform: { value: DataTexture };
  #floats = new Float32Array(4 * PACKS_PER_ROW * FLOATS_PER_PACK);
  #used = 0;

  constructor() {
    this.uniform = { value: this.#createTexture() };
  }

  add(faces: readonly Face[]): Packs {
    const packs = { first: this.#used, count: Math.max(1, Math.ceil(faces.length / FACES_PER_PACK)) };
    this.#used += packs.count;
    while (this.#used * FLOATS_PER_PACK > this.#floats.length) this.#grow();
    this.#floats.set(faces.flatMap(floatsOf), packs.first * FLOATS_PER_PACK);
    this.uniform.value.needsUpdate = true;
    return packs;
  }

  dispose(): void {
    this.uniform.value.dispose();
  }

  #grow(): void {
    const floats = new Float32Array(this.#floats.length * 2);
    floats.set(this.#floats);
    this.#floats = floats;
    this.dispose();
    this.uniform.value = this.#createTexture();
  }

  #createTexture(): DataTexture {
    const rows = this.#floats.length / (PACKS_PER_ROW * FLOATS_PER_PACK);
    const texture = new DataTexture(this.#floats, PACKS_PER_ROW * TEXELS_PER_PACK, rows, RGBAFormat, FloatType);
    texture.needsUpdate = true;
    return texture;
  }
}

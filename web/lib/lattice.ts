import { anyEngine } from './engines.js';
import type { Vec3 } from './wasm/basewright.js';

// These are needed before the wasm module has loaded. A test holds them to the core's values.
/** The default lattice's step in x and z. */
export const WALL: number = 2.125;
/** The default lattice's step in y: half a storey. */
export const HEIGHT: number = 2.125;
/** An older pillar spacing, which a game can choose as its `storey`. */
export const PILLAR: number = 3.1;

/** Rounds a point to the default lattice. Ties go to the even step. */
export function snapToGrid(position: Vec3): Vec3 {
  return anyEngine().snapToGrid(position);
}

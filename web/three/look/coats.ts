import { MeshBasicMaterial, MeshLambertMaterial } from 'three';

export const seeThrough = (opacity: number) => ({ transparent: true, opacity, depthWrite: false });
export const IN_FRONT = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 };

/**
 * What a game's model is drawn with in place of its own materials, or over them. Each instance gives the colour.
 * The game's materials are never patched, so they can be of any kind.
 */
export class Coats {
  /** For a colouring. */
  readonly paint = new MeshLambertMaterial();
  /** For X-ray. */
  readonly veil = new MeshLambertMaterial(seeThrough(0.14));
  /** For a ghosted storey. */
  readonly trace = new MeshLambertMaterial(seeThrough(0.05));
  /** Over a highlighted piece. */
  readonly glow = new MeshBasicMaterial({ ...seeThrough(0.55), ...IN_FRONT });

  dispose(): void {
    for (const material of [this.paint, this.veil, this.trace, this.glow]) material.dispose();
  }
}

import { type Camera, LOD } from 'three';

/**
 * Runs a function in every render, before three decides what to draw of the objects that come after this one.
 * `LOD.update` is the only call that three makes so early; `onBeforeRender` comes after culling and shadows.
 */
export class BeforeRender extends LOD {
  readonly #run: (camera: Camera) => void;

  constructor(run: (camera: Camera) => void) {
    super();
    this.#run = run;
    this.layers.enableAll();
  }

  override update(camera: Camera): void {
    this.#run(camera);
  }
}

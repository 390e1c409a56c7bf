import { Object3D } from 'three';
import { PlainMeshes } from './export.js';
import type { ItemLooks } from './look/item-looks.js';
import type { Materials } from './look/materials.js';
import type { ItemModel } from './look/models.js';
import { FormDrawing } from './overlays/forms.js';
import { Batch } from './pieces/batch.js';
import { Stamp } from './pieces/stamp.js';

/** One piece of an item, at the origin and in no world. */
export class Specimen extends Object3D {
  readonly #owned: Batch | PlainMeshes;

  constructor(model: ItemModel, materials: Materials, looks: ItemLooks) {
    super();
    this.name = model.item;
    if (looks.bodyOf(model.item)) {
      this.#owned = new PlainMeshes(looks);
      this.add(this.#owned.of(model));
    } else {
      this.#owned = new Batch();
      this.#owned.put(0, new Stamp().fit(model), model.shape.detailed);
      this.add(this.#owned.createMesh(materials.specimen));
    }
  }

  override dispose(): void {
    this.#owned.dispose();
    for (const child of this.children) if (child instanceof FormDrawing) child.dispose();
    this.removeFromParent();
  }
}

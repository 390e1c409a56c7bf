import type { Placement } from 'basewright';
import { Color, type ColorRepresentation, Group, Mesh, MeshLambertMaterial } from 'three';
import type { Materials } from '../look/materials.js';
import type { Models } from '../look/models.js';
import { Batch } from '../pieces/batch.js';
import type { ItemLooks } from '../pieces/custom.js';
import { Stamp } from '../pieces/stamp.js';

export interface GhostOptions {
  /** Green when true, the default, and red when false. */
  ok?: boolean;
  /** Each name has a ghost of its own, such as one for each player. Default: 'own'. */
  name?: string;
  /** In place of green or red. */
  color?: ColorRepresentation;
}

class Ghost extends Group {
  readonly batch = new Batch();
  /** For the items with a geometry of their own. */
  readonly custom = new Group();
  readonly material = new MeshLambertMaterial({ transparent: true, opacity: 0.5, depthWrite: false });

  constructor(materials: Materials) {
    super();
    this.renderOrder = 2;
    this.add(this.batch.createMesh(materials.ghost), this.custom);
  }

  release(): void {
    this.batch.dispose();
    this.material.dispose();
    this.removeFromParent();
  }
}

/** Previews of placements, by name. */
export class Ghosts extends Group {
  readonly #models: Models;
  readonly #materials: Materials;
  readonly #looks: ItemLooks;
  readonly #ghosts = new Map<string, Ghost>();

  constructor(models: Models, materials: Materials, looks: ItemLooks) {
    super();
    this.name = 'ghosts';
    this.#models = models;
    this.#materials = materials;
    this.#looks = looks;
  }

  set(name: string, placements: readonly Placement[], color: ColorRepresentation): void {
    // First, so that an unknown item throws before anything has changed.
    const parts = placements.map((placement) => ({ placement, model: this.#models.get(placement.item) }));
    if (parts.length === 0) {
      this.#ghosts.get(name)?.release();
      this.#ghosts.delete(name);
      return;
    }
    const ghost = this.#ghosts.get(name) ?? new Ghost(this.#materials);
    this.#ghosts.set(name, ghost);
    this.add(ghost);
    const tint = new Color(color);
    ghost.material.color.copy(tint);
    ghost.batch.clear();
    ghost.custom.clear();
    const stamp = new Stamp();
    for (const [index, { placement, model }] of parts.entries()) {
      stamp.place(placement).fit(model).color = tint.getHex();
      const look = this.#looks.get(model.item);
      const geometry = look?.ghost ?? look?.geometry;
      if (geometry) {
        const mesh = new Mesh(geometry, ghost.material);
        mesh.applyMatrix4(stamp.matrix);
        ghost.custom.add(mesh);
      } else {
        ghost.batch.put(index, stamp, model.shape.detailed);
      }
    }
  }

  release(): void {
    for (const ghost of this.#ghosts.values()) ghost.release();
    this.#ghosts.clear();
  }
}

import type { Placement } from 'basewright';
import { Color, type ColorRepresentation, Group, type Mesh, MeshLambertMaterial } from 'three';
import { aNumber } from '../arguments.js';
import { IN_FRONT, seeThrough } from '../look/coats.js';
import type { ItemLooks } from '../look/item-looks.js';
import type { Materials } from '../look/materials.js';
import type { Models } from '../look/models.js';
import { GHOST_COLORS, stabilityColor } from '../look/palette.js';
import { Batch } from '../pieces/batch.js';
import { InstancedPieces } from '../pieces/instanced-pieces.js';
import { Stamp } from '../pieces/stamp.js';

export interface GhostOptions {
  /** Green when true, the default, and red when false. */
  ok?: boolean | undefined;
  /** A snap's `stability`, which colours a ghost that is not refused. */
  stability?: number | null | undefined;
  /** Each name has a ghost of its own, such as one for each player. Default: 'own'. */
  name?: string;
  /** In place of green or red. */
  color?: ColorRepresentation;
}

export function ghostColor({ ok = true, stability = null, color }: GhostOptions): ColorRepresentation {
  if (color !== undefined) return color;
  if (!ok) return GHOST_COLORS.refused;
  return stability === null ? GHOST_COLORS.ok : stabilityColor(aNumber('stability', stability));
}

class Ghost extends Group {
  readonly batch = new Batch();
  readonly builtIn: Mesh;
  /** For the items with a model of their own. */
  readonly custom = new InstancedPieces({ hasShadows: false });
  readonly material = new MeshLambertMaterial({ ...seeThrough(0.55), ...IN_FRONT, color: 0x999999 });

  constructor(materials: Materials) {
    super();
    this.renderOrder = 2;
    this.builtIn = this.batch.createMesh(materials.ghost);
    this.add(this.builtIn, this.custom);
  }

  release(): void {
    this.batch.dispose();
    this.custom.release();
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
    ghost.material.emissive.copy(tint).multiplyScalar(0.45);
    ghost.batch.clear();
    ghost.custom.release();
    const stamp = new Stamp();
    for (const [index, { placement, model }] of parts.entries()) {
      stamp.place(placement).fit(model).color = tint.getHex();
      const geometry = this.#looks.get(model.item)?.ghost ?? this.#looks.bodyOf(model.item)?.geometry;
      if (geometry) ghost.custom.put(index, stamp, { geometry, material: ghost.material, tint: stamp.color });
      else ghost.batch.put(index, stamp, model.shape.detailed);
    }
    ghost.builtIn.visible = !ghost.batch.isEmpty;
  }

  release(): void {
    for (const ghost of this.#ghosts.values()) ghost.release();
    this.#ghosts.clear();
  }
}

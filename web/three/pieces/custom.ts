import type { PieceId, World } from 'basewright';
import { Group, type Object3D } from 'three';
import type { Body, ItemLook, ItemLooks } from '../look/item-looks.js';
import type { Materials } from '../look/materials.js';
import type { ItemModel } from '../look/models.js';
import { Style } from '../look/shaders.js';
import { InstancedPieces, type Outfit } from './instanced-pieces.js';
import { NO_HIGHLIGHT, type Stamp } from './stamp.js';

/** How much of its brightness a model has lost when its health is all but gone. */
const MAX_DARKENING = 0.4;

/** A model in its own materials, darker if it is damaged, or in the stamp's colour if it has none or is coloured. */
export function outfitOf({ geometry, material }: Body, stamp: Stamp, { coats }: Materials): Outfit {
  if (!material || stamp.isColored) return { geometry, material: coats.paint, tint: stamp.color };
  const damage = Math.floor(stamp.style / Style.damage) / 100;
  return { geometry, material, tint: Math.round(255 * (1 - MAX_DARKENING * Math.sqrt(damage))) * 0x010101 };
}

/** The pieces of the items that the game draws its own way. */
export class CustomPieces extends Group {
  readonly #world: World;
  readonly #looks: ItemLooks;
  readonly #materials: Materials;
  readonly #solid = new InstancedPieces({ hasShadows: true });
  readonly #seeThrough = new InstancedPieces({ hasShadows: false });
  readonly #glows = new InstancedPieces({ hasShadows: false });
  /** With those that are cut away, and so have no instance. */
  readonly #instanced = new Set<PieceId>();
  readonly #objects = new Map<PieceId, { object: Object3D; look: ItemLook }>();

  constructor(world: World, looks: ItemLooks, materials: Materials) {
    super();
    this.name = 'custom pieces';
    this.#world = world;
    this.#looks = looks;
    this.#materials = materials;
    this.add(this.#solid, this.#seeThrough, this.#glows);
  }

  ids(): PieceId[] {
    return [...this.#instanced, ...this.#objects.keys()];
  }

  /** Returns whether the item has a look of its own. */
  put(id: PieceId, stamp: Stamp, model: ItemModel): boolean {
    const look = this.#looks.get(model.item);
    const body = look?.create ? undefined : this.#looks.bodyOf(model.item);
    if (look?.create) this.#putObject(id, stamp, look);
    else if (body) this.#putInstance(id, stamp, model, body);
    else this.delete(id);
    return Boolean(look?.create ?? body);
  }

  delete(id: PieceId): void {
    this.#deleteObject(id);
    if (!this.#instanced.delete(id)) return;
    for (const pass of [this.#solid, this.#seeThrough, this.#glows]) pass.delete(id);
  }

  release(): void {
    for (const id of this.ids()) this.delete(id);
  }

  #putObject(id: PieceId, stamp: Stamp, look: ItemLook): void {
    const piece = this.#world.get(id);
    if (this.#objects.get(id)?.look !== look) this.delete(id);
    const existing = this.#objects.get(id)?.object;
    const object = existing ?? (piece && look.create?.(piece));
    if (!piece || !object) return;
    object.position.copy(stamp.position);
    object.quaternion.copy(stamp.rotation);
    object.scale.copy(stamp.scale);
    object.visible = !stamp.isAbove(this.#materials.cutHeight.value);
    if (existing) {
      look.update?.(object, piece);
      object.updateMatrixWorld();
    } else {
      this.#objects.set(id, { object, look });
      this.add(object);
    }
  }

  #putInstance(id: PieceId, stamp: Stamp, { kind }: ItemModel, body: Body): void {
    const { coats, cutHeight, ghostAboveCut, xray } = this.#materials;
    const { geometry } = body;
    const isCut = stamp.isAbove(cutHeight.value);
    const isVeiled = isCut || (xray.value && kind === 'structure');
    this.#deleteObject(id);
    this.#instanced.add(id);

    if (isVeiled) this.#solid.delete(id);
    else this.#solid.put(id, stamp, outfitOf(body, stamp, this.#materials));

    if (!isVeiled || (isCut && !ghostAboveCut.value)) this.#seeThrough.delete(id);
    else this.#seeThrough.put(id, stamp, { geometry, material: isCut ? coats.trace : coats.veil, tint: stamp.color });

    if (isCut || stamp.highlight === NO_HIGHLIGHT) this.#glows.delete(id);
    else this.#glows.put(id, stamp, { geometry, material: coats.glow, tint: stamp.highlight });
  }

  #deleteObject(id: PieceId): void {
    const entry = this.#objects.get(id);
    if (!entry) return;
    this.#objects.delete(id);
    entry.object.removeFromParent();
    entry.look.destroy?.(entry.object);
  }
}

import type { Events } from 'basewright';
import { Group, type Mesh, Quaternion, Vector3 } from 'three';
import type { ItemLooks } from '../look/item-looks.js';
import type { Materials } from '../look/materials.js';
import type { ItemModel, Models } from '../look/models.js';
import { Batch } from './batch.js';
import { outfitOf } from './custom.js';
import { InstancedPieces } from './instanced-pieces.js';
import { Stamp } from './stamp.js';

/** Seconds. */
const DURATION = 1.2;
const GRAVITY = 16;
/** In a larger collapse the rest just vanish: the eye can't follow more, and each costs time in every frame. */
const MAX_FALLING = 2000;
const MAX_PUSH = 5;

interface Faller {
  piece: Events['removed']['piece'];
  model: ItemModel;
  push: Vector3;
  /** The axis of its tumble, as long as the rate in radians a second. */
  spin: Vector3;
  /** The time of its first frame, so that a slow command doesn't use up the animation. */
  start?: number;
}

/** Pieces that have left the world, tumbling for a moment. */
export class Falling extends Group {
  readonly #models: Models;
  readonly #materials: Materials;
  readonly #looks: ItemLooks;
  readonly #batch = new Batch();
  readonly #builtIn: Mesh;
  readonly #custom = new InstancedPieces({ hasShadows: true });
  readonly #stamp = new Stamp();
  #fallers: Faller[] = [];

  constructor(models: Models, materials: Materials, looks: ItemLooks) {
    super();
    this.name = 'falling';
    this.visible = false;
    this.#models = models;
    this.#materials = materials;
    this.#looks = looks;
    this.#builtIn = this.#batch.createMesh(materials.opaque, materials);
    this.add(this.#builtIn, this.#custom);
  }

  drop({ piece, ragdoll }: Events['removed']): void {
    if (this.#fallers.length >= MAX_FALLING || this.#looks.get(piece.item)?.create) return;
    const model = this.#models.get(piece.item, piece.kind);
    if (this.#stamp.place(piece).fit(model).isAbove(this.#materials.cutHeight.value)) return;
    const spin = new Vector3(Math.sin(piece.id * 12.9), Math.sin(piece.id * 4.1) / 3, Math.cos(piece.id * 7.7));
    const push = new Vector3(...ragdoll).clampLength(0, MAX_PUSH).addScaledVector(spin, 0.8);
    this.#fallers.push({ piece, model, push, spin });
  }

  /** Poses the pieces for a time in milliseconds, and returns whether any are still falling. */
  animate(now: number): boolean {
    if (!this.visible && this.#fallers.length === 0) return false;
    const isGone = ({ start = now }: Faller): boolean => now - start >= DURATION * 1000;
    for (const { piece } of this.#fallers.filter(isGone)) this.#custom.delete(piece.id);
    this.#fallers = this.#fallers.filter((faller) => !isGone(faller));
    this.#batch.clear();
    const stamp = this.#stamp;
    const tumble = new Quaternion();
    const axis = new Vector3();
    for (const [index, faller] of this.#fallers.entries()) {
      faller.start ??= now;
      const { piece, model, push, spin } = faller;
      const time = (now - faller.start) / 1000;
      stamp
        .place(piece)
        .swing(model, Number(piece.open ?? false))
        .position.addScaledVector(push, time).y -= (GRAVITY * time * time) / 2;
      stamp.rotation.premultiply(tumble.setFromAxisAngle(axis.copy(spin).normalize(), spin.length() * time * time));
      stamp.scale.fromArray(piece.scale).multiplyScalar(1 - (time / DURATION) ** 4);
      stamp.fit(model);
      const body = this.#looks.bodyOf(model.item);
      if (body) this.#custom.put(piece.id, stamp, outfitOf(body, stamp, this.#materials));
      else this.#batch.put(index, stamp, model.shape.detailed);
    }
    this.#builtIn.visible = !this.#batch.isEmpty;
    this.visible = this.#fallers.length > 0;
    return this.visible;
  }

  release(): void {
    this.#fallers = [];
    this.#batch.dispose();
    this.#custom.release();
  }
}

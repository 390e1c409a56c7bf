import { BasewrightError, type Piece } from 'basewright';
import type { BufferGeometry, Material, Object3D } from 'three';
import { bake } from '../kits/bake.js';

/** A game's own look for an item, in the piece's frame. The view never disposes of what you give it. */
export interface ItemLook {
  /** A model, instanced with all its meshes and materials. Its origin is the pivot. It is read once. */
  object?: Object3D;
  /** Instanced for every piece of the item, in place of `object`. */
  geometry?: BufferGeometry;
  /** For `geometry`. Default: matte, in the item's colour. */
  material?: Material | Material[];
  /** The placement ghost. Default: `object` or `geometry`, or else the built-in shape. */
  ghost?: BufferGeometry;
  /** Makes an object for each piece, in place of `object` or `geometry`. The view sets its transform. */
  create?(piece: Piece): Object3D;
  /** Called when the piece may have changed. */
  update?(object: Object3D, piece: Piece): void;
  /** Called when the object has left the view. */
  destroy?(object: Object3D): void;
}

/** What is instanced for an item. */
export interface Body {
  geometry: BufferGeometry;
  material: Material | Material[] | undefined;
}

/** The looks that a game gave a view. A model becomes one geometry when it is first needed. */
export class ItemLooks {
  readonly #looks: ReadonlyMap<string, ItemLook>;
  readonly #baked = new Map<Object3D, Body>();

  constructor(looks: Readonly<Record<string, ItemLook>>) {
    this.#looks = new Map(Object.entries(looks));
    for (const [item, look] of this.#looks) {
      if (look?.object === undefined || look.object?.isObject3D) continue;
      throw new BasewrightError('invalidArgument', `items.${item}.object must be an Object3D, such as gltf.scene`);
    }
  }

  get isEmpty(): boolean {
    return this.#looks.size === 0;
  }

  get(item: string): ItemLook | undefined {
    return this.#looks.get(item);
  }

  bodyOf(item: string): Body | undefined {
    const look = this.#looks.get(item);
    if (look?.geometry) return { geometry: look.geometry, material: look.material };
    if (!look?.object) return undefined;
    const body = this.#baked.get(look.object) ?? bake(look.object);
    this.#baked.set(look.object, body);
    return body;
  }

  dispose(): void {
    for (const { geometry } of this.#baked.values()) geometry.dispose();
    this.#baked.clear();
  }
}

import type { Piece, PieceId, World } from 'basewright';
import {
  Box3,
  type BufferGeometry,
  Color,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshLambertMaterial,
  type Object3D,
  Sphere,
} from 'three';
import type { Materials } from '../look/materials.js';
import type { ItemModel } from '../look/models.js';
import { chunkKey } from './chunk.js';
import { editable, Rows, uploadRow } from './rows.js';
import { NO_HIGHLIGHT, type Stamp } from './stamp.js';

/** A game's own look for an item, in the piece's frame. The view never disposes of what you give it. */
export interface ItemLook {
  /** Instanced for every piece of the item. */
  geometry?: BufferGeometry;
  /** For `geometry`. Default: matte, in the item's colour. */
  material?: Material | Material[];
  /** The placement ghost. Default: `geometry`, or else the built-in shape. */
  ghost?: BufferGeometry;
  /** Makes an object for each piece, in place of `geometry`. The view sets its transform. */
  create?(piece: Piece): Object3D;
  /** Called when the piece may have changed. */
  update?(object: Object3D, piece: Piece): void;
  /** Called when the object has left the view. */
  destroy?(object: Object3D): void;
}

export type ItemLooks = ReadonlyMap<string, ItemLook>;

const WHITE = 0xffffff;
const color = new Color();
const matrix = new Matrix4();
const box = new Box3();

/** The pieces of one item in one chunk. */
class Instanced extends Group {
  readonly #rows = new Rows();
  readonly #box = new Box3();
  readonly #sphere = new Sphere();
  #mesh: InstancedMesh;

  constructor(geometry: BufferGeometry, material: Material | Material[]) {
    super();
    geometry.computeBoundingBox();
    this.#mesh = this.#createMesh(geometry, material, 16);
  }

  get isEmpty(): boolean {
    return this.#rows.count === 0;
  }

  put(id: PieceId, transform: Matrix4, tint: number): void {
    const [row = this.#rows.count] = this.#rows.of(id);
    if (row === this.#rows.count) this.#rows.append(id, 1);
    if (row === this.#mesh.instanceMatrix.count) this.#grow();
    this.#write(row, transform, color.set(tint));
    // An InstancedMesh never refreshes its own bounds, and computing them anew would visit every instance.
    this.#box.union(box.copy(this.#mesh.geometry.boundingBox ?? box).applyMatrix4(transform));
    this.#box.getBoundingSphere(this.#sphere);
  }

  delete(id: PieceId): void {
    this.#rows.delete(id, (from, to) => {
      this.#mesh.getMatrixAt(from, matrix);
      this.#mesh.getColorAt(from, color);
      this.#write(to, matrix, color);
    });
    this.#mesh.count = this.#rows.count;
  }

  release(): void {
    this.#mesh.dispose();
    this.removeFromParent();
  }

  #write(row: number, transform: Matrix4, tint: Color): void {
    const mesh = this.#mesh;
    mesh.setMatrixAt(row, transform);
    mesh.setColorAt(row, tint);
    mesh.count = this.#rows.count;
    uploadRow(mesh.instanceMatrix, row, 16);
    if (mesh.instanceColor) uploadRow(mesh.instanceColor, row, 3);
  }

  #grow(): void {
    const old = this.#mesh;
    this.#mesh = this.#createMesh(old.geometry, old.material, old.instanceMatrix.count * 2);
    this.#mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    this.#mesh.instanceColor?.array.set(old.instanceColor?.array ?? []);
    old.removeFromParent().dispose();
  }

  #createMesh(geometry: BufferGeometry, material: Material | Material[], capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.setColorAt(0, color);
    for (const buffer of [mesh.instanceMatrix, mesh.instanceColor]) if (buffer) editable(buffer);
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.boundingBox = this.#box;
    mesh.boundingSphere = this.#sphere;
    this.add(mesh);
    return mesh;
  }
}

/** The pieces of the items that the game draws its own way. */
export class CustomPieces extends Group {
  readonly #world: World;
  readonly #looks: ItemLooks;
  readonly #materials: Materials;
  readonly #matte = new MeshLambertMaterial();
  readonly #batches = new Map<string, Instanced>();
  /** The key of each instanced piece's batch. A piece that is cut away has a key, but no instance. */
  readonly #instanced = new Map<PieceId, string>();
  readonly #objects = new Map<PieceId, { object: Object3D; look: ItemLook }>();

  constructor(world: World, looks: ItemLooks, materials: Materials) {
    super();
    this.name = 'custom pieces';
    this.#world = world;
    this.#looks = looks;
    this.#materials = materials;
  }

  ids(): PieceId[] {
    return [...this.#instanced.keys(), ...this.#objects.keys()];
  }

  /** Returns whether the item has a look of its own. */
  put(id: PieceId, stamp: Stamp, model: ItemModel): boolean {
    const look = this.#looks.get(model.item);
    if (look?.create) this.#putObject(id, stamp, look);
    else if (look?.geometry) this.#putInstance(id, stamp, model, look.geometry, look.material);
    else this.delete(id);
    return Boolean(look?.create ?? look?.geometry);
  }

  delete(id: PieceId): void {
    this.#deleteInstance(id);
    const entry = this.#objects.get(id);
    if (!entry) return;
    this.#objects.delete(id);
    entry.object.removeFromParent();
    entry.look.destroy?.(entry.object);
  }

  release(): void {
    for (const id of this.ids()) this.delete(id);
    this.#matte.dispose();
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
    } else {
      this.#objects.set(id, { object, look });
      this.add(object);
    }
  }

  #putInstance(id: PieceId, stamp: Stamp, model: ItemModel, geometry: BufferGeometry, own: ItemLook['material']): void {
    const key = `${chunkKey(stamp.position)}/${model.item}`;
    const isCut = stamp.isAbove(this.#materials.cutHeight.value);
    if (isCut || this.#instanced.get(id) !== key) this.delete(id);
    this.#instanced.set(id, key);
    if (isCut) return;
    let batch = this.#batches.get(key);
    if (!batch) {
      batch = new Instanced(geometry, own ?? this.#matte);
      this.#batches.set(key, batch);
      this.add(batch);
    }
    // The game's material keeps its own colour unless the view is colouring by something else.
    const paint = own && stamp.color === model.color ? WHITE : stamp.color;
    batch.put(id, stamp.matrix, stamp.highlight === NO_HIGHLIGHT ? paint : stamp.highlight);
  }

  #deleteInstance(id: PieceId): void {
    const key = this.#instanced.get(id);
    if (key === undefined) return;
    this.#instanced.delete(id);
    const batch = this.#batches.get(key);
    batch?.delete(id);
    if (batch?.isEmpty) {
      this.#batches.delete(key);
      batch.release();
    }
  }
}

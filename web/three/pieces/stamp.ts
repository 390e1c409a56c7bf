import type { Placement } from 'basewright';
import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import type { ItemModel } from '../look/models.js';
import { Style } from '../look/shaders.js';

/** Four vec4 attributes: see `look/shaders.ts`. */
export const FLOATS_PER_INSTANCE = 16;
export const NO_HIGHLIGHT = -1;

/** Position, rotation and scale, as in `Instances.transforms`. */
const FLOATS_PER_TRANSFORM = 10;
const UP = new Vector3(0, 1, 0);

/** One piece as it is to be drawn. A stamp is filled in, pressed into a batch and used again, so loops make no garbage. */
export class Stamp {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly scale = new Vector3(1, 1, 1);
  readonly matrix = new Matrix4();
  /** In world coordinates. */
  readonly box = new Box3();
  color = 0;
  /** Whether `color` is that of a colouring, and not the item's own. */
  isColored = false;
  highlight = NO_HIGHLIGHT;
  style = 0;
  #size = 0;

  /** Takes the transform of the piece at `index` of `Instances.transforms`. */
  read(transforms: Float32Array, index: number): this {
    const offset = index * FLOATS_PER_TRANSFORM;
    this.position.fromArray(transforms, offset);
    this.rotation.fromArray(transforms, offset + 3);
    this.scale.fromArray(transforms, offset + 7);
    return this;
  }

  place({ position, rotation, yaw }: Pick<Placement, 'position' | 'rotation'> & { yaw?: number | null }): this {
    this.position.fromArray(position);
    if (rotation) this.rotation.fromArray(rotation).normalize();
    else this.rotation.setFromAxisAngle(UP, yaw ?? 0);
    this.scale.setScalar(1);
    return this;
  }

  /** Turns a door about its hinge, by a share of its full angle. */
  swing({ opens }: ItemModel, share: number): this {
    if (!opens || share === 0) return this;
    const { scale } = this;
    const hinge = new Vector3(...opens.hinge).multiply(scale);
    const axis = new Vector3(...opens.axis).multiply(scale).normalize();
    // In a mirrored piece it swings the other way round.
    const turn = new Quaternion().setFromAxisAngle(axis, opens.angle * share * Math.sign(scale.x * scale.y * scale.z));
    this.position.add(hinge.sub(hinge.clone().applyQuaternion(turn)).applyQuaternion(this.rotation));
    this.rotation.multiply(turn);
    return this;
  }

  /** Completes the transform for this model, and resets the paint to the model's own. */
  fit({ shape, color, surface, kind }: ItemModel): this {
    this.matrix.compose(this.position, this.rotation, this.scale);
    const { min, max } = shape.box;
    const x = (max.x - min.x) / 2;
    const y = (max.y - min.y) / 2;
    const z = (max.z - min.z) / 2;
    // Box3.applyMatrix4 gives the same box, by way of eight corners; this runs a million times in a load.
    const m = this.matrix.elements;
    const reachX = Math.abs(m[0] * x) + Math.abs(m[4] * y) + Math.abs(m[8] * z);
    const reachY = Math.abs(m[1] * x) + Math.abs(m[5] * y) + Math.abs(m[9] * z);
    const reachZ = Math.abs(m[2] * x) + Math.abs(m[6] * y) + Math.abs(m[10] * z);
    const center = shape.box.getCenter(this.box.min).applyMatrix4(this.matrix);
    this.box.max.set(center.x + reachX, center.y + reachY, center.z + reachZ);
    this.box.min.set(center.x - reachX, center.y - reachY, center.z - reachZ);
    this.#size = reachX + reachZ;
    this.color = color;
    this.isColored = false;
    this.highlight = NO_HIGHLIGHT;
    this.style = surface + (kind === 'barricade' ? Style.barricade : 0);
    return this;
  }

  /** As the shader sees it, so that picking and drawing agree about a piece that is exactly at the cut. */
  isAbove(height: number): boolean {
    return Math.fround(this.box.min.y) >= Math.fround(height);
  }

  write(floats: Float32Array, row: number, pack: number): void {
    const offset = row * FLOATS_PER_INSTANCE;
    this.position.toArray(floats, offset);
    floats[offset + 3] = this.box.min.y;
    this.rotation.toArray(floats, offset + 4);
    this.scale.toArray(floats, offset + 8);
    floats[offset + 11] = pack;
    floats[offset + 12] = this.color;
    floats[offset + 13] = this.highlight;
    floats[offset + 14] = this.style;
    floats[offset + 15] = this.#size;
  }
}

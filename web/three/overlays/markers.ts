import type { Placement, Slot } from 'basewright';
import {
  type BufferGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  OctahedronGeometry,
  TorusGeometry,
} from 'three';
import { inert } from '../pieces/batch.js';

/** Small marks of one form, replaced all at once. */
class MarkerSet extends Group {
  readonly #geometry: BufferGeometry;
  readonly #material: MeshLambertMaterial;
  #mesh: InstancedMesh | null = null;

  constructor(name: string, geometry: BufferGeometry, material: MeshLambertMaterial) {
    super();
    this.name = name;
    this.#geometry = geometry;
    this.#material = material;
  }

  set(transforms: readonly Matrix4[]): void {
    this.#mesh?.removeFromParent().dispose();
    this.#mesh = null;
    if (transforms.length === 0) return;
    this.#mesh = inert(new InstancedMesh(this.#geometry, this.#material, transforms.length));
    for (const [index, transform] of transforms.entries()) this.#mesh.setMatrixAt(index, transform);
    this.add(this.#mesh);
  }

  release(): void {
    this.set([]);
    this.#geometry.dispose();
  }
}

/** Diamonds on free spots, and rings in the plane of slots. */
export class Markers extends Group {
  readonly #material = new MeshLambertMaterial({ emissiveIntensity: 0.55 });
  readonly #spots = new MarkerSet('spots', new OctahedronGeometry(0.26), this.#material);
  readonly #slots = new MarkerSet('slots', new TorusGeometry(0.42, 0.07, 4, 16), this.#material);

  constructor() {
    super();
    this.add(this.#spots, this.#slots);
  }

  setColor(color: number): void {
    this.#material.color.set(color).multiplyScalar(0.6);
    this.#material.emissive.set(color);
  }

  setSpots(spots: readonly Placement[]): void {
    // Raised a little, as a ground floor's pivot is level with the ground.
    this.#spots.set(
      spots.map(({ position: [x, y, z], yaw = 0 }) => new Matrix4().makeRotationY(yaw).setPosition(x, y + 0.26, z)),
    );
  }

  setSlots(slots: readonly Slot[]): void {
    this.#slots.set(
      slots.map(({ kind, position, yaw }) => {
        const turn = kind === 'hatch' ? new Matrix4().makeRotationX(Math.PI / 2) : new Matrix4().makeRotationY(yaw);
        return turn.setPosition(...position);
      }),
    );
  }

  release(): void {
    this.#spots.release();
    this.#slots.release();
    this.#material.dispose();
  }
}

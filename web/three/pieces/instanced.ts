import { Box3, type BufferGeometry, Color, Group, InstancedMesh, type Material, Matrix4, Sphere } from 'three';
import { inert } from './batch.js';
import { editable, Rows, uploadRow } from './rows.js';

const color = new Color();
const matrix = new Matrix4();
const box = new Box3();

/** Copies of one geometry, by id: one draw call for each material. */
export class Instanced extends Group {
  readonly #rows = new Rows();
  readonly #box = new Box3();
  readonly #sphere = new Sphere();
  #mesh: InstancedMesh;

  constructor(geometry: BufferGeometry, material: Material | Material[], hasShadows: boolean) {
    super();
    this.castShadow = hasShadows;
    geometry.computeBoundingBox();
    this.#mesh = this.#createMesh(geometry, material, 16);
  }

  get isEmpty(): boolean {
    return this.#rows.count === 0;
  }

  put(id: number, transform: Matrix4, tint: number): void {
    const [row = this.#rows.count] = this.#rows.of(id);
    if (row === this.#rows.count) this.#rows.append(id, 1);
    if (row === this.#mesh.instanceMatrix.count) this.#grow();
    this.#write(row, transform, color.set(tint));
    // An InstancedMesh never refreshes its own bounds, and computing them anew would visit every instance.
    this.#box.union(box.copy(this.#mesh.geometry.boundingBox ?? box).applyMatrix4(transform));
    this.#box.getBoundingSphere(this.#sphere);
  }

  delete(id: number): void {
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
    const mesh = inert(new InstancedMesh(geometry, material, capacity));
    mesh.setColorAt(0, color);
    for (const buffer of [mesh.instanceMatrix, mesh.instanceColor]) if (buffer) editable(buffer);
    mesh.castShadow = mesh.receiveShadow = this.castShadow;
    mesh.boundingBox = this.#box;
    mesh.boundingSphere = this.#sphere;
    this.add(mesh);
    // This may run during a render, after three has updated the scene's matrices.
    mesh.updateMatrixWorld(true);
    return mesh;
  }
}

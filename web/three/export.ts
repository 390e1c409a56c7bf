import type { PieceId } from 'basewright';
import { type BufferGeometry, Group, Mesh, MeshStandardMaterial } from 'three';
import { geometryOf } from './look/faces.js';
import type { ItemLooks } from './look/item-looks.js';
import type { ItemModel, Shape } from './look/models.js';
import { Surface } from './look/surfaces.js';
import type { Painter } from './pieces/painter.js';

const SURFACE_NAMES = new Map<number, string>(Object.entries(Surface).map(([name, surface]) => [surface, name]));

function standardMaterial({ surface, color }: ItemModel): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ name: SURFACE_NAMES.get(surface) ?? '', color, roughness: 0.85 });
  if (surface === Surface.metal) material.setValues({ metalness: 0.6, roughness: 0.45 });
  if (surface === Surface.glass) material.setValues({ transparent: true, opacity: 0.4, roughness: 0.1 });
  return material;
}

/** Makes plain meshes that share their geometries and materials, so that a file holds each only once. */
export class PlainMeshes {
  readonly #looks: ItemLooks;
  readonly #geometries = new Map<Shape, BufferGeometry>();
  readonly #materials = new Map<string, MeshStandardMaterial>();

  constructor(looks: ItemLooks) {
    this.#looks = looks;
  }

  of(model: ItemModel): Mesh {
    const body = this.#looks.bodyOf(model.item);
    const finish = `${model.surface}/${model.color}`;
    const geometry = this.#geometries.get(model.shape) ?? geometryOf(model.shape.faces);
    const material = this.#materials.get(finish) ?? standardMaterial(model);
    this.#geometries.set(model.shape, geometry);
    this.#materials.set(finish, material);
    const mesh = new Mesh(body?.geometry ?? geometry, body?.material ?? material);
    mesh.name = model.item;
    return mesh;
  }

  group(painter: Painter, ids: ArrayLike<PieceId>): Group {
    const group = new Group();
    painter.measure(ids, (id, { position, rotation, scale }, model) => {
      const mesh = this.of(model);
      mesh.userData = { id };
      mesh.position.copy(position);
      mesh.quaternion.copy(rotation);
      mesh.scale.copy(scale);
      group.add(mesh);
    });
    return group;
  }

  dispose(): void {
    for (const owned of [...this.#geometries.values(), ...this.#materials.values()]) owned.dispose();
  }
}

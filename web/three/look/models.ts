import type { Model, Piece, Solid, World } from 'basewright';
import { Box3, Vector3 } from 'three';
import { Atlas, type Packs } from './atlas.js';
import { type Face, facesOf } from './faces.js';
import { type Finish, finishOf } from './palette.js';

export interface Shape {
  faces: Face[];
  box: Box3;
  detailed: Packs;
  /** A single pack that stands in for the shape from afar. */
  coarse: Packs;
}

/** All that the renderer needs to know of an item. */
export interface ItemModel extends Finish {
  item: string;
  kind: Piece['kind'];
  shape: Shape;
  opens: Model['opens'];
}

function solidOf({ min, max }: Box3): Solid {
  return {
    profile: [
      [min.x, min.y, min.z],
      [max.x, min.y, min.z],
      [max.x, max.y, min.z],
      [min.x, max.y, min.z],
    ],
    extrusion: [0, 0, max.z - min.z],
  };
}

/** Asks the core for each item's solids once. Items with equal solids share a shape. */
export class Models {
  readonly atlas = new Atlas();
  readonly #world: World;
  readonly #shapes = new Map<string, Shape>();
  readonly #models = new Map<string, ItemModel>();

  constructor(world: World) {
    this.#world = world;
  }

  get(item: string, kind?: Piece['kind']): ItemModel {
    const key = `${kind}/${item}`;
    let model = this.#models.get(key);
    if (!model) {
      const source = this.#world.model(item, kind);
      const finish = finishOf(source.known ? this.#world.catalog.get(item) : undefined);
      model = { item, kind: source.kind, shape: this.#shapeOf(source.solids), opens: source.opens, ...finish };
      this.#models.set(key, model);
    }
    return model;
  }

  /** After a change of catalog or grid. Shapes stay, as things on screen may still point into the atlas. */
  forgetItems(): void {
    this.#models.clear();
  }

  #shapeOf(solids: readonly Solid[]): Shape {
    const key = JSON.stringify(solids);
    let shape = this.#shapes.get(key);
    if (!shape) {
      const faces = facesOf(solids);
      const box = new Box3().setFromPoints(faces.length > 0 ? faces.flatMap((face) => face.corners) : [new Vector3()]);
      const detailed = this.atlas.add(faces);
      const coarse = detailed.count === 1 ? detailed : this.atlas.add(facesOf([solidOf(box)]));
      shape = { faces, box, detailed, coarse };
      this.#shapes.set(key, shape);
    }
    return shape;
  }
}

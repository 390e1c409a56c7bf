import type { Placement, World } from 'basewright';
import { type InstancedBufferGeometry, Mesh, type Object3D } from 'three';

export interface Drawn {
  /** The pivot, as `pivotKey` writes it. */
  at: string;
  color: number;
  highlight: number;
  style: number;
}

export const pivotKey = (position: readonly number[]): string => position.map((value) => Math.fround(value) + 0).join();

/** The pieces in the instance buffers of the visible meshes under an object, in the order of their pivots. */
export function drawn(root: Object3D | undefined): Drawn[] {
  const pieces = new Map<string, Drawn>();
  root?.traverseVisible((object) => {
    if (!(object instanceof Mesh) || !object.geometry.hasAttribute('piecePlace')) return;
    const { attributes, instanceCount } = object.geometry as InstancedBufferGeometry;
    const { piecePlace: place, piecePaint: paint } = attributes;
    for (let row = 0; row < instanceCount; row++) {
      const at = pivotKey([place.getX(row), place.getY(row), place.getZ(row)]);
      pieces.set(at, { at, color: paint.getX(row), highlight: paint.getY(row), style: paint.getZ(row) });
    }
  });
  return [...pieces.values()].sort((a, b) => (a.at < b.at ? -1 : 1));
}

export const pivotsOf = (world: World): string[] =>
  Array.from(world.pieces(), ({ position }) => pivotKey(position)).sort();

export function spawn(world: World, item: string, position: Placement['position'], yaw = 0): number {
  const result = world.spawn({ item, position, yaw });
  if (!result.ok) throw new Error(result.message);
  return result.id;
}

/** A floor, a pillar on it, and a roof and a wall that hang on the pillar. */
export function shed(world: World): Record<'floor' | 'pillar' | 'roof' | 'upstairs', number> {
  return {
    floor: spawn(world, 'floor_pine', [0, 0, 0]),
    pillar: spawn(world, 'pillar_pine', [3, 2.125, 3]),
    roof: spawn(world, 'roof_pine', [0, 4.25, 0]),
    upstairs: spawn(world, 'wall_brick', [0, 6.375, -3]),
  };
}

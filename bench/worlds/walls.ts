import assert from 'node:assert/strict';
import type { Piece, Placement, Ray, World } from 'basewright';
import { spawn } from './house.js';
import { rayAt, samplePieces } from './samples.js';

/** A wall that can be taken out and put back. It gets a new id each time. */
export interface Wall {
  id: number;
  placement: Placement;
  ray: Ray;
}

/** Up to `wanted` walls, from all over the world. */
export function sampleWalls(world: World, wanted: number): Wall[] {
  const isWall = ({ item, yaw }: Piece): boolean => yaw !== null && /^wall_[a-z]+$/.test(item);
  return samplePieces(world, wanted, isWall).flatMap((piece) => {
    const placement = { item: piece.item, position: piece.position, yaw: piece.yaw ?? 0 };
    world.remove(piece.id);
    const result = world.place(placement);
    // A real save has walls that the rules would not let back in.
    if (!result.ok) spawn(world, placement);
    return result.ok ? [{ id: result.id, placement, ray: rayAt(piece) }] : [];
  });
}

/** Gives back how many pieces went. */
export function takeOut(world: World, { id }: Wall): number {
  const result = world.remove(id);
  assert(result.ok);
  return result.removed.length;
}

export function putBack(world: World, wall: Wall): void {
  const result = world.place(wall.placement);
  assert(result.ok);
  wall.id = result.id;
}

/** Another shape or material in the place of the piece that is aimed at. */
import type { Item, Piece, Vec3 } from 'basewright';
import { distance, levelDistance, middle, QUARTER_TURN, subtract, turned } from '../state/geometry.js';
import { itemName, nameOf } from '../state/items.js';
import type { Planner } from '../state/planner.js';
import { cornerBounds, cornersOf, isSlab, isWall, itemIn } from '../state/roles.js';
import { extentOf } from './blueprint.js';
import { proposeCommands } from './placing.js';
import type { Aim, Proposal } from './tool.js';

/** Aiming within this share of a piece's middle swaps it; nearer its rim builds onto it. */
const SWAP_ZONE = 0.3;

/** `turn` is how far the user has turned the held item. */
export function swapAt(planner: Planner, item: Item, { hit }: Aim, turn: number): Proposal | null {
  const { world } = planner;
  const piece = hit?.id ? world.get(hit.id) : undefined;
  const old = piece && itemIn(world.catalog, piece.item);
  if (!hit || !piece || !old || piece.item === item.key || piece.yaw === null) return null;
  if (!takesPlaceOf(item, old) || !isInMiddle(planner, piece, old, hit.point)) return null;
  const placement = { item: piece.item, position: piece.position, yaw: piece.yaw };
  // Each turn gives the next way to face, and a wall has only two.
  const angle = (Math.round(turn / QUARTER_TURN) * 2 * Math.PI) / waysToFace(old);
  const isTurned = Math.cos(angle) < 0.99;
  const [facing] = isTurned
    ? world.arrange([placement], { about: extentOf(world, [placement]).centre, turn: angle })
    : [placement];
  const turning = isTurned ? [{ relocate: { ids: [piece.id], placements: [facing] } }] : [];
  const proposal = proposeCommands(
    planner,
    [...turning, { replace: { id: piece.id, item: item.key } }],
    [{ ...facing, item: item.key }],
  );
  return { ...proposal, label: `Swap ${itemName(world.catalog, piece.item)} for ${nameOf(item)}` };
}

function waysToFace(item: Item): number {
  if (isWall(item)) return 2;
  return item.construct?.endsWith('poly') ? 3 : 4;
}

function takesPlaceOf(item: Item, old: Item): boolean {
  if (item.construct) return item.construct === old.construct;
  const [ours, theirs] = [cornersOf(item), cornersOf(old)];
  const isShared = (corner: Vec3): boolean => theirs.some((other) => distance(corner, other) < 0.02);
  return ours.length > 1 && ours.length === theirs.length && ours.every(isShared);
}

function isInMiddle({ module }: Planner, piece: Piece, item: Item, point: Vec3): boolean {
  const { edge, storey } = module.value;
  const corners = cornerBounds(item);
  const own = turned(subtract(point, piece.position), -(piece.yaw ?? 0));
  const centre: Vec3 = corners ? middle(corners) : [0, 0, 0];
  const [width, height, depth] = corners ? subtract(corners.max, corners.min) : [edge, storey, edge];
  if (isSlab(item) || height === 0) return levelDistance(own, centre) < Math.max(width, depth) * SWAP_ZONE;
  return Math.abs(own[1] - centre[1]) < height * SWAP_ZONE;
}

/**
 * From the pointer to a placement. The core snaps for a player who stands in the base and looks at the middle of what is
 * to be; seen from above, people point at the edge or the cell that it is to stand on.
 */
import type { Placement, Vec3, World } from 'basewright';
import { add, onLevel, outlineOf, QUARTER_TURN, subtract, turned, yawOf } from '../state/geometry.js';
import { isUpright } from '../state/items.js';
import type { Planner } from '../state/planner.js';
import type { Site } from '../state/site.js';
import type { Hand } from './hand.js';
import type { Aim } from './tool.js';

/** How far from the pointer, in cells, a spot still counts. */
const REACH = 0.75;
/** A floor within this many metres of the site's level is put on it. */
const SAME_LEVEL = 1.1;

/** Where the item would go. `turn` is the yaw that it should come nearest to. */
export function snapAt(planner: Planner, hand: Hand, item: string, aim: Aim, turn: number): Placement | null {
  const { world } = planner;
  const site = planner.site.value;
  const lift = hand.lift.value;
  const construct = world.catalog.get(item)?.construct;
  const snap = (ray: Aim['ray']): Placement | null => world.snap(item, ray, { turn, lift })?.placement ?? null;

  const standing = isUpright(world.catalog.get(item)) && standingAt(world, item, aim);
  const placement =
    (standing && snap({ origin: add(standing.position, [0, 0.1, 0]), direction: [0, -1, 0] })) ||
    (construct?.startsWith('floor') && !aim.hit && !world.terrain
      ? onUnknownGround(world, item, onLevel(aim.ray, site.origin[1]), lift, turn)
      : snap(aim.ray));

  const linesUp = construct === 'floor' && !aim.shift && world.rules.preset !== 'lattice';
  if (!placement || !linesUp || world.spots(item, placement.position, 0.1).length > 0) return placement;
  return linedUp(world, site, placement, hand);
}

/** From a spot's pivot to where its marker is drawn, and pointed at. */
export function toMarker(world: World, item: string): Vec3 {
  if (!isUpright(world.catalog.get(item))) return [0, 0, 0];
  return [0, Math.min(...outlineOf(world, item).map(([, up]) => up)) + 0.35, 0];
}

/** The free spot whose foot is nearest to the level surface under the pointer. */
function standingAt(world: World, item: string, { hit }: Aim): Placement | undefined {
  if (!hit || hit.normal[1] < 0.7) return undefined;
  const pivot = subtract(hit.point, toMarker(world, item));
  const spots = world.spots(item, pivot, world.rules.grid.edge * REACH);
  return spots.find(({ position }) => Math.abs(position[1] - pivot[1]) < 1.5);
}

/** An opened save has no ground for the ray to meet, so the site's lowest level stands in for it. */
function onUnknownGround(world: World, item: string, point: Vec3 | null, lift: number, yaw: number): Placement | null {
  if (!point) return null;
  const [nearest] = world.spots(item, point, world.rules.grid.edge * REACH);
  return nearest ?? { item, position: add(point, [0, lift, 0]), yaw };
}

/** A floor that stands alone, moved into a cell of the grid on show, so that it can be joined to the rest later. */
function linedUp(world: World, site: Site, floor: Placement, { turn, lift }: Hand): Placement {
  const { edge } = world.rules.grid;
  const [side, , forward] = turned(subtract(floor.position, site.origin), -site.yaw);
  const cell: Vec3 = [Math.round(side / edge) * edge, lift.value, Math.round(forward / edge) * edge];
  const [x, y, z] = add(site.origin, turned(cell, site.yaw));
  const fine = turn.value - Math.round(turn.value / QUARTER_TURN) * QUARTER_TURN;
  const quarters = Math.round((yawOf(floor) - fine - site.yaw) / QUARTER_TURN);
  const yaw = site.yaw + quarters * QUARTER_TURN + fine;
  // On a slope, the site's level may be out of the ground's reach.
  const height = Math.abs(y - floor.position[1]) < SAME_LEVEL ? y : floor.position[1];
  return { item: floor.item, position: [x, height, z], yaw };
}

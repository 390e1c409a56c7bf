/**
 * From the pointer to a placement. The core snaps for a player who stands in the base and looks at the middle of what is
 * to be; seen from above, people point at the edge or the cell that it is to stand on.
 */
import type { Item, Placement, Vec3, World } from 'basewright';
import { Line3, Vector3 } from 'three';
import { add, middle, minBy, onLevel, outlineOf, subtract, turned, yawOf } from '../state/geometry.js';
import type { Planner } from '../state/planner.js';
import { cornerBounds, isSlab, itemIn, standsAlone } from '../state/roles.js';
import { linedUp } from './first-floor.js';
import type { Hand } from './hand.js';
import type { Aim } from './tool.js';

/** How far from the pointer, in cells, a spot still counts. */
const REACH = 0.75;
/** A marker is drawn this far above its place, and is pointed at within as many metres. */
export const MARKER = 0.26;

/** A stock piece that stands on an edge or a corner. */
const isUpright = (item?: Item): boolean => item?.construct !== undefined && !isSlab(item);

/** Where the item would go, even if that spot is taken. `turn` is the yaw that it should come nearest to. */
export function snapAt(planner: Planner, hand: Hand, item: string, aim: Aim, turn: number): Placement | null {
  const { world } = planner;
  const site = planner.site.value;
  const lift = hand.lift.value;
  const definition = itemIn(world.catalog, item);
  const snap = (ray: Aim['ray']): Placement | null =>
    world.snap(item, ray, { turn, lift, taken: true })?.placement ?? null;

  const marked = markedAt(planner, item, aim, turn);
  if (marked) return marked;
  const standing = isUpright(definition) && standingAt(world, item, aim);
  const placement =
    (standing && snap({ origin: add(standing.position, [0, 0.1, 0]), direction: [0, -1, 0] })) ||
    (standsAlone(definition) && !aim.hit && !world.terrain
      ? onUnknownGround(planner, item, onLevel(aim.ray, site.origin[1]), lift, turn)
      : snap(aim.ray));

  const isSquare = definition?.construct === 'floor' || (definition?.form?.corners?.length ?? 1) % 4 === 0;
  const linesUp = isSquare && isSlab(definition) && standsAlone(definition) && !aim.shift;
  if (!placement || !linesUp || world.rules.preset === 'lattice' || !isAlone(world, placement)) return placement;
  return linedUp(planner, hand, placement);
}

/** Whether it neither joins another piece nor meets one. */
export function isAlone(world: World, placement: Placement): boolean {
  const verdict = world.check(placement);
  const isTaken = !verdict.ok && verdict.reason === 'occupied';
  return !isTaken && world.spots(placement.item, placement.position, 0.1).length === 0;
}

/** Where a spot's marker is drawn, and pointed at. */
export function markerOf(world: World, item: string): (spot: Placement) => Vec3 {
  const definition = itemIn(world.catalog, item);
  const corners = cornerBounds(definition);
  const [x, , z] = corners ? middle(corners) : [0, 0, 0];
  const y = corners ? corners[isSlab(definition) ? 'max' : 'min'][1] : isUpright(definition) ? footOf(world, item) : 0;
  return (spot) => add(spot.position, turned([x, y, z], yawOf(spot)));
}

/** A little above an upright piece's lowest point, which is inside the floor. */
const footOf = (world: World, item: string): number => Math.min(...outlineOf(world, item).map(([, up]) => up)) + 0.35;

/** The spot whose foot is nearest to the level surface under the pointer. */
function standingAt(world: World, item: string, { hit }: Aim): Placement | undefined {
  if (!hit || hit.normal[1] < 0.7) return undefined;
  const pivot = subtract(hit.point, [0, footOf(world, item), 0]);
  const isLevel = ({ position }: Placement): boolean => Math.abs(position[1] - pivot[1]) < 1.5;
  const aimed = world.snap(item, { origin: add(pivot, [0, 0.1, 0]), direction: [0, -1, 0] }, { taken: true });
  if (aimed && !aimed.verdict.ok && aimed.verdict.reason === 'occupied' && isLevel(aimed.placement))
    return aimed.placement;
  return world.spots(item, pivot, world.rules.grid.edge * REACH).find(isLevel);
}

/** A kit's piece snaps to what the ray hits, but its markers may be in the air, as that of a ceiling is. */
export function markedAt(planner: Planner, item: string, { ray, hit }: Aim, turn: number): Placement | undefined {
  const { world, module, cutHeight } = planner;
  const end = hit?.point ?? onLevel(ray, planner.site.value.origin[1]);
  if (!end || !cornerBounds(itemIn(world.catalog, item))) return undefined;
  const marker = markerOf(world, item);
  const line = new Line3(new Vector3(...ray.origin), new Vector3(...end));
  const pointedAt = world.spots(item, end, 3 * Math.max(module.value.edge, module.value.storey)).flatMap((spot) => {
    const drawn = new Vector3(...add(marker(spot), [0, MARKER, 0]));
    const nearest = line.closestPointToPoint(drawn, true, new Vector3());
    const isShown = marker(spot)[1] < (cutHeight.value ?? Number.POSITIVE_INFINITY);
    return isShown && nearest.distanceTo(drawn) < MARKER ? [{ spot, depth: nearest.distanceTo(line.start) }] : [];
  });
  const front = Math.min(...pointedAt.map(({ depth }) => depth));
  const ways = pointedAt.filter(({ depth }) => depth < front + 0.05);
  return minBy(ways, ({ spot }) => -Math.cos(yawOf(spot) - turn))?.spot;
}

/** An opened save has no ground for the ray to meet, so the site's lowest level stands in for it. */
function onUnknownGround(
  { world, module }: Planner,
  item: string,
  point: Vec3 | null,
  lift: number,
  yaw: number,
): Placement | null {
  if (!point) return null;
  const [nearest] = world.spots(item, point, module.value.edge * REACH);
  return nearest ?? { item, position: add(point, [0, lift, 0]), yaw };
}

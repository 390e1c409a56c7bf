/** What a drag asks `fill` for. */
import type { Placement, Vec3 } from 'basewright';
import { add, QUARTER_TURN, subtract, turned, yawOf } from '../state/geometry.js';
import type { Planner } from '../state/planner.js';
import { cornerBounds, itemIn } from '../state/roles.js';
import { markerOf } from './aiming.js';
import { burial, raised } from './first-floor.js';
import { sift } from './placing.js';

/** Within this share of a cell from a line of the grid, the pointer means the line. Beyond it, it means the cell. */
const ON_THE_LINE = 0.2;
/** How many heights are tried, from clear of the slope down to where the drag began. */
const HEIGHTS = 4;

/** A run along the wall, or else a room round every cell from the one that was pressed to the one under the pointer. */
export function dragWalls({ world, module }: Planner, wall: Placement, pressed: Vec3, to: Vec3): Placement[] {
  const { edge } = module.value;
  const corners = cornerBounds(itemIn(world.catalog, wall.item));
  const [width, , depth] = corners ? subtract(corners.max, corners.min) : [1, 0, 0];
  const yaw = yawOf(wall) + (depth > width ? QUARTER_TURN : 0);
  const foot = markerOf(world, wall.item)(wall);
  const [start, end] = [pressed, to].map((point) => turned(subtract(point, foot), -yaw)[2] / edge);
  if (Math.abs(end) < 0.5) return world.fill(wall, to);

  const across = (cells: number): Vec3 => turned([0, 0, cells * edge], yaw);
  const isPressedBehind = start * Math.sign(end) < -ON_THE_LINE;
  const first = isPressedBehind ? { ...wall, position: add(wall.position, across(Math.sign(start))) } : wall;
  const last = Math.sign(end) * Math.ceil(Math.abs(end) - ON_THE_LINE);
  return world.fill(first, add(to, across(last - end)));
}

/** A rectangle that is joined to nothing yet, level and as far out of the slope as the rules let all of it stand. */
export function dragFirstFloors(planner: Planner, floor: Placement, to: Vec3, lift: number): Placement[] {
  const floors = planner.world.fill(floor, to);
  const rise = Math.max(...floors.map((each) => burial(planner, each))) + lift;
  for (let step = HEIGHTS; step > 0 && rise > 0.01; step--) {
    const higher = floors.map((each) => raised(each, (rise * step) / HEIGHTS));
    if (sift(planner, higher).skipped.length === 0) return higher;
  }
  return floors;
}

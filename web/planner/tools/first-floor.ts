/** Where a floor goes that is joined to nothing yet. */
import type { Placement, Vec3, World } from 'basewright';
import { add, middle, QUARTER_TURN, subtract, turned, yawOf } from '../state/geometry.js';
import type { Planner } from '../state/planner.js';
import { cornerBounds, itemIn } from '../state/roles.js';
import type { Hand } from './hand.js';

/** A floor within this many metres of the site's level is put on it. */
const SAME_LEVEL = 1.1;
/** How many heights are tried, from clear of the slope down to half in it. */
const HEIGHTS = 4;

/** From a floor's pivot to the middle of its top. */
function toTop(world: World, item: string): Vec3 {
  const corners = cornerBounds(itemIn(world.catalog, item));
  return corners ? [middle(corners)[0], corners.max[1], middle(corners)[2]] : [0, 0, 0];
}

/** How far the ground under a floor's corners rises above its top, at most. Negative where the floor is clear of it. */
export function burial({ world, module }: Planner, floor: Placement): number {
  const half = module.value.edge / 2;
  const top = toTop(world, floor.item);
  const depths = [-half, half].flatMap((side) =>
    [-half, half].map((forward) => {
      const [x, y, z] = add(floor.position, turned(add(top, [side, 0, forward]), yawOf(floor)));
      return (world.groundHeight(x, z) ?? Number.NEGATIVE_INFINITY) - y;
    }),
  );
  return Math.max(...depths);
}

export const raised = (floor: Placement, metres: number): Placement => ({
  ...floor,
  position: add(floor.position, [0, metres, 0]),
});

/** Moves it into a cell of the grid on show, so that it can be joined to the rest later, and sits it on the slope. */
export function linedUp(planner: Planner, { turn, lift }: Hand, floor: Placement): Placement {
  const { world } = planner;
  const site = planner.site.value;
  const { edge } = planner.module.value;
  const top = toTop(world, floor.item);
  const aimed = add(floor.position, turned(top, yawOf(floor)));
  const [side, , forward] = turned(subtract(aimed, site.origin), -site.yaw);
  const cell = add(
    site.origin,
    turned([Math.round(side / edge) * edge, 0, Math.round(forward / edge) * edge], site.yaw),
  );
  const fine = turn.value - Math.round(turn.value / QUARTER_TURN) * QUARTER_TURN;
  const quarters = Math.round((yawOf(floor) - fine - site.yaw) / QUARTER_TURN);
  const yaw = site.yaw + quarters * QUARTER_TURN + fine;
  const at = (height: number): Placement => ({
    item: floor.item,
    position: subtract([cell[0], height, cell[2]], turned(top, yaw)),
    yaw,
  });

  const groundAt = ([x, , z]: Vec3): number => world.groundHeight(x, z) ?? 0;
  const resting = at(aimed[1] + groundAt(cell) - groundAt(aimed));
  const rise = Math.max(0, burial(planner, resting) + lift.value);
  const onSlope = Array.from({ length: HEIGHTS + 1 }, (_, step) => raised(resting, rise * (1 - step / HEIGHTS)));
  const level = at(site.origin[1] + lift.value);
  const isNear = site.isBuilt && Math.abs(level.position[1] - resting.position[1]) < SAME_LEVEL;
  const choices = isNear && burial(planner, level) + lift.value < 0.01 ? [level, ...onSlope] : onSlope;
  return choices.find((choice) => world.check(choice).ok) ?? resting;
}

import type { Item, Placement, Vec3 } from 'basewright';
import { distance, onLevel, outlineOf, subtract } from '../state/geometry.js';
import type { Planner } from '../state/planner.js';
import { isSlab, isStructure, isWall, standsAlone, takesPillars } from '../state/roles.js';
import { formatShare } from '../state/text.js';
import { isAlone, MARKER, markedAt, markerOf, snapAt } from './aiming.js';
import { dragFirstFloors, dragWalls } from './drags.js';
import type { Hand } from './hand.js';
import { outOfSight, proposeCommands, proposeSifted, sift, spotKey, uniqueSpots } from './placing.js';
import { withStability } from './stability.js';
import { swapAt } from './swap.js';
import type { Aim, Hint, Proposal, Tool } from './tool.js';

/** A drag reaches this many cells at most, so that one towards the horizon stays quick. */
const LONGEST_DRAG = 40;

const OPENINGS: Record<string, string> = {
  door: 'an empty doorway',
  gate: 'an empty garage',
  hatch: 'a roof with a hole',
  shutter: 'an empty window',
  glass: 'an empty window',
  fortification: 'a window',
};

const TAP_OR_FILL = 'Tap twice to place, or drag to fill an area.';
const HINTS = {
  wall: {
    mouse: 'Click an edge, drag along it for a run, or across for a room. Click a wall to swap it.',
    touch: 'Tap an edge or a wall twice, or drag for a run or a room.',
  },
  floor: { mouse: 'Click to place, or drag to fill an area. Hold Shift to leave the grid.', touch: TAP_OR_FILL },
  structure: { mouse: 'Click to place, or drag to fill an area. R turns.', touch: TAP_OR_FILL },
  barricade: { mouse: 'Click to place. R turns.', touch: 'Tap twice to place.' },
} satisfies Record<string, Hint>;

/** Places the held item: one with a click, a run or a rectangle with a drag. */
export class BuildTool implements Tool {
  readonly #planner: Planner;
  readonly #hand: Hand;
  /** A swap keeps the way that a piece faces, until the user turns what is held. */
  readonly #firstTurn: number;

  constructor(planner: Planner, hand: Hand) {
    this.#planner = planner;
    this.#hand = hand;
    this.#firstTurn = hand.turn.peek();
  }

  get item(): string | undefined {
    return this.#hand.item.value?.key;
  }

  get hint(): Hint {
    const item = this.#hand.item.value;
    if (isWall(item)) return HINTS.wall;
    if (isSlab(item) && standsAlone(item)) return HINTS.floor;
    return isStructure(item) ? HINTS.structure : HINTS.barricade;
  }

  propose(aim: Aim): Proposal {
    const planner = this.#planner;
    const item = this.#hand.item.value;
    if (!item) return {};
    const turn = this.#hand.turn.value;
    const swap = swapAt(planner, item, aim, turn - this.#firstTurn);
    if (swap) return swap;
    const placement = snapAt(planner, this.#hand, item.key, aim, turn);
    if (!placement) return { refused: adrift(planner, item, aim, turn), problem: whereItGoes(item) };

    const placements = [placement, ...this.#pillarsFor([placement])];
    const command = placements.length > 1 ? { placeAll: { placements } } : { place: placement };
    const hidden = outOfSight(planner, placements);
    const single = hidden ?? proposeCommands(planner, [command], placements);
    if (hidden || !isStructure(item)) return single;
    const drag = (to: Aim): Proposal => {
      const level = this.#dragLevel(item, placement, aim);
      return this.#fill(placement, onLevel(aim.ray, level) ?? placement.position, onLevel(to.ray, level)) ?? single;
    };
    const stability = planner.world.stabilityAt(placement);
    if (stability === null) return { ...single, drag };
    return { ...single, drag, stability, label: `Stability ${formatShare(stability)}` };
  }

  #pillarsFor(walls: Placement[]): Placement[] {
    const pillar = this.#hand.itemOf('pillar_*');
    if (!pillar || !this.#hand.addPillars.value || !takesPillars(this.#hand.item.value)) return [];
    return uniqueSpots(walls.flatMap((wall) => this.#planner.world.pillarsFor(wall, pillar.key)));
  }

  /** A drag moves in the level plane of the point that was pressed, so that it stays under the pointer. */
  #dragLevel(item: Item, placement: Placement, aim: Aim): number {
    const [planner, { hit }] = [this.#planner, aim];
    const { position } = placement;
    if (item.construct) return hit && !isSlab(item) && distance(hit.point, position) < 5 ? hit.point[1] : position[1];
    const isOnSurface = hit && !markedAt(planner, item.key, aim, 0);
    return isOnSurface ? hit.point[1] : markerOf(planner.world, item.key)(placement)[1] + MARKER;
  }

  #dragged(from: Placement, pressed: Vec3, to: Vec3): Placement[] {
    const [planner, item] = [this.#planner, this.#hand.item.value];
    if (isWall(item)) return dragWalls(planner, from, pressed, to);
    const isFirst = isSlab(item) && standsAlone(item) && isAlone(planner.world, from);
    return isFirst ? dragFirstFloors(planner, from, to, this.#hand.lift.value) : planner.world.fill(from, to);
  }

  #fill(from: Placement, pressed: Vec3, to: Vec3 | null): Proposal | null {
    if (!to) return null;
    const reach = LONGEST_DRAG * this.#planner.module.value.edge;
    if (Math.hypot(...subtract(to, from.position)) > reach) return { problem: 'That is too far for one drag.' };
    const pieces = this.#dragged(from, pressed, to);
    if (pieces.length <= 1) return null;

    // Pillars go only where a wall then fits.
    const wanted = new Set(pieces.map(spotKey));
    const trial = sift(this.#planner, [...pieces, ...this.#pillarsFor(pieces)]);
    const fitting = trial.fitting.filter((placement) => wanted.has(spotKey(placement)));
    const proposal = proposeSifted(
      this.#planner,
      {
        fitting: [...fitting, ...this.#pillarsFor(fitting)],
        skipped: trial.skipped.filter(({ placement }) => wanted.has(spotKey(placement))),
      },
      { fillsGaps: true },
    );
    return withStability(this.#planner, proposal);
  }
}

/** Where to draw an item that has no place near the pointer: standing on what is pointed at. */
function adrift({ world, site }: Planner, { key }: Item, { hit, ray }: Aim, yaw: number): Placement[] {
  const point = hit?.point ?? onLevel(ray, site.value.origin[1]);
  const foot = Math.min(...outlineOf(world, key).map(([, up]) => up));
  return point ? [{ item: key, position: subtract(point, [0, foot, 0]), yaw }] : [];
}

function whereItGoes(item: Item): string {
  if (item.fits) return `Point at an empty opening of the type “${item.fits}”.`;
  if (isStructure(item))
    return `Point at a blue marker. A base starts with a ${item.construct ? 'floor' : 'piece that stands on the ground'}.`;
  return `Point at ${OPENINGS[item.build ?? ''] ?? 'a surface that can hold it'}.`;
}

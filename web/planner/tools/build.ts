import type { Item, Placement, Vec3 } from 'basewright';
import { distance, levelDistance, onLevel, subtract } from '../state/geometry.js';
import { isSlab, isWall, itemName } from '../state/items.js';
import type { Planner } from '../state/planner.js';
import { snapAt } from './aiming.js';
import type { Hand } from './hand.js';
import { proposeCommands, proposeSifted, sift, spotKey, uniqueSpots } from './placing.js';
import type { Aim, Proposal, Tool } from './tool.js';

/** A drag reaches this many cells at most, so that one towards the horizon stays quick. */
const LONGEST_DRAG = 40;
/** Aiming within this share of a piece's middle swaps it; nearer its rim builds onto it. */
const SWAP_ZONE = 0.3;

const OPENINGS: Record<string, string> = {
  door: 'an empty doorway',
  gate: 'an empty garage',
  hatch: 'a roof with a hole',
  shutter: 'an empty window',
  glass: 'an empty window',
  fortification: 'a window',
};

/** Places the held item: one with a click, a run or a rectangle with a drag. */
export class BuildTool implements Tool {
  readonly #planner: Planner;
  readonly #hand: Hand;

  constructor(planner: Planner, hand: Hand) {
    this.#planner = planner;
    this.#hand = hand;
  }

  get item(): string | undefined {
    return this.#hand.item.value?.key;
  }

  get hint(): string {
    const item = this.#hand.item.value;
    if (isWall(item)) return 'Click an edge, drag along it for a run, or across for a room. Click a wall to swap it.';
    if (item?.construct === 'floor') return 'Click to place, or drag to fill an area. Hold Shift to leave the grid.';
    return item?.construct ? 'Click to place, or drag to fill an area. R turns.' : 'Click to place. R turns.';
  }

  propose(aim: Aim): Proposal {
    const item = this.#hand.item.value;
    if (!item) return {};
    const swap = this.#swap(item, aim);
    if (swap) return swap;
    const placement = snapAt(this.#planner, this.#hand, item.key, aim, this.#hand.turn.value);
    if (!placement) return aim.hit ? { advice: whereItGoes(item) } : {};

    const placements = [placement, ...this.#pillarsFor([placement])];
    const command = placements.length > 1 ? { placeAll: { placements } } : { place: placement };
    const single = proposeCommands(this.#planner, [command], placements);
    if (!item.construct) return single;
    const level = this.#dragLevel(placement, aim);
    return { ...single, drag: (to) => this.#fill(placement, onLevel(to.ray, level)) ?? single };
  }

  /** Another shape or material in the cell of the piece aimed at. */
  #swap(item: Item, { hit }: Aim): Proposal | null {
    const { world } = this.#planner;
    const piece = hit?.id ? world.get(hit.id) : undefined;
    if (!hit || !piece || piece.item === item.key || piece.yaw === null) return null;
    if (!item.construct || world.catalog.get(piece.item)?.construct !== item.construct) return null;
    const { edge, storey } = world.rules.grid;
    const inMiddle = isSlab(item)
      ? levelDistance(hit.point, piece.position) < edge * SWAP_ZONE
      : Math.abs(hit.point[1] - piece.position[1]) < storey * SWAP_ZONE;
    if (!inMiddle) return null;
    const ghost = { item: item.key, position: piece.position, yaw: piece.yaw };
    const proposal = proposeCommands(this.#planner, [{ replace: { id: piece.id, item: item.key } }], [ghost]);
    return { ...proposal, label: `Swap ${itemName(world.catalog, piece.item)} for ${item.name ?? item.key}` };
  }

  #pillarsFor(walls: Placement[]): Placement[] {
    const pillar = this.#hand.itemOf('pillar_*');
    if (!pillar || !this.#hand.addPillars.value || !isWall(this.#hand.item.value)) return [];
    return uniqueSpots(walls.flatMap((wall) => this.#planner.world.pillarsFor(wall, pillar.key)));
  }

  /** A drag moves in the level plane of the point that was pressed, so that it stays under the pointer. */
  #dragLevel({ position }: Placement, { hit }: Aim): number {
    const onSurface = hit && !isSlab(this.#hand.item.value) && distance(hit.point, position) < 5;
    return onSurface ? hit.point[1] : position[1];
  }

  #fill(from: Placement, to: Vec3 | null): Proposal | null {
    if (!to) return null;
    const { world } = this.#planner;
    const reach = LONGEST_DRAG * world.rules.grid.edge;
    if (Math.hypot(...subtract(to, from.position)) > reach) return { problem: 'That is too far for one drag.' };
    const pieces = world.fill(from, to);
    if (pieces.length <= 1) return null;

    // Pillars go only where a wall then fits.
    const wanted = new Set(pieces.map(spotKey));
    const trial = sift(world, [...pieces, ...this.#pillarsFor(pieces)]);
    const fitting = trial.fitting.filter((placement) => wanted.has(spotKey(placement)));
    return proposeSifted(this.#planner, {
      fitting: [...fitting, ...this.#pillarsFor(fitting)],
      skipped: trial.skipped.filter(({ placement }) => wanted.has(spotKey(placement))),
    });
  }
}

function whereItGoes({ construct, build = '' }: Item): string {
  if (construct) return 'Point at a blue marker. A base starts with a floor.';
  return `Point at ${OPENINGS[build] ?? 'a surface that can hold it'}.`;
}

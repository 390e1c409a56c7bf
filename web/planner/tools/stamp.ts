import { computed } from '@preact/signals';
import type { Command, Piece, PieceId, Placement, Vec3, World } from 'basewright';
import { levelDistance, minBy, onLevel, subtract, turned, yawOf } from '../state/geometry.js';
import type { Planner } from '../state/planner.js';
import { cornerBounds, isSlab, isStructure, isWall, itemIn } from '../state/roles.js';
import { isAlone, snapAt } from './aiming.js';
import { extentOf, mirror } from './blueprint.js';
import type { Hand } from './hand.js';
import { outOfSight, proposeCommands, proposeSifted, sift } from './placing.js';
import { withStability } from './stability.js';
import type { Aim, Hint, Proposal, Tool } from './tool.js';

/** Trying each anchor costs a preview, so large groups are held by their middle only. */
const MOST_FOR_ALL_ANCHORS = 1500;

export interface Load {
  placements: Placement[];
  /** Given when the pieces themselves move, in the order of `placements`. Otherwise copies are placed. */
  moving?: readonly PieceId[];
  /** Of pieces that were cut, in the order of `placements`. */
  owners?: readonly Pick<Piece, 'owner' | 'group'>[];
}

/** Carries a group of pieces under the pointer: a paste, a prefab or a move. */
export class StampTool implements Tool {
  readonly #planner: Planner;
  readonly #hand: Hand;
  readonly #load: Load;
  readonly #done: () => void;
  readonly #held = computed(() => {
    const { world } = this.#planner.session.value;
    const placements = this.#hand.mirrored.value ? mirror(world, this.#load.placements) : this.#load.placements;
    return { placements, anchors: anchorsOf(world, placements) };
  });

  constructor(planner: Planner, hand: Hand, load: Load, done: () => void) {
    this.#planner = planner;
    this.#hand = hand;
    this.#load = load;
    this.#done = done;
  }

  get hint(): Hint {
    const deed = this.#load.moving ? 'put the pieces down' : 'place the copy';
    return { mouse: `Click to ${deed}. R turns, H mirrors, Esc cancels.`, touch: `Tap twice to ${deed}.` };
  }

  /** Holds the group by each of its anchors in turn, and keeps the first way that fits, or else the best. */
  propose(aim: Aim): Proposal {
    const attempts: Proposal[] = [];
    for (const anchor of this.#held.value.anchors) {
      const spot = this.#spotFor(anchor, aim);
      if (!spot) continue;
      for (const height of this.#heightsFor(anchor, spot)) {
        const attempt = this.#proposeAt(anchor, { ...spot, position: [spot.position[0], height, spot.position[2]] });
        if (attempt.ghosts?.length === this.#load.placements.length) return withStability(this.#planner, attempt);
        attempts.push(attempt);
      }
    }
    const best = minBy(attempts, ({ ghosts = [] }) => -ghosts.length);
    return best ? withStability(this.#planner, best) : { advice: 'Point at something to attach it to.' };
  }

  /** A kit's group may stand deeper in the ground than its anchor would alone, as a house with a fence does. */
  #heightsFor(anchor: Placement, spot: Placement): number[] {
    const { world } = this.#planner;
    const isFree = cornerBounds(itemIn(world.catalog, anchor.item)) && isAlone(world, spot);
    return [...new Set([spot.position[1], ...(isFree ? [anchor.position[1]] : [])])];
  }

  #spotFor(anchor: Placement, aim: Aim): Placement | null {
    const turn = yawOf(anchor) + this.#hand.turn.value;
    const overItself = aim.hit?.id && this.#load.moving?.includes(aim.hit.id);
    const point =
      overItself &&
      isStructure(itemIn(this.#planner.world.catalog, anchor.item)) &&
      onLevel(aim.ray, anchor.position[1]);
    if (!point) return snapAt(this.#planner, this.#hand, anchor.item, aim, turn);

    // Snapping sees the cells that are about to be left as taken, so a short move goes by whole cells instead.
    const { edge } = this.#planner.module.value;
    const [side, , forward] = turned(subtract(point, anchor.position), -yawOf(anchor));
    const back: Vec3 = [-Math.round(side / edge) * edge, 0, -Math.round(forward / edge) * edge];
    return { item: anchor.item, position: subtract(anchor.position, turned(back, yawOf(anchor))), yaw: turn };
  }

  #proposeAt(anchor: Placement, spot: Placement): Proposal {
    const planner = this.#planner;
    const placements = planner.world.arrange(this.#held.value.placements, {
      about: anchor.position,
      turn: yawOf(spot) - yawOf(anchor),
      offset: subtract(spot.position, anchor.position),
    });
    const { moving, owners } = this.#load;
    const placed = (ids: PieceId[]): void => {
      planner.selection.value = ids;
    };
    const proposal =
      outOfSight(planner, placements) ??
      (moving
        ? proposeCommands(planner, [{ relocate: { ids: [...moving], placements } }], placements)
        : proposeSifted(planner, sift(planner, placements), {
            placed,
            commands: owners && ((fitting) => withOwners(planner.world, placements, owners, fitting)),
          }));
    const { act } = proposal;
    if (!act) return proposal;
    return {
      ...proposal,
      act: () => {
        this.#done();
        return act();
      },
    };
  }
}

/** Placing gives no owner, so what the rules have accepted is spawned: structures first, to carry the rest. */
function withOwners(
  world: World,
  all: Placement[],
  owners: NonNullable<Load['owners']>,
  fitting: Placement[],
): Command[] {
  const indices = new Map(all.map((placement, index) => [placement, index]));
  const rank = ({ item }: Placement): number => (isStructure(itemIn(world.catalog, item)) ? 0 : 1);
  return fitting
    .toSorted((a, b) => rank(a) - rank(b) || a.position[1] - b.position[1])
    .map((placement) => ({ spawn: { ...placement, ...owners[indices.get(placement) ?? -1] } }));
}

/** The pieces to hold a group by: on its lowest level, the middle one and then those at each side. */
function anchorsOf(world: World, placements: Placement[]): Placement[] {
  const itemOf = ({ item }: Placement) => itemIn(world.catalog, item);
  const structures = placements.filter((placement) => isStructure(itemOf(placement)));
  const pool = structures.length > 0 ? structures : placements;
  const footOf = (placement: Placement): number =>
    placement.position[1] + (cornerBounds(itemOf(placement))?.min[1] ?? 0);
  const lowest = Math.min(...pool.map(footOf));
  const level = pool.filter((placement) => footOf(placement) < lowest + 0.1);
  // Floors snap more surely than the walls on them, and walls than the pillars between them.
  const firm = [isSlab, isWall].map((is) => level.filter((placement) => is(itemOf(placement))));
  const candidates = firm.find((pieces) => pieces.length > 0) ?? level;

  const { centre, yaw } = extentOf(world, placements);
  const offCentre = ({ position }: Placement): number => levelDistance(position, centre);
  const sides = placements.length > MOST_FOR_ALL_ANCHORS ? [] : [0, 1, 2, 3];
  const outermost = sides.map((quarter) =>
    minBy(candidates, (piece) => turned(piece.position, -yaw - (quarter * Math.PI) / 2)[0] + offCentre(piece) / 100),
  );
  return [...new Set([minBy(candidates, offCentre), ...outermost])].filter((anchor) => anchor !== undefined);
}

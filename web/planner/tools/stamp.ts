import { computed } from '@preact/signals';
import type { PieceId, Placement, Vec3, World } from 'basewright';
import { levelDistance, minBy, onLevel, subtract, turned, yawOf } from '../state/geometry.js';
import { isSlab } from '../state/items.js';
import type { Planner } from '../state/planner.js';
import { snapAt } from './aiming.js';
import { extentOf, mirror } from './blueprint.js';
import type { Hand } from './hand.js';
import { proposeCommands, proposeSifted, sift } from './placing.js';
import type { Aim, Proposal, Tool } from './tool.js';

/** Trying each anchor costs a preview, so large groups are held by their middle only. */
const MOST_FOR_ALL_ANCHORS = 1500;

export interface Load {
  placements: Placement[];
  /** Given when the pieces themselves move, in the order of `placements`. Otherwise copies are placed. */
  moving?: readonly PieceId[];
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

  get hint(): string {
    return `Click to ${this.#load.moving ? 'put the pieces down' : 'place the copy'}. R turns, H mirrors, Esc cancels.`;
  }

  /** Holds the group by each of its anchors in turn, and keeps the first way that fits, or else the best. */
  propose(aim: Aim): Proposal {
    const attempts: Proposal[] = [];
    for (const anchor of this.#held.value.anchors) {
      const spot = this.#spotFor(anchor, aim);
      if (!spot) continue;
      const attempt = this.#proposeAt(anchor, spot);
      if (attempt.ghosts?.length === this.#load.placements.length) return attempt;
      attempts.push(attempt);
    }
    return minBy(attempts, ({ ghosts = [] }) => -ghosts.length) ?? { advice: 'Point at something to attach it to.' };
  }

  #spotFor(anchor: Placement, aim: Aim): Placement | null {
    const turn = yawOf(anchor) + this.#hand.turn.value;
    const overItself = aim.hit?.id && this.#load.moving?.includes(aim.hit.id);
    const point =
      overItself && this.#planner.world.catalog.get(anchor.item)?.construct && onLevel(aim.ray, anchor.position[1]);
    if (!point) return snapAt(this.#planner, this.#hand, anchor.item, aim, turn);

    // Snapping sees the cells that are about to be left as taken, so a short move goes by whole cells instead.
    const { edge } = this.#planner.world.rules.grid;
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
    const { moving } = this.#load;
    const proposal = moving
      ? proposeCommands(planner, [{ relocate: { ids: [...moving], placements } }], placements)
      : proposeSifted(planner, sift(planner.world, placements), (ids) => {
          planner.selection.value = ids;
        });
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

/** The pieces to hold a group by: on its lowest level, the middle one and then those at each side. */
function anchorsOf(world: World, placements: Placement[]): Placement[] {
  const itemOf = ({ item }: Placement) => world.catalog.get(item);
  const structures = placements.filter((placement) => itemOf(placement)?.construct);
  const pool = structures.length > 0 ? structures : placements;
  const lowest = minBy(pool, ({ position }) => position[1])?.position[1] ?? 0;
  const level = pool.filter(({ position }) => position[1] < lowest + 0.1);
  // Walls snap more surely than the pillars between them.
  const firm = level.filter((placement) => isSlab(itemOf(placement)) || itemOf(placement)?.construct === 'wall');
  const candidates = firm.length > 0 ? firm : level;

  const { centre, yaw } = extentOf(world, placements);
  const offCentre = ({ position }: Placement): number => levelDistance(position, centre);
  const sides = placements.length > MOST_FOR_ALL_ANCHORS ? [] : [0, 1, 2, 3];
  const outermost = sides.map((quarter) =>
    minBy(candidates, (piece) => turned(piece.position, -yaw - (quarter * Math.PI) / 2)[0] + offCentre(piece) / 100),
  );
  return [...new Set([minBy(candidates, offCentre), ...outermost])].filter((anchor) => anchor !== undefined);
}

import type { PieceId, Placement, Vec3 } from 'basewright';
import { add, locate, QUARTER_TURN, scale, turned } from '../state/geometry.js';
import type { Planner } from '../state/planner.js';
import { cornerBounds, itemIn } from '../state/roles.js';
import { count, formatNumber } from '../state/text.js';
import { buildable, extentOf, MOST_PIECES, mirror } from './blueprint.js';
import type { Hand } from './hand.js';
import { proposeCommands, proposeLoss, proposeSifted, refusal, sift } from './placing.js';
import { withStability } from './stability.js';
import type { Proposal } from './tool.js';

/** A square turns by a quarter, a wall by a half and a triangle by a third. */
const TURNS = [QUARTER_TURN, Math.PI, (2 * Math.PI) / 3];

/** As the view has them. */
export const DIRECTIONS = {
  Up: [0, 1, 0],
  Right: [1, 0, 0],
  Left: [-1, 0, 0],
  Forward: [0, 0, 1],
  Back: [0, 0, -1],
} as const satisfies Record<string, Vec3>;

/** The selection as placements, in the order of its ids. */
export function selectedPlacements({ world, selection }: Planner): Placement[] {
  if (selection.value.length > MOST_PIECES) {
    throw new Error(`Select at most ${formatNumber(MOST_PIECES)} pieces for this.`);
  }
  return world.blueprint(selection.value);
}

function relocation(planner: Planner, placements: Placement[], label: string): Proposal {
  const ids = [...planner.selection.value];
  return { ...proposeCommands(planner, [{ relocate: { ids, placements } }], placements), label };
}

/** The first turn that the rules accept. */
export function turnSelection(planner: Planner): Proposal {
  const { world } = planner;
  const placements = selectedPlacements(planner);
  const { centre } = extentOf(world, placements);
  let refused: Proposal | undefined;
  for (const turn of TURNS) {
    const proposal = relocation(planner, world.arrange(placements, { about: centre, turn }), 'Turn');
    if (proposal.act) return proposal;
    refused ??= proposal;
  }
  return refused ?? {};
}

export function mirrorSelection(planner: Planner): Proposal {
  return relocation(planner, mirror(planner.world, selectedPlacements(planner)), 'Mirror');
}

export function removeSelection(planner: Planner): Proposal {
  const ids = [...planner.selection.value];
  return proposeLoss(planner, [{ removeAll: { ids } }], ids, `Remove ${count(ids.length, 'piece')}`);
}

/** Copies of the selection, end to end along the axis of its own grid that is nearest to that direction. */
export function repeatSelection(planner: Planner, inView: Vec3, times: number): Proposal {
  const { world } = planner;
  const placements = buildable(world, selectedPlacements(planner));
  if (placements.length === 0) return { problem: 'Pieces of unknown items cannot be copied.' };
  if (placements.length * times > MOST_PIECES) {
    return { problem: `One step can add at most ${formatNumber(MOST_PIECES)} pieces.` };
  }
  const { yaw, size } = extentOf(world, placements);
  const { edge, storey } = planner.module.value;
  const { right, forward } = planner.heading.value;
  const [x, , z] = turned(add(scale(right, inView[0]), scale(forward, inView[2])), -yaw);
  const direction: Vec3 = Math.abs(x) > Math.abs(z) ? [Math.sign(x), 0, 0] : [0, inView[1], Math.sign(z)];
  const unit = direction[1] === 0 ? edge : storey;
  const length = Math.abs(direction[0] * size[0] + direction[1] * size[1] + direction[2] * size[2]);
  // A kit's pieces come in any size, and meet exactly at their corners.
  const hasCorners = placements.some(({ item }) => cornerBounds(itemIn(world.catalog, item)));
  const stride = hasCorners && length > 0.05 ? length : Math.max(1, Math.round(length / unit)) * unit;
  const step = turned(scale(direction, stride), yaw);
  const copies = Array.from({ length: times }, (_, index) =>
    world.arrange(placements, { offset: scale(step, index + 1) }),
  );
  return withStability(planner, proposeSifted(planner, sift(planner, copies.flat())));
}

/** Pieces that don't come in that material stay as they are. */
export function changeMaterial(planner: Planner, hand: Hand, material: string): Proposal {
  const inMaterial = (item: string) => hand.familyOf(item)?.items.find((sibling) => sibling.material === material)?.key;
  const proposal = upgradeTo(planner, inMaterial, (pieces) => `Change ${pieces} to ${material}`);
  return proposal ?? { problem: `Nothing in the selection can change to ${material}.` };
}

/** Each piece to the first item of its `upgradesTo`. */
export function upgradeSelection(planner: Planner): Proposal {
  const next = (item: string) => itemIn(planner.world.catalog, item)?.upgradesTo?.[0];
  const proposal = upgradeTo(planner, next, (pieces) => `Upgrade ${pieces}`);
  return proposal ?? { problem: 'Nothing in the selection has an upgrade.' };
}

function upgradeTo(
  planner: Planner,
  itemFor: (item: string) => string | undefined,
  label: (pieces: string) => string,
): Proposal | null {
  const changes = selectedPlacements(planner).flatMap((placement, index) => {
    const item = itemFor(placement.item);
    return item && item !== placement.item
      ? [{ id: planner.selection.value[index], ghost: { ...placement, item } }]
      : [];
  });
  if (changes.length === 0) return null;
  // From the ground up, so that what carries a piece is as strong as it will be by the time of that piece's turn.
  changes.sort((a, b) => a.ghost.position[1] - b.ghost.position[1]);
  const commands = changes.map(({ id, ghost: { item } }) => ({ upgrade: { id, item } }));
  const ghosts = changes.map(({ ghost }) => ghost);
  const verdict = planner.preview(commands);
  if (!verdict.ok) return refusal(verdict, ghosts);
  // A server lets a player upgrade only as the item lists, and builds the other pieces anew.
  const rebuilt = verdict.added.length;
  const caveat = rebuilt > 0 ? `. That builds ${count(rebuilt, 'piece')} anew, at full health and cost` : '';
  return {
    ghosts,
    label: label(count(changes.length, 'piece')) + caveat,
    async act() {
      const selected = new Set(planner.selection.peek());
      const result = await planner.edit(commands);
      const isUntouched = planner.selection.peek().every((id) => selected.has(id));
      if (result?.ok && rebuilt > 0 && isUntouched)
        planner.selection.value = [...planner.selection.peek(), ...result.added];
    },
  };
}

/** Everything that is connected to the selection. */
export function wholeBases({ world, selection }: Planner): PieceId[] {
  const found = new Set<PieceId>();
  for (const id of selection.value) {
    if (found.has(id)) continue;
    found.add(id);
    for (const other of world.connected(id)) found.add(other);
  }
  return [...found];
}

/** Every piece of an item that is in the selection. */
export function sameItems({ world, selection }: Planner): PieceId[] {
  const items = new Set(Array.from(locate(world, selection.value), ({ item }) => item));
  const ids: PieceId[] = [];
  for (const { id, item } of locate(world, world.ids())) if (items.has(item)) ids.push(id);
  return ids;
}

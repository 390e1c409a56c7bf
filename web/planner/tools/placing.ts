import type { Command, PieceId, Placement, Refusal, Skipped } from 'basewright';
import { outlineOf } from '../state/geometry.js';
import type { Planner } from '../state/planner.js';
import { count } from '../state/text.js';
import type { Proposal } from './tool.js';

/** Tells apart the cells of one batch. */
export const spotKey = ({ item, position }: Placement): string =>
  `${item} ${position.map((value) => Math.round(value * 10))}`;

export const uniqueSpots = (placements: Placement[]): Placement[] => [
  ...new Map(placements.map((placement) => [spotKey(placement), placement])).values(),
];

export function refusal({ message, blockers = [] }: Refusal, refused: readonly Placement[] = []): Proposal {
  return { refused, problem: message, warning: blockers };
}

/** Refuses placements that the cut-away would all hide. */
export function outOfSight(
  { world, cutHeight, ghostAbove }: Planner,
  placements: readonly Placement[],
): Proposal | null {
  const cut = cutHeight.value;
  if (cut === null || ghostAbove.value) return null;
  const isHidden = ({ item, position }: Placement): boolean =>
    outlineOf(world, item).every(([, up]) => position[1] + up >= cut);
  return placements.every(isHidden)
    ? { refused: placements, problem: 'That storey is cut away. Show it to build there.' }
    : null;
}

/** Commands that happen whole or not at all, drawn as these ghosts. */
export function proposeCommands(planner: Planner, commands: Command[], ghosts: readonly Placement[]): Proposal {
  const verdict = planner.preview(commands);
  return verdict.ok ? { ghosts, commands, act: () => planner.edit(commands) } : refusal(verdict, ghosts);
}

export interface Sifted {
  fitting: Placement[];
  skipped: Skipped[];
}

/** Which of the placements the rules would accept together. */
export function sift(planner: Planner, placements: Placement[]): Sifted {
  const verdict = planner.preview([{ placeAll: { placements, partial: true } }]);
  const skipped = verdict.ok ? verdict.skipped : placements.map((placement) => ({ placement, refusal: verdict }));
  const refused = new Set(skipped.map(({ placement }) => spotKey(placement)));
  return { fitting: placements.filter((placement) => !refused.has(spotKey(placement))), skipped };
}

const leftOut = (amount: number, { message }: Refusal): string => `${count(amount, 'piece')} left out. ${message}`;

interface Sifting {
  /** The commands that add what fits. Default: `placeAll`. */
  commands?(fitting: Placement[]): Command[];
  placed?(ids: PieceId[]): void;
  /** Whether any piece will do in a cell, as in a drag. Otherwise only one of the same item does. */
  fillsGaps?: boolean;
}

/** Places what fits. Cells that are filled already are passed over quietly; other refusals are shown, and told. */
export function proposeSifted(planner: Planner, { fitting, skipped }: Sifted, options: Sifting = {}): Proposal {
  const {
    commands: commandsFor = (placements) => [{ placeAll: { placements, partial: true } }],
    placed,
    fillsGaps,
  } = options;
  const isFilled = ({ placement, refusal: { reason, blockers = [] } }: Skipped): boolean =>
    reason === 'occupied' && (fillsGaps || blockers.every((id) => planner.world.get(id)?.item === placement.item));
  const failures = fitting.length > 0 ? skipped.filter((each) => !isFilled(each)) : skipped;
  const refused = failures.map(({ placement }) => placement);
  const first = failures[0]?.refusal;
  if (fitting.length === 0) return first ? refusal(first, refused) : {};
  const commands = commandsFor(fitting);
  return {
    ghosts: fitting,
    commands,
    refused,
    label: count(fitting.length, 'piece'),
    ...(first && { problem: leftOut(refused.length, first) }),
    async act() {
      const result = await planner.edit(commands);
      if (!result?.ok) return;
      placed?.(result.added);
      // A server may refuse more than the preview did.
      const all = [...failures, ...result.skipped];
      if (all[0]) planner.status.notify(leftOut(all.length, all[0].refusal), 'error');
    },
  };
}

/** Commands that may destroy pieces, with everything that would go marked. */
export function proposeLoss(
  planner: Planner,
  commands: Command[],
  targets: readonly PieceId[],
  label: string,
): Proposal {
  const verdict = planner.preview(commands);
  if (!verdict.ok) return { hover: targets, problem: verdict.message };
  const aimedAt = new Set(targets);
  const others = verdict.removed.filter((id) => !aimedAt.has(id)).length;
  return {
    hover: targets,
    warning: verdict.removed,
    label: others > 0 ? `${label}. ${count(others, 'other piece')} would fall` : label,
    act: () => planner.edit(commands),
  };
}

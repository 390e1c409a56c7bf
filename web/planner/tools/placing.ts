import type { Command, PieceId, Placement, Refusal, World } from 'basewright';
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

/** Commands that happen whole or not at all, drawn as these ghosts. */
export function proposeCommands(planner: Planner, commands: Command[], ghosts: readonly Placement[]): Proposal {
  const verdict = planner.world.preview(commands);
  return verdict.ok ? { ghosts, act: () => planner.edit(commands) } : refusal(verdict, ghosts);
}

export interface Sifted {
  fitting: Placement[];
  skipped: { placement: Placement; refusal: Refusal }[];
}

/** Which of the placements the rules would accept together. */
export function sift(world: World, placements: Placement[]): Sifted {
  const verdict = world.preview([{ placeAll: { placements, partial: true } }]);
  const skipped = verdict.ok ? verdict.skipped : placements.map((placement) => ({ placement, refusal: verdict }));
  const refused = new Set(skipped.map(({ placement }) => spotKey(placement)));
  return { fitting: placements.filter((placement) => !refused.has(spotKey(placement))), skipped };
}

/** Places what fits. Cells that are filled already are passed over quietly; other refusals are shown. */
export function proposeSifted(
  planner: Planner,
  { fitting, skipped }: Sifted,
  placed?: (ids: PieceId[]) => void,
): Proposal {
  const failures = fitting.length > 0 ? skipped.filter(({ refusal }) => refusal.reason !== 'occupied') : skipped;
  const refused = failures.map(({ placement }) => placement);
  const first = failures[0]?.refusal;
  if (fitting.length === 0) return first ? refusal(first, refused) : {};
  return {
    ghosts: fitting,
    refused,
    label: count(fitting.length, 'piece'),
    ...(first && { problem: `${refused.length} left out. ${first.message}` }),
    async act() {
      const result = await planner.edit([{ placeAll: { placements: fitting, partial: true } }]);
      if (result?.ok) placed?.(result.added);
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
  const verdict = planner.world.preview(commands);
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

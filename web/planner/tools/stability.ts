import type { Planner } from '../state/planner.js';
import { formatShare } from '../state/text.js';
import type { Proposal } from './tool.js';

/** Adds how firm the weakest of the proposal's ghosts would be, once all of them stand. */
export function withStability(planner: Planner, proposal: Proposal): Proposal {
  const { commands, label } = proposal;
  if (!commands || !planner.world.rules.stability) return proposal;
  const moved = commands.flatMap((command) => ('relocate' in command ? command.relocate.ids : []));
  const shares = planner.session.value.rehearse((world) => {
    const result = world.run(commands);
    return result.ok ? [...result.added, ...moved].flatMap((id) => world.stability(id) ?? []) : [];
  });
  if (shares.length === 0) return proposal;
  const stability = shares.reduce((a, b) => Math.min(a, b));
  const grade = `${shares.length > 1 ? 'Lowest stability' : 'Stability'} ${formatShare(stability)}`;
  return { ...proposal, stability, label: label ? `${label}. ${grade}` : grade };
}

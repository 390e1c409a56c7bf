import { signal } from '@preact/signals';
import type { Command, Piece } from 'basewright';
import { add, scale } from '../state/geometry.js';
import type { Planner } from '../state/planner.js';
import { count, formatNumber } from '../state/text.js';
import { proposeCommands, proposeLoss } from './placing.js';
import { clickOrTap, pieceTool } from './pointing.js';
import type { Proposal, Tool } from './tool.js';

/** A charge sits just off the surface, or the piece that it is on would shield everything. */
const CHARGE_STANDOFF = 0.1;

export class WearSettings {
  readonly damage = signal(100);
  readonly repair = signal(100);
  readonly blastDamage = signal(1000);
  readonly blastRadius = signal(8);
}

export function healthText({ health, maxHealth }: Piece): string {
  if (health === null) return 'unknown';
  return maxHealth === null ? formatNumber(health) : `${formatNumber(health)} / ${formatNumber(maxHealth)}`;
}

/** Without the glow of pointing at it, which would hide its cracks. */
const showingHealth = ({ healthPercent }: Piece): Proposal => ({ hover: [], health: healthPercent });

export const removeTool = (planner: Planner): Tool =>
  pieceTool(planner, clickOrTap(2, 'a piece', 'to remove it. What would fall is red.'), ({ id }, name) =>
    proposeLoss(planner, [{ remove: { id } }], [id], `Remove ${name}`),
  );

export const salvageTool = (planner: Planner): Tool =>
  pieceTool(planner, clickOrTap(2, 'a piece', 'to pick it up, as a player would.'), ({ id }, name) =>
    proposeLoss(planner, [{ salvage: { id } }], [id], `Salvage ${name}`),
  );

export const damageTool = (planner: Planner, { damage }: WearSettings): Tool =>
  pieceTool(planner, clickOrTap(2, 'a piece', 'to damage it. Its armour counts.'), (piece, name) => {
    const command = { damage: { id: piece.id, damage: { amount: damage.value } } };
    return { ...proposeLoss(planner, [command], [piece.id], `${name}, ${healthText(piece)}`), ...showingHealth(piece) };
  });

export const repairTool = (planner: Planner, { repair }: WearSettings): Tool =>
  pieceTool(planner, clickOrTap(2, 'a piece', 'to repair it.'), (piece, name) => ({
    ...proposeCommands(planner, [{ repair: { id: piece.id, repair: { amount: repair.value } } }], []),
    ...showingHealth(piece),
    label: `${name}, ${healthText(piece)}`,
  }));

export function detonateTool(planner: Planner, { blastDamage, blastRadius }: WearSettings): Tool {
  return {
    hint: clickOrTap(2, 'a spot', 'for a blast. What it would destroy is red.'),
    propose({ hit }) {
      if (!hit) return {};
      const sphere = { center: add(hit.point, scale(hit.normal, CHARGE_STANDOFF)), radius: blastRadius.value };
      const damage = blastDamage.value;
      const commands: Command[] = [{ explode: { ...sphere, structureDamage: damage, barricadeDamage: damage } }];
      const proposal = proposeLoss(planner, commands, [], '');
      return { ...proposal, sphere, label: `Destroys ${count(proposal.warning?.length ?? 0, 'piece')}` };
    },
  };
}

export function proposeTime(planner: Planner, seconds: number, span: string): Proposal {
  const commands = [{ advance: seconds }];
  const proposal = proposeLoss(planner, commands, [], '');
  const lost = count(proposal.warning?.length ?? 0, 'piece');
  async function act(): Promise<void> {
    const revision = planner.revision.peek();
    const result = await planner.edit(commands);
    if (!result?.ok) return;
    const toll =
      planner.revision.peek() === revision
        ? 'No piece has changed, so this is not an undo step.'
        : `Decay took ${count(result.removed.length, 'piece')}.`;
    planner.status.notify(`${span} has passed. ${toll}`);
  }
  return proposal.act ? { ...proposal, label: `${span}: decay would take ${lost}`, act } : proposal;
}

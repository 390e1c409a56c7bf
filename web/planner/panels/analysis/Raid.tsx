import type { Enclosure, PieceId, Vec3, World } from 'basewright';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PanelProps } from '../../state/context.js';
import { add, middle, turned } from '../../state/geometry.js';
import { cornerBounds, isSlab, standsAlone } from '../../state/roles.js';
import { formatNumber } from '../../state/text.js';
import { Button, Checkbox, Field } from '../controls/controls.js';
import { Arsenal, arsenalOf } from './Arsenal.js';
import { useAnalysis } from './analyst.js';
import { useScope } from './hooks.js';
import { Outcome, pieceName } from './parts.js';
import { RaidPlayer } from './RaidPlayer.js';

const MOST_TARGETS = 200;
const HARDER = 10;
const MOST_EFFORT = 100;

interface Target {
  label: string;
  target: PieceId | Vec3;
}

/** Storage in sealed rooms, then the rooms themselves, then the storage that leaks. */
function targetsIn(world: World, { rooms, leaks }: Enclosure): Target[] {
  const sealed = rooms.filter((room) => room.sealed).slice(0, MOST_TARGETS);
  const piece = (id: PieceId, where: string): Target => ({ label: `${pieceName(world, id)} ${where}`, target: id });
  return [
    ...sealed.flatMap(({ storage }, at) => storage.slice(0, 1).map((id) => piece(id, `in room ${at + 1}`))),
    ...sealed.map(({ center, volume }, at) => ({
      label: `Room ${at + 1}, ${formatNumber(Math.round(volume))} m³`,
      target: center,
    })),
    ...leaks.slice(0, 1).map(({ id }) => piece(id, 'in the open')),
  ];
}

/** Whoever clicks a floor means the room on it. */
function selectedTarget(world: World, selection: readonly PieceId[]): Target | undefined {
  const piece = selection.length === 1 ? world.get(selection[0]) : undefined;
  if (!piece) return undefined;
  const item = world.catalog.get(piece.item);
  const corners = cornerBounds(item);
  const floor = corners ? add(piece.position, turned(middle(corners), piece.yaw ?? 0)) : piece.position;
  return isSlab(item) && standsAlone(item)
    ? { label: 'The room on the selected floor', target: add(floor, [0, 1.25, 0]) }
    : { label: `Selected: ${pieceName(world, piece.id)}`, target: piece.id };
}

export function Raid({ planner }: PanelProps): VNode {
  const { world } = planner;
  const selection = planner.selection.value;
  const enclosure = useAnalysis(planner, 'findRooms', useScope());
  const [chosen, setChosen] = useState<string>();
  const [destroy, setDestroy] = useState(false);
  const [effort, setEffort] = useState(1);

  const selected = selectedTarget(world, selection);
  const found = enclosure.answer && !enclosure.isForOthers ? targetsIn(world, enclosure.answer) : [];
  const targets = [...(selected ? [selected] : []), ...found].filter(
    ({ target }) => typeof target !== 'number' || world.get(target),
  );
  const keys = targets.map(({ target }) => String(target));
  const index = Math.max(0, keys.indexOf(chosen ?? ''));
  const target = targets.at(index)?.target;
  const options = { ...arsenalOf(world), destroy, effort };
  const analysis = useAnalysis(planner, 'planRaid', target === undefined ? null : [target, options]);
  const plan = analysis.isForOthers ? undefined : analysis.answer;
  useEffect(() => setChosen(selected ? undefined : chosen), [selection]);
  useEffect(() => setEffort(1), [keys[index], planner.revision.value]);

  if (target === undefined) {
    return (
      <Outcome of={enclosure}>
        {enclosure.answer && !enclosure.busy && (
          <p>There is nothing to raid yet. Seal a room, or select a piece to attack.</p>
        )}
      </Outcome>
    );
  }
  return (
    <>
      <Field label="Target">
        <select value={keys[index]} onChange={({ currentTarget }) => setChosen(currentTarget.value)}>
          {targets.map(({ label }, at) => (
            <option key={label} value={keys[at]}>
              {label}
            </option>
          ))}
        </select>
      </Field>
      <Checkbox checked={destroy} disabled={typeof target !== 'number'} onChange={setDestroy}>
        Break the target open too
      </Checkbox>
      <Arsenal world={world} />
      <Outcome of={analysis}>
        {plan === null && <p>No way in was found with these weapons.</p>}
        {plan && <RaidPlayer planner={planner} plan={plan} />}
        {plan && !plan.exact && effort < MOST_EFFORT && (
          <Button onClick={() => setEffort(effort * HARDER)}>Search harder</Button>
        )}
      </Outcome>
    </>
  );
}

import { ArrowDown, ArrowUp, FlipHorizontal2, RotateCw, X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { nameOf } from '../../state/items.js';
import { standsAlone, takesPillars } from '../../state/roles.js';
import { clockText } from '../../state/text.js';
import { proposeTime } from '../../tools/wear.js';
import { Checkbox, IconButton, NumberField } from '../controls/controls.js';
import { Strip } from '../controls/Strip.js';
import { useWorkbench, type Workbench } from '../workbench.js';
import { Previewed } from './Previewed.js';
import { SelectionBar } from './SelectionBar.js';

const MOST_HEALTH = 65_535;
const SPANS = { 'An hour': 3600, 'A day': 86_400, 'A week': 604_800 };

/** The settings of the tool in use, under the toolbar. All that the keys do is here too, for touch screens. */
export function ToolOptions(): VNode | null {
  const workbench = useWorkbench();
  const options = optionsOf(workbench);
  if (options)
    return (
      <Strip label="Tool options" look="options">
        {options}
      </Strip>
    );
  return workbench.planner.selection.value.length > 0 ? <SelectionBar /> : null;
}

function optionsOf({ planner, toolbox }: Workbench): ComponentChildren {
  const { hand, wear } = toolbox;
  const turn = <IconButton icon={RotateCw} label="Turn" keys="R" onClick={() => toolbox.turnHeld()} />;
  const lift = (
    <>
      <IconButton icon={ArrowUp} label="Raise a first floor" keys="PageUp" onClick={() => hand.raise(0.25)} />
      <IconButton icon={ArrowDown} label="Sink a first floor" keys="PageDown" onClick={() => hand.raise(-0.25)} />
    </>
  );
  const item = hand.item.value;
  switch (toolbox.active.value.name) {
    case 'build':
      return (
        <>
          <strong>{item && nameOf(item)}</strong>
          {turn}
          {standsAlone(item) && lift}
          {takesPillars(item) && (
            <Checkbox checked={hand.addPillars.value} onChange={(on) => (hand.addPillars.value = on)}>
              Add pillars
            </Checkbox>
          )}
        </>
      );
    case 'stamp':
      return (
        <>
          {turn}
          <IconButton
            icon={FlipHorizontal2}
            label="Mirror"
            keys="H"
            pressed={hand.mirrored.value}
            onClick={() => (hand.mirrored.value = !hand.mirrored.value)}
          />
          {lift}
          <IconButton icon={X} label="Cancel" keys="Esc" onClick={() => toolbox.cancel()} />
        </>
      );
    case 'damage':
      return <NumberField label="Damage per hit" value={wear.damage} min={1} max={MOST_HEALTH} />;
    case 'repair':
      return <NumberField label="Health per hit" value={wear.repair} min={1} max={MOST_HEALTH} />;
    case 'detonate':
      return (
        <>
          <NumberField label="Blast damage" value={wear.blastDamage} min={1} max={MOST_HEALTH} />
          <NumberField label="Radius, m" value={wear.blastRadius} min={1} max={64} />
        </>
      );
    case 'time':
      return (
        <>
          <span role="timer">{clockText(planner.time.value)}</span>
          {Object.entries(SPANS).map(([span, seconds]) => (
            <Previewed key={span} look="quiet" propose={() => proposeTime(planner, seconds, span)}>
              {span}
            </Previewed>
          ))}
        </>
      );
    default:
      return null;
  }
}

import { useSignal } from '@preact/signals';
import {
  Bookmark,
  ChevronsUp,
  Copy,
  CopyPlus,
  FlipHorizontal2,
  Move,
  PaintBucket,
  RotateCw,
  Trash2,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { capitalize } from '../../state/text.js';
import {
  changeMaterial,
  DIRECTIONS,
  mirrorSelection,
  removeSelection,
  repeatSelection,
  turnSelection,
  upgradeSelection,
} from '../../tools/selection.js';
import { Button, NumberField, Swatch } from '../controls/controls.js';
import { askForName } from '../controls/questions.js';
import { Strip } from '../controls/Strip.js';
import { useWorkbench } from '../workbench.js';
import { materialColor } from './Palette.js';
import { Previewed } from './Previewed.js';

/** What can be done with the selection. */
export function SelectionBar(): VNode {
  const { planner, toolbox, prefabs } = useWorkbench();
  const row = useSignal<'repeat' | 'material' | null>(null);
  const times = useSignal(1);
  const toggles = (name: 'repeat' | 'material') => ({
    'aria-expanded': row.value === name,
    onClick: () => (row.value = row.value === name ? null : name),
  });
  const keep = (): boolean =>
    toolbox.withSelected(async (placements) => {
      const name = await askForName('Keep as a prefab', `Prefab ${prefabs.all.value.length + 1}`);
      if (name) await prefabs.keep(name, placements);
    });

  if (toolbox.offer.value?.needsAnswer) {
    return (
      <div class="card strip options" role="alert">
        <span>{toolbox.proposal.value.label}.</span>
        <Button look="quiet" onClick={() => toolbox.cancel()}>
          Cancel
        </Button>
        <Button look="danger" onClick={() => toolbox.removeSelected()}>
          Delete anyway
        </Button>
      </div>
    );
  }
  return (
    <>
      <Strip label="Selection">
        <Button look="stacked" icon={Move} onClick={() => toolbox.move()}>
          Move
        </Button>
        <Previewed look="stacked" icon={RotateCw} propose={() => turnSelection(planner)}>
          Turn
        </Previewed>
        <Previewed look="stacked" icon={FlipHorizontal2} propose={() => mirrorSelection(planner)}>
          Mirror
        </Previewed>
        <Button look="stacked" icon={Copy} onClick={() => toolbox.copy() && toolbox.paste()}>
          Copy
        </Button>
        <Button look="stacked" icon={CopyPlus} {...toggles('repeat')}>
          Repeat
        </Button>
        {toolbox.hand.materials.value.length > 0 && (
          <Button look="stacked" icon={PaintBucket} {...toggles('material')}>
            Material
          </Button>
        )}
        {planner.items.value.some(({ upgradesTo }) => upgradesTo?.length) && (
          <Previewed look="stacked" icon={ChevronsUp} propose={() => upgradeSelection(planner)}>
            Upgrade
          </Previewed>
        )}
        <Button look="stacked" icon={Bookmark} onClick={keep}>
          Prefab
        </Button>
        <Previewed
          look="stacked"
          icon={Trash2}
          propose={() => removeSelection(planner)}
          act={() => toolbox.removeSelected()}
        >
          Delete
        </Previewed>
      </Strip>
      {row.value === 'repeat' && (
        <Strip look="options" label="Repeat">
          <NumberField label="Copies" value={times} min={1} max={50} />
          {Object.entries(DIRECTIONS).map(([name, direction]) => (
            <Previewed key={name} look="quiet" propose={() => repeatSelection(planner, direction, times.value)}>
              {name}
            </Previewed>
          ))}
        </Strip>
      )}
      {row.value === 'material' && (
        <Strip label="Change material">
          {toolbox.hand.materials.value.map((material) => (
            <Previewed key={material} look="quiet" propose={() => changeMaterial(planner, toolbox.hand, material)}>
              <Swatch color={materialColor(material)} /> {capitalize(material)}
            </Previewed>
          ))}
        </Strip>
      )}
    </>
  );
}

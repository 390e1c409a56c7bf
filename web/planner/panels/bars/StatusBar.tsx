import type { VNode } from 'preact';
import type { ColorMode } from '../../state/planner.js';
import { capitalize, count } from '../../state/text.js';
import { Field } from '../controls/controls.js';
import { useWorkbench } from '../workbench.js';

const COLOR_MODES: ColorMode[] = ['material', 'health', 'owner', 'support', 'stability'];

export function StatusBar(): VNode {
  const { planner } = useWorkbench();
  return (
    <footer class="status-bar">
      <Hint />
      <span>{count(planner.world.size, 'piece')}</span>
      <Field label="Colour by">
        <select
          value={planner.colorMode.value}
          onChange={({ currentTarget }) => {
            planner.coloring.value = null;
            planner.colorMode.value = currentTarget.value as ColorMode;
          }}
        >
          {COLOR_MODES.map((mode) => (
            <option key={mode} value={mode}>
              {capitalize(mode)}
            </option>
          ))}
        </select>
      </Field>
    </footer>
  );
}

/** What the button under the pointer would do, or else how the tool is used. */
function Hint(): VNode {
  const { planner, toolbox } = useWorkbench();
  const { label, problem } = toolbox.offer.value ? toolbox.proposal.value : { label: undefined, problem: undefined };
  const flying = planner.camera.value === 'fly' && toolbox.active.value.name === 'select';
  const usage = flying
    ? 'Drag to look. W, A, S and D fly; Q and E go down and up; Shift hurries.'
    : toolbox.active.value.tool.hint;
  return <span class={problem ? 'hint problem' : 'hint'}>{problem ?? label ?? usage}</span>;
}

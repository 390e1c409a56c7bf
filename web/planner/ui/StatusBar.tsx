import type { VNode } from 'preact';
import { useApp } from '../app/app.js';
import type { ColorMode } from '../app/planner.js';
import { capitalize, count } from '../app/text.js';
import { Field } from './controls.js';

const COLOR_MODES: ColorMode[] = ['material', 'health', 'owner', 'support'];

export function StatusBar(): VNode {
  const { planner } = useApp();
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
  const { planner, toolbox } = useApp();
  const { label, problem } = toolbox.offer.value ? toolbox.proposal.value : { label: undefined, problem: undefined };
  const flying = planner.camera.value === 'fly' && toolbox.active.value.name === 'select';
  const usage = flying
    ? 'Drag to look. W, A, S and D fly; Q and E go down and up; Shift hurries.'
    : toolbox.active.value.tool.hint;
  return <span class={problem ? 'hint problem' : 'hint'}>{problem ?? label ?? usage}</span>;
}

import type { VNode } from 'preact';
import type { ColorMode } from '../../state/planner.js';
import { capitalize, count } from '../../state/text.js';
import { isTouching } from '../../state/touch.js';
import type { Proposal } from '../../tools/tool.js';
import { Field } from '../controls/controls.js';
import { useWorkbench } from '../workbench.js';

const COLOR_MODES: ColorMode[] = ['material', 'health', 'owner', 'support', 'stability'];
const FLYING = {
  mouse: 'Drag to look. W, A, S and D fly; Q and E go down and up; Shift hurries.',
  touch: 'Drag to look. Spread or pinch two fingers to fly.',
};

export function StatusBar(): VNode {
  const { planner } = useWorkbench();
  return (
    <footer class="status-bar">
      <Hint />
      <span class="size">{count(planner.world.size, 'piece')}</span>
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
  const offer = toolbox.offer.value;
  const { label, problem }: Proposal = offer && !offer.tapped ? toolbox.proposal.value : {};
  const flying = planner.camera.value === 'fly' && toolbox.active.value.name === 'select';
  const usage = (flying ? FLYING : toolbox.active.value.tool.hint)[isTouching.value ? 'touch' : 'mouse'];
  return <span class={problem ? 'hint problem' : 'hint'}>{problem ?? label ?? usage}</span>;
}

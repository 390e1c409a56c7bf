import { Focus, Grid2x2, Layers, type LucideIcon, Orbit, Plane, ScanEye, Shapes } from 'lucide-preact';
import type { VNode } from 'preact';
import { frameSelection } from '../../state/framing.js';
import type { CameraMode } from '../../state/planner.js';
import { IconButton } from '../controls/controls.js';
import { Strip } from '../controls/Strip.js';
import { useWorkbench } from '../workbench.js';

const CAMERAS: [CameraMode, string, LucideIcon][] = [
  ['orbit', 'Orbit', Orbit],
  ['plan', 'Plan view', Grid2x2],
  ['fly', 'Fly', Plane],
];

export function ViewControls(): VNode {
  const { planner } = useWorkbench();
  const { camera, xray, showsForms } = planner;
  return (
    <div class="scene-side">
      <Strip label="View" look="view">
        {CAMERAS.map(([mode, label, icon]) => (
          <IconButton
            key={mode}
            icon={icon}
            label={label}
            keys="C"
            pressed={camera.value === mode}
            onClick={() => (camera.value = mode)}
          />
        ))}
        <hr />
        <IconButton icon={Focus} label="Frame the selection" keys="F" onClick={() => frameSelection(planner)} />
        <IconButton
          icon={ScanEye}
          label="X-ray"
          keys="T"
          pressed={xray.value}
          onClick={() => (xray.value = !xray.value)}
        />
        {planner.hasKitItems.value && (
          <IconButton
            icon={Shapes}
            label="Solids, corners and slots"
            pressed={showsForms.value}
            onClick={() => (showsForms.value = !showsForms.value)}
          />
        )}
      </Strip>
      <StoreySlider />
    </div>
  );
}

function StoreySlider(): VNode | null {
  const { planner } = useWorkbench();
  const { ghostAbove } = planner;
  const storey = planner.storey.value;
  const storeys = Math.max(planner.site.value.storeys, (storey ?? 0) + 1);
  if (storeys < 2) return null;
  return (
    <div class="card strip storeys">
      <output>{storey ?? 'All'}</output>
      <input
        type="range"
        aria-label="Storeys shown"
        aria-valuetext={storey ? `Up to storey ${storey}` : 'All'}
        title="Storeys shown"
        min={1}
        max={storeys}
        value={storey ?? storeys}
        onInput={(event) => planner.showStoreys(event.currentTarget.valueAsNumber)}
      />
      <IconButton
        icon={Layers}
        label="Ghost the storeys above"
        pressed={ghostAbove.value}
        onClick={() => (ghostAbove.value = !ghostAbove.value)}
      />
    </div>
  );
}

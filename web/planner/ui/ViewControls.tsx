import { healthColor, SUPPORT_COLORS } from 'basewright/three';
import { Focus, Layers, type LucideIcon, Orbit, Plane, ScanEye, Square } from 'lucide-preact';
import type { VNode } from 'preact';
import { Color } from 'three';
import { useApp } from '../app/app.js';
import type { Coloring } from '../app/context.js';
import type { CameraMode, ColorMode } from '../app/planner.js';
import { IconButton, Swatch } from './controls.js';
import { frameSelection } from './shortcuts.js';

const CAMERAS: [CameraMode, string, LucideIcon][] = [
  ['orbit', 'Orbit', Orbit],
  ['plan', 'Plan view', Square],
  ['fly', 'Fly', Plane],
];

export function ViewControls(): VNode {
  const app = useApp();
  const { camera, xray } = app.planner;
  return (
    <div class="scene-side">
      <fieldset class="card strip" aria-label="View">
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
        <IconButton icon={Focus} label="Frame the selection" keys="F" onClick={() => frameSelection(app)} />
        <IconButton
          icon={ScanEye}
          label="X-ray"
          keys="T"
          pressed={xray.value}
          onClick={() => (xray.value = !xray.value)}
        />
      </fieldset>
      <StoreySlider />
    </div>
  );
}

function StoreySlider(): VNode | null {
  const { planner } = useApp();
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

const LEGENDS: Partial<Record<ColorMode, Coloring['legend']>> = {
  health: [100, 50, 1, null].map((percent) => ({
    color: healthColor(percent).getStyle(),
    label: percent === null ? 'Unknown' : `${percent}%`,
  })),
  support: [
    { color: new Color(SUPPORT_COLORS.grounded).getStyle(), label: 'Grounded' },
    { color: new Color(SUPPORT_COLORS.floating).getStyle(), label: 'Floating' },
    { color: new Color(SUPPORT_COLORS.neither).getStyle(), label: 'Not on the grid' },
  ],
};

export function Legend(): VNode | null {
  const { coloring, colorMode } = useApp().planner;
  const entries = coloring.value?.legend ?? LEGENDS[colorMode.value];
  if (!entries?.length) return null;
  return (
    <ul class="card legend" aria-label="Legend">
      {entries.map(({ color, label }) => (
        <li key={label}>
          <Swatch color={color} /> {label}
        </li>
      ))}
    </ul>
  );
}

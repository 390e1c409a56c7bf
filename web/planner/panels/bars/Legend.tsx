import { healthColor, ownerColor, SUPPORT_COLORS, stabilityColor } from 'basewright/three';
import type { VNode } from 'preact';
import { Color } from 'three';
import type { Coloring } from '../../state/context.js';
import { ownerName } from '../../state/owners.js';
import type { ColorMode, Planner } from '../../state/planner.js';
import { SITE_RADIUS } from '../../state/site.js';
import { OPENING_COLORS } from '../../tools/stage/openings.js';
import { Swatch } from '../controls/controls.js';
import { useWorkbench } from '../workbench.js';

const MOST_OWNERS = 4;

const LEGENDS: Record<ColorMode, (planner: Planner) => Coloring['legend']> = {
  material: ({ camera }) =>
    camera.value === 'plan'
      ? [
          { color: OPENING_COLORS.door, label: 'Doorway' },
          { color: OPENING_COLORS.window, label: 'Window' },
        ]
      : [],
  health: () =>
    [100, 50, 1, null].map((percent) => ({
      color: healthColor(percent).getStyle(),
      label: percent === null ? 'Unknown' : `${percent}%`,
    })),
  owner: ownersInView,
  support: () => [
    { color: new Color(SUPPORT_COLORS.grounded).getStyle(), label: 'Grounded' },
    { color: new Color(SUPPORT_COLORS.floating).getStyle(), label: 'Floating' },
    { color: new Color(SUPPORT_COLORS.neither).getStyle(), label: 'Not on the grid' },
  ],
  stability: ({ world }) =>
    world.rules.stability
      ? [
          { color: stabilityColor(1).getStyle(), label: 'Firm' },
          { color: stabilityColor(0.5).getStyle(), label: '50%' },
          { color: stabilityColor(0).getStyle(), label: 'About to fall' },
        ]
      : [{ color: stabilityColor(null).getStyle(), label: 'Stability is off. See World' }],
};

/** Those who own the most of what the camera looks at. */
function ownersInView({ world, target }: Planner): Coloring['legend'] {
  const columns = world.instances(world.within(target.value, SITE_RADIUS));
  const tallies = columns.owners.map((owner) => ({ owner, pieces: 0 }));
  for (const index of columns.owner) tallies[index].pieces++;
  return tallies
    .filter(({ pieces }) => pieces > 0)
    .sort((a, b) => b.pieces - a.pieces)
    .slice(0, MOST_OWNERS)
    .map(({ owner }) => ({ color: ownerColor(owner).getStyle(), label: ownerName(owner) }));
}

export function Legend(): VNode | null {
  const { planner } = useWorkbench();
  const entries = planner.coloring.value?.legend ?? LEGENDS[planner.colorMode.value](planner);
  if (entries.length === 0) return null;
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

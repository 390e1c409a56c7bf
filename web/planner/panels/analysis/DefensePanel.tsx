import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { PanelProps } from '../../state/context.js';
import { Section, Segmented } from '../controls/controls.js';
import { useXray } from './hooks.js';
import { Leaks } from './Leaks.js';
import { GuessNote } from './parts.js';
import { Raid } from './Raid.js';
import { WeakPoints } from './WeakPoints.js';

const VIEWS = [
  [Leaks, 'Leaks'],
  [Raid, 'Raid'],
  [WeakPoints, 'Supports'],
] as const;

const view = signal<(typeof VIEWS)[number][0]>(Leaks);

export function DefensePanel({ planner }: PanelProps): VNode {
  const View = view.value;
  useXray();
  return (
    <Section title="Defense">
      <Segmented label="Analysis" options={VIEWS} value={View} onChange={(chosen) => (view.value = chosen)} />
      <View planner={planner} />
      <GuessNote world={planner.world} />
    </Section>
  );
}

import type { ComponentType, VNode } from 'preact';
import { Segmented } from '../controls/controls.js';
import { type ServerJob, useWorkbench } from '../workbench.js';
import { Bases } from './Bases.js';
import { CleanUp } from './CleanUp.js';
import { Compare } from './Compare.js';
import { Find } from './Find.js';
import { HandOver } from './HandOver.js';
import { Inside } from './Inside.js';
import { MapSetup } from './MapSetup.js';
import { Transfer } from './Transfer.js';
import './server.css';

const JOBS: Record<ServerJob, [caption: string, View: ComponentType]> = {
  bases: ['Bases', Bases],
  inside: ['Inside', Inside],
  find: ['Find', Find],
  map: ['Terrain', MapSetup],
  cleanUp: ['Clean up', CleanUp],
  handOver: ['Hand over', HandOver],
  compare: ['Compare', Compare],
  transfer: ['Transfer', Transfer],
};
const OPTIONS = Object.entries(JOBS).map(([job, [caption]]) => [job as ServerJob, caption] as const);

/** All that a server's owner does with its save. */
export function ServerPanel(): VNode {
  const { serverJob } = useWorkbench();
  const [, View] = JOBS[serverJob.value];
  return (
    <div class="server section">
      <Segmented label="Job" options={OPTIONS} value={serverJob.value} onChange={(job) => (serverJob.value = job)} />
      <View />
    </div>
  );
}

import { effect, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { Planner } from '../state/planner.js';
import { Library } from '../state/plans/library.js';
import { Prefabs } from '../state/plans/prefabs.js';
import { remembered } from '../state/preferences.js';
import { Stage } from '../tools/stage/stage.js';
import { Thumbnails } from '../tools/stage/thumbnails.js';
import { Toolbox } from '../tools/toolbox.js';

/** Windows narrower than this start with the side panel closed. */
const ROOM_FOR_A_PANEL = 1200;
const ROOM_FOR_THE_PALETTE = 640;

export type ServerJob = 'bases' | 'inside' | 'find' | 'map' | 'cleanUp' | 'handOver' | 'compare' | 'transfer';

/** What the panels work with: the open world, the stored plans, the tools and the picture. */
export class Workbench {
  readonly planner = new Planner();
  readonly toolbox = new Toolbox(this.planner);
  readonly library: Library;
  readonly prefabs = new Prefabs(this.planner.status);
  /** Null without WebGL. Plans can then still be opened, listed and exported. */
  readonly stage = createStage(this.toolbox);
  readonly thumbnails = this.stage && new Thumbnails(this.stage);
  /** The id of the open side panel; empty for none. */
  readonly panel = remembered('panel', innerWidth >= ROOM_FOR_A_PANEL ? 'details' : '');
  /** What the panel of a server's save shows. */
  readonly serverJob = signal<ServerJob>('bases');
  readonly paletteOpen = remembered('palette', innerWidth >= ROOM_FOR_THE_PALETTE);
  readonly welcomed = remembered('welcomed', false);

  /** `askToAbandon` is called before leaving a shared world, or a plan that could not be stored. */
  constructor(askToAbandon: (workbench: Workbench) => Promise<boolean>) {
    this.library = new Library(this.planner, () => askToAbandon(this));
    effect(() => {
      document.documentElement.dataset.theme = this.planner.theme.value;
      document.title = `${this.library.name} · Basewright`;
    });
    effect(() => {
      const map = this.planner.map.value;
      if (!map) return;
      let stop: (() => void) | undefined;
      import('../tools/map/follow.js').then(({ followMap }) => {
        stop ??= followMap(this.planner, map);
      });
      return () => {
        stop ??= () => {};
        stop();
      };
    });
    // Whoever has made an edit needs no more telling how.
    effect(() => {
      if (this.planner.history.canUndo) this.welcomed.value = true;
    });
  }
}

function createStage(toolbox: Toolbox): Stage | null {
  const probe = document.createElement('canvas').getContext('webgl2');
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  return probe && new Stage(toolbox);
}

export const WorkbenchContext = createContext<Workbench | null>(null);

export function useWorkbench(): Workbench {
  const workbench = useContext(WorkbenchContext);
  if (!workbench) throw new Error('This component belongs inside the planner.');
  return workbench;
}

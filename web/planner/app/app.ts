import { effect } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { askToAbandon } from '../dialogs/questions.js';
import { Library } from '../plans/library.js';
import { Prefabs } from '../plans/prefabs.js';
import { Stage } from '../stage/stage.js';
import { Thumbnails } from '../stage/thumbnails.js';
import { Toolbox } from '../tools/toolbox.js';
import { Planner } from './planner.js';
import { remembered } from './preferences.js';

/** Windows narrower than this start with the side panel closed. */
const ROOM_FOR_A_PANEL = 1200;

/** The planner's parts, put together. */
export class App {
  readonly planner = new Planner();
  readonly toolbox = new Toolbox(this.planner);
  readonly library: Library = new Library(this.planner, () => askToAbandon(this));
  readonly prefabs = new Prefabs(this.planner.status);
  /** Null without WebGL. Plans can then still be opened, listed and exported. */
  readonly stage = createStage(this.toolbox);
  readonly thumbnails = this.stage && new Thumbnails(this.stage);
  /** The id of the open side panel; empty for none. */
  readonly panel = remembered('panel', innerWidth >= ROOM_FOR_A_PANEL ? 'details' : '');
  readonly paletteOpen = remembered('palette', true);
  readonly welcomed = remembered('welcomed', false);

  constructor() {
    effect(() => {
      document.documentElement.dataset.theme = this.planner.theme.value;
      document.title = `${this.library.name} · Basewright`;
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

export const AppContext = createContext<App | null>(null);

export function useApp(): App {
  const app = useContext(AppContext);
  if (!app) throw new Error('This component belongs inside the planner.');
  return app;
}

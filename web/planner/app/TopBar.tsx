import { useSignal } from '@preact/signals';
import {
  CircleHelp,
  Download,
  FolderOpen,
  LayoutGrid,
  Moon,
  PanelLeft,
  Plus,
  Redo2,
  Share2,
  Sun,
  Undo2,
  Upload,
} from 'lucide-preact';
import type { VNode } from 'preact';
import logo from '../icon.svg';
import { Button, IconButton } from '../panels/controls/controls.js';
import { ask } from '../panels/controls/Dialog.js';
import { useOneStop } from '../panels/controls/one-stop.js';
import { ExportDialog } from '../panels/dialogs/ExportDialog.js';
import { startPlan } from '../panels/dialogs/NewDialog.js';
import { showPlans } from '../panels/dialogs/PlansDialog.js';
import { share } from '../panels/dialogs/ShareDialog.js';
import { chooseAndOpen } from '../panels/files/opening.js';
import { savePlan } from '../panels/files/saving.js';
import { useWorkbench } from '../panels/workbench.js';
import type { Autosave } from '../state/plans/autosave.js';
import { LONGEST_NAME } from '../state/plans/library.js';
import { showHelp } from './shortcuts.js';

const SAVE_STATES = { saved: 'Saved', saving: 'Saving…', failed: 'Not saved' };

export function TopBar(): VNode {
  const workbench = useWorkbench();
  const { planner, library, paletteOpen } = workbench;
  const { Badge } = planner.session.value;
  const autosave = library.autosave.value;
  const bar = useOneStop();
  const dark = planner.theme.value === 'dark';
  return (
    <header ref={bar} class="top-bar">
      <img src={logo} alt="Basewright" width={24} height={24} />
      <IconButton
        icon={PanelLeft}
        label={paletteOpen.value ? 'Hide the palette' : 'Show the palette'}
        onClick={() => (paletteOpen.value = !paletteOpen.value)}
      />
      {autosave && <PlanName key={autosave.info.value.id} autosave={autosave} />}
      {Badge && <Badge />}
      <span class="spacer" />
      <IconButton
        icon={Undo2}
        label="Undo"
        keys="Ctrl+Z"
        disabled={!planner.history.canUndo}
        onClick={() => planner.undo()}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        keys="Ctrl+Y"
        disabled={!planner.history.canRedo}
        onClick={() => planner.redo()}
      />
      <hr />
      <Button look="quiet" icon={Plus} onClick={() => startPlan(workbench)}>
        New
      </Button>
      <Button look="quiet" icon={LayoutGrid} onClick={showPlans}>
        Plans
      </Button>
      <Button look="quiet" icon={FolderOpen} onClick={() => chooseAndOpen(workbench, 'files')}>
        Open
      </Button>
      <Button look="quiet" icon={Download} onClick={() => savePlan(workbench)}>
        Save
      </Button>
      <Button look="quiet" icon={Upload} onClick={() => ask(() => <ExportDialog />)}>
        Export
      </Button>
      <Button look="primary" icon={Share2} onClick={() => share(workbench)}>
        Share
      </Button>
      <hr />
      <IconButton
        icon={dark ? Sun : Moon}
        label={dark ? 'Light theme' : 'Dark theme'}
        onClick={() => (planner.theme.value = dark ? 'light' : 'dark')}
      />
      <IconButton icon={CircleHelp} label="Shortcuts" keys="?" onClick={showHelp} />
    </header>
  );
}

function PlanName({ autosave }: { autosave: Autosave }): VNode {
  const { name } = autosave.info.value;
  // Every key renames the plan, so nothing waits to be confirmed. An empty field stands for the name it had.
  const typing = useSignal<{ text: string; before: string } | null>(null);
  const state = autosave.state.value;
  return (
    <>
      <input
        class="plan-name"
        aria-label="Plan name"
        value={typing.value?.text ?? name}
        maxLength={LONGEST_NAME}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
        onInput={({ currentTarget: { value: text } }) => {
          typing.value = { text, before: typing.value?.before ?? name };
          autosave.rename(text.trim() || typing.value.before);
        }}
        onBlur={() => (typing.value = null)}
      />
      <span class={`save-state ${state}`}>{SAVE_STATES[state]}</span>
    </>
  );
}

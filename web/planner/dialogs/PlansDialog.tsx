import { FolderOpen, Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { type App, useApp } from '../app/app.js';
import { count } from '../app/text.js';
import { chooseAndOpen } from '../files/opening.js';
import { listPlans, type PlanInfo } from '../plans/store.js';
import { Button, IconButton } from '../ui/controls.js';
import { useAwaited } from '../ui/hooks.js';
import { ask, closeDialog, Dialog } from './Dialog.js';
import { confirm } from './questions.js';

export const showPlans = (): Promise<unknown> => ask(() => <PlansDialog />);

async function remove({ library }: App, { id, name }: PlanInfo): Promise<void> {
  if (await confirm('Delete this plan?', <p>“{name}” will be gone for good.</p>, 'Delete', 'danger'))
    await library.remove(id);
  showPlans();
}

function PlansDialog(): VNode {
  const app = useApp();
  const open = app.library.autosave.value?.info.value;
  const plans = useAwaited(() => listPlans().catch(() => []), [open]);
  const leaveFor = (action: () => unknown) => (): void => {
    closeDialog();
    action();
  };
  return (
    <Dialog
      title="Your plans"
      actions={
        <>
          <Button icon={FolderOpen} onClick={leaveFor(() => chooseAndOpen(app, 'folder'))}>
            Open a server folder
          </Button>
          <Button icon={Plus} look="primary" onClick={leaveFor(() => app.library.create())}>
            New plan
          </Button>
        </>
      }
    >
      <ul class="list">
        {plans?.map((plan) => (
          <li key={plan.id}>
            <button
              type="button"
              aria-current={plan.id === open?.id}
              onClick={leaveFor(() => plan.id === open?.id || app.library.open(plan))}
            >
              <strong>{plan.name}</strong>
              <small>
                {count(plan.pieces, 'piece')} ·{' '}
                {new Date(plan.savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
              </small>
            </button>
            <IconButton icon={Trash2} label={`Delete ${plan.name}`} onClick={() => remove(app, plan)} />
          </li>
        ))}
      </ul>
      <p class="muted">Plans are kept in this browser as you work. Save one as a file to keep it anywhere else.</p>
    </Dialog>
  );
}

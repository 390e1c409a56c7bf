import { Copy, FolderOpen, Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { listPlans, type PlanInfo } from '../../state/plans/store.js';
import { hasSharedWorld, joinLink, lastToken } from '../../state/server.js';
import { count } from '../../state/text.js';
import { Button, IconButton } from '../controls/controls.js';
import { ask, closeDialog, Dialog } from '../controls/Dialog.js';
import { useAwaited } from '../controls/hooks.js';
import { confirm } from '../controls/questions.js';
import { chooseAndOpen } from '../files/opening.js';
import { useWorkbench, type Workbench } from '../workbench.js';
import { startPlan } from './NewDialog.js';

export const showPlans = (): Promise<unknown> => ask(() => <PlansDialog />);

async function remove({ library }: Workbench, { id, name }: PlanInfo): Promise<void> {
  if (await confirm('Delete this plan?', <p>“{name}” will be gone for good.</p>, 'Delete', 'danger'))
    await library.remove(id);
  showPlans();
}

async function duplicate({ planner, library }: Workbench, plan: PlanInfo): Promise<void> {
  await planner.status.work(`Copying ${plan.name}`, () => library.duplicate(plan));
  showPlans();
}

function PlansDialog(): VNode {
  const workbench = useWorkbench();
  const open = workbench.library.autosave.value?.info.value;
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
          <Button icon={FolderOpen} onClick={leaveFor(() => chooseAndOpen(workbench, 'folder'))}>
            Open a server folder
          </Button>
          <Button icon={Plus} look="primary" onClick={leaveFor(() => startPlan(workbench))}>
            New plan
          </Button>
        </>
      }
    >
      <ul class="list">
        {open && hasSharedWorld() && (
          <li>
            <button type="button" onClick={leaveFor(() => location.assign(joinLink(lastToken.peek())))}>
              <strong>Shared world</strong>
              <small>Build with the others on this server</small>
            </button>
          </li>
        )}
        {plans?.map((plan) => (
          <li key={plan.id}>
            <button
              type="button"
              aria-current={plan.id === open?.id}
              onClick={leaveFor(() => plan.id === open?.id || workbench.library.open(plan))}
            >
              <strong>{plan.name}</strong>
              <small>
                {count(plan.pieces, 'piece')} ·{' '}
                {new Date(plan.savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
              </small>
            </button>
            <IconButton icon={Copy} label={`Duplicate ${plan.name}`} onClick={() => duplicate(workbench, plan)} />
            <IconButton icon={Trash2} label={`Delete ${plan.name}`} onClick={() => remove(workbench, plan)} />
          </li>
        ))}
      </ul>
      <p class="muted">Plans are kept in this browser as you work. Save one as a file to keep it anywhere else.</p>
    </Dialog>
  );
}

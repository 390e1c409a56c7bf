import type { Base } from 'basewright';
import type { PlannerContext } from '../../state/context.js';
import { groupId } from '../../state/level.js';
import { faultOfId } from '../../state/owners.js';
import { count } from '../../state/text.js';
import { Button, Field } from '../controls/controls.js';
import { ask, Dialog } from '../controls/Dialog.js';
import { confirm } from '../controls/questions.js';

export async function removeBases(planner: PlannerContext, bases: readonly Base[]): Promise<void> {
  const ids = bases.flatMap(({ pieces }) => pieces);
  const owners = new Set(bases.flatMap((base) => base.owners.map(({ owner }) => JSON.stringify(owner))));
  const warning = (
    <p>
      This removes {count(ids.length, 'piece')} of {count(owners.size, 'owner')}. Undo brings them back.
    </p>
  );
  if (await confirm(`Remove ${count(bases.length, 'base')}?`, warning, 'Remove', 'danger')) {
    await planner.edit([{ removeAll: { ids } }]);
  }
}

export async function changeOwner(planner: PlannerContext, bases: readonly Base[]): Promise<void> {
  const form = await ask<FormData>((answer) => (
    <Dialog
      title={`Give ${count(bases.length, 'base')} away`}
      actions={
        <Button look="primary" type="submit" form="owner-form">
          Change owner
        </Button>
      }
    >
      <form
        id="owner-form"
        class="section"
        onSubmit={(event) => {
          event.preventDefault();
          answer(new FormData(event.currentTarget));
        }}
      >
        <Field label="Player">
          <input name="player" placeholder="Steam id, or empty for nobody" autocomplete="off" />
        </Field>
        <Field label="Group">
          <input name="group" placeholder="Group id, or empty for none" autocomplete="off" />
        </Field>
      </form>
    </Dialog>
  ));
  if (!form) return;
  const [player, typedGroup] = ['player', 'group'].map((name) => String(form.get(name)).trim() || null);
  const group = typedGroup && groupId(planner.level.peek(), typedGroup);
  const fault = faultOfId(planner, player ?? '') ?? faultOfId(planner, group ?? '');
  if (fault) return void planner.status.notify(fault, 'error');
  const owner = player === null ? null : { type: 'player' as const, id: player };
  await planner.edit(bases.flatMap(({ pieces }) => pieces.map((id) => ({ setOwner: { id, owner, group } }))));
}

import type { NamedFile } from 'basewright';
import { type OpenedKit, openKit } from '../../state/kit.js';
import { LocalSession } from '../../state/session.js';
import { messageOf } from '../../state/text.js';
import { Button } from '../controls/controls.js';
import { ask, Dialog } from '../controls/Dialog.js';
import type { Workbench } from '../workbench.js';
import { gatherKit } from './kit-files.js';
import type { GivenFile } from './picking.js';
import { askWhich } from './questions.js';

/** Opens one of the kit files, with its models from among the given files. Undefined if the user picks none. */
export async function chooseKit(kits: NamedFile[], given: GivenFile[]): Promise<OpenedKit | undefined> {
  const paths = kits.map(({ path }) => path);
  const chosen = kits.length > 1 ? await askWhich('kit', paths) : paths[0];
  const file = kits.find(({ path }) => path === chosen);
  if (!file) return undefined;
  try {
    return await openKit(await gatherKit(file, given));
  } catch (error) {
    throw new Error(`This kit cannot be opened. ${messageOf(error)}`);
  }
}

/** Starts a plan with the kit. A plan that has its pieces already may take it instead, for new shapes or for models. */
export async function startWithKit({ planner, library, welcomed }: Workbench, kit: OpenedKit): Promise<void> {
  const isOwn = planner.session.peek() instanceof LocalSession && planner.hasKitItems.peek();
  const used = isOwn ? planner.world.instances(planner.world.ids()).models : [];
  const isRelated = used.length > 0 && used.filter(({ item }) => kit.catalog.get(item)).length > used.length / 2;
  const where = isRelated ? await askWhere(library.name, kit.name) : 'new';
  if (where === 'here') library.changeKit(kit);
  else if (where === 'new' && (await library.create(kit))) welcomed.value = true;
}

export function sayIfModelsAreMissing({ planner }: Workbench): void {
  if (planner.kit.peek() || !planner.items.peek().some(({ model }) => model)) return;
  planner.status.notify('This plan came without its models. Drop the kit’s folder here to see them.');
}

function askWhere(plan: string, kit: string): Promise<'here' | 'new' | undefined> {
  return ask<'here' | 'new'>((answer) => (
    <Dialog
      title="Use the kit in this plan?"
      actions={
        <>
          <Button onClick={() => answer('new')}>Start a new plan</Button>
          <Button look="primary" autofocus onClick={() => answer('here')}>
            Use it here
          </Button>
        </>
      }
    >
      <p>
        “{plan}” has pieces of {kit}. They can take their shapes and models from these files, and stay where they are.
        That is not an undo step.
      </p>
    </Dialog>
  ));
}

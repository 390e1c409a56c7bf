import { Blocks, FolderOpen, House } from 'lucide-preact';
import { openTimber } from '../../state/kit.js';
import { Choices } from '../controls/Choices.js';
import { ask, Dialog } from '../controls/Dialog.js';
import { chooseAndOpen } from '../files/opening.js';
import type { Workbench } from '../workbench.js';

export function startPlan(workbench: Workbench): Promise<unknown> {
  const { planner, library } = workbench;
  const startTimber = () => planner.status.work('Loading the kit', async () => library.create(await openTimber()));
  return ask(() => (
    <Dialog title="What will you build with?">
      <Choices
        choices={[
          [Blocks, 'Stock pieces', 'Unturned’s floors, walls and furniture', () => library.create()],
          [House, 'Timber', 'Wood and stone, with beams and pitched roofs', startTimber],
          [
            FolderOpen,
            'Your own kit',
            'A folder with a kit file and its models',
            () => chooseAndOpen(workbench, 'folder'),
          ],
        ]}
      />
    </Dialog>
  ));
}

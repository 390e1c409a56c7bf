import { Copy, Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { hasModels } from '../../state/kit.js';
import { toFragment } from '../../state/plans/link.js';
import { count } from '../../state/text.js';
import { Button } from '../controls/controls.js';
import { ask, Dialog } from '../controls/Dialog.js';
import { savePlan } from '../files/saving.js';
import { useWorkbench, type Workbench } from '../workbench.js';

/** A chat message holds this many characters in Discord. */
const CHAT_LIMIT = 2000;

const isOnThisComputer = (): boolean => ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

export async function share(workbench: Workbench): Promise<void> {
  const { planner, library } = workbench;
  const fragment = await planner.status.work('Making the link', () =>
    toFragment({ name: library.name, blob: planner.world.save() }),
  );
  if (fragment === undefined) return;
  if (fragment) ask(() => <LinkDialog link={location.origin + location.pathname + fragment} />);
  else ask(() => <TooLargeDialog workbench={workbench} />);
}

function LinkDialog({ link }: { link: string }): VNode {
  const { planner } = useWorkbench();
  const field = useRef<HTMLInputElement>(null);
  const [caption, setCaption] = useState('Copy link');
  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCaption('Copied');
    } catch {
      setCaption('Press Ctrl+C to copy');
    }
  }
  return (
    <Dialog
      title="Share this plan"
      actions={
        <Button icon={Copy} look="primary" autofocus onClick={copy}>
          {caption}
        </Button>
      }
    >
      <p>The whole plan is inside the link, and nothing is uploaded. Whoever opens it gets a copy of their own.</p>
      <input
        ref={field}
        aria-label="Link"
        readOnly
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {hasModels(planner.kit.value) && (
        <p class="callout">
          The link leaves out the kit’s models, so its pieces show as plain shapes. To send the models too, press Save
          and send that file.
        </p>
      )}
      {isOnThisComputer() && (
        <p class="muted">
          This planner runs on your own computer, so the link opens only for people who run it too. For anyone else, put
          the built planner on a web host.
        </p>
      )}
      {link.length > CHAT_LIMIT && (
        <p class="muted">
          It is {count(link.length, 'character')} long. If your chat cuts it short, send the saved file instead.
        </p>
      )}
    </Dialog>
  );
}

function TooLargeDialog({ workbench }: { workbench: Workbench }): VNode {
  return (
    <Dialog
      title="Too large for a link"
      actions={
        <Button icon={Download} look="primary" autofocus onClick={() => savePlan(workbench)}>
          Save as a file
        </Button>
      }
    >
      <p>This plan does not fit in a link. Send it as a file instead: dropping the file on the planner opens it.</p>
    </Dialog>
  );
}

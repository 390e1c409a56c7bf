import { Copy, Download } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { hasModels } from '../../state/kit.js';
import { blobToSend } from '../../state/plans/blob.js';
import { toFragment } from '../../state/plans/link.js';
import { count } from '../../state/text.js';
import { Button } from '../controls/controls.js';
import { ask, Dialog } from '../controls/Dialog.js';
import { mayCopy, savePlan } from '../files/saving.js';
import { useWorkbench, type Workbench } from '../workbench.js';

/** A chat message holds this many characters in Discord. */
const CHAT_LIMIT = 2000;

const isOnThisComputer = (): boolean => ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

export async function share(workbench: Workbench): Promise<void> {
  const { sharing } = workbench.planner.session.peek();
  if (sharing) ask(() => <InviteDialog link={sharing.link} />);
  else await shareCopy(workbench);
}

async function shareCopy(workbench: Workbench): Promise<void> {
  const { planner, library } = workbench;
  if (!(await mayCopy(workbench))) return;
  const fragment = await planner.status.work('Making the link', () =>
    toFragment({ name: library.nameOfCopy, blob: blobToSend(planner) }),
  );
  if (fragment === undefined) return;
  if (fragment) ask(() => <CopyDialog link={location.origin + location.pathname + fragment} />);
  else ask(() => <TooLargeDialog workbench={workbench} />);
}

interface LinkDialogProps {
  title: string;
  about: string;
  link: string;
  otherAction?: VNode;
  children: ComponentChildren;
}

function LinkDialog({ title, about, link, otherAction, children }: LinkDialogProps): VNode {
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
      title={title}
      actions={
        <>
          {otherAction}
          <Button icon={Copy} look="primary" autofocus onClick={copy}>
            {caption}
          </Button>
        </>
      }
    >
      <p>{about}</p>
      <input
        ref={field}
        aria-label="Link"
        readOnly
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {children}
    </Dialog>
  );
}

function InviteDialog({ link }: { link: string }): VNode {
  const workbench = useWorkbench();
  return (
    <LinkDialog
      title="Invite somebody"
      about="Whoever opens this link joins the shared world, and builds in it with you."
      link={link}
      otherAction={<Button onClick={() => shareCopy(workbench)}>Share a copy instead</Button>}
    >
      {isOnThisComputer() && (
        <p class="muted">
          This address works only on your own computer. For friends, start the server with --host 0.0.0.0, and send the
          link that it prints.
        </p>
      )}
    </LinkDialog>
  );
}

function CopyDialog({ link }: { link: string }): VNode {
  const { planner } = useWorkbench();
  return (
    <LinkDialog
      title="Share this plan"
      about="The whole plan is inside the link, and nothing is uploaded. Whoever opens it gets a copy of their own."
      link={link}
    >
      {hasModels(planner.kit.value) && (
        <p class="callout">
          The link leaves out the kit’s models, so its pieces show as plain shapes. To send the models too, press Save
          and send that file.
        </p>
      )}
      {planner.level.value && (
        <p class="callout">
          The link holds the players’ ids, signs and storage. It leaves out the map, group names and vehicles’ places.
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
    </LinkDialog>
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

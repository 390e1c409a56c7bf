import type { ComponentChildren, VNode } from 'preact';
import { Button, Field } from '../../panels/controls/controls.js';
import { ask, closeDialog, Dialog } from '../../panels/controls/Dialog.js';
import { joinLink } from '../../state/server.js';
import type { SharedSession } from './session.js';

export const LONGEST_NAME = 32;

export async function askWhoIsJoining(session: SharedSession): Promise<void> {
  const name = await ask<string>((answer) => (
    <Question title="Who is building?" label="Your name" yes="Join in" maxLength={LONGEST_NAME} answer={answer}>
      The others see your name in the top bar, and on what you build.
    </Question>
  ));
  if (name) session.rename(name);
}

/** For whoever the server has turned away. It takes a whole join link, or only its token. */
export async function askForLink(session: SharedSession): Promise<void> {
  const text = await ask<string>((answer) => (
    <Question title="Join the shared world" label="Join link" yes="Join" answer={answer}>
      {session.denial.value}
    </Question>
  ));
  if (!text) return;
  const link = joinLink(new URLSearchParams(text.split('#')[1]).get('join') ?? text);
  if (link === location.href) location.reload();
  else location.assign(link);
}

interface QuestionProps {
  title: string;
  label: string;
  yes: string;
  maxLength?: number;
  children: ComponentChildren;
  answer(text: string): void;
}

function Question({ title, label, yes, maxLength, children, answer }: QuestionProps): VNode {
  return (
    <Dialog
      title={title}
      actions={
        <>
          <Button onClick={closeDialog}>Not now</Button>
          <Button look="primary" type="submit" form="question">
            {yes}
          </Button>
        </>
      }
    >
      <p>{children}</p>
      <form
        id="question"
        onSubmit={(event) => {
          event.preventDefault();
          answer(String(new FormData(event.currentTarget).get('answer')).trim());
        }}
      >
        <Field label={label}>
          <input name="answer" maxLength={maxLength} autocomplete="off" required />
        </Field>
      </form>
    </Dialog>
  );
}

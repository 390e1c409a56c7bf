import type { ComponentChildren } from 'preact';
import { LONGEST_NAME } from '../../state/plans/library.js';
import { Button, Field } from './controls.js';
import { ask, closeDialog, Dialog } from './Dialog.js';

/** True if the user presses the button labelled `yes`. */
export async function confirm(
  title: string,
  body: ComponentChildren,
  yes: string,
  look: 'primary' | 'danger' = 'primary',
): Promise<boolean> {
  const answer = await ask<true>((agree) => (
    <Dialog
      title={title}
      actions={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button look={look} autofocus={look === 'primary'} onClick={() => agree(true)}>
            {yes}
          </Button>
        </>
      }
    >
      {body}
    </Dialog>
  ));
  return answer ?? false;
}

export function askForName(title: string, suggestion: string): Promise<string | undefined> {
  return ask<string>((answer) => (
    <Dialog
      title={title}
      actions={
        <Button look="primary" type="submit" form="name-form">
          Keep
        </Button>
      }
    >
      <form
        id="name-form"
        onSubmit={(event) => {
          event.preventDefault();
          answer(String(new FormData(event.currentTarget).get('name')).trim() || suggestion);
        }}
      >
        <Field label="Name">
          <input name="name" placeholder={suggestion} maxLength={LONGEST_NAME} autocomplete="off" />
        </Field>
      </form>
    </Dialog>
  ));
}

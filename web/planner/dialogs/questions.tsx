import type { ComponentChildren } from 'preact';
import type { App } from '../app/app.js';
import { savePlan } from '../files/saving.js';
import { LONGEST_NAME } from '../plans/library.js';
import { Button, Field } from '../ui/controls.js';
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

export function askToAbandon(app: App): Promise<boolean> {
  return confirm(
    'This plan is not saved',
    <>
      <p>
        The latest changes to “{app.library.name}” could not be stored in this browser. They are lost if you leave it.
      </p>
      <Button onClick={() => savePlan(app)}>Save it as a file</Button>
    </>,
    'Leave it',
    'danger',
  );
}

export function askToRecover(fault: string): Promise<boolean> {
  return confirm(
    'This save is damaged',
    <>
      <p class="callout">{fault}</p>
      <p>
        Recovery keeps every whole record that it can find, and fills the gap from the game’s backup if you gave that
        too. Your files are not changed.
      </p>
    </>,
    'Recover',
  );
}

export function askWhichWorld(names: string[]): Promise<string | undefined> {
  return ask<string>((answer) => (
    <Dialog title="Which world?">
      <ul class="list">
        {names.map((name) => (
          <li key={name}>
            <button type="button" onClick={() => answer(name)}>
              {name}
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  ));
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

import { Button } from '../controls/controls.js';
import { ask, Dialog } from '../controls/Dialog.js';
import { confirm } from '../controls/questions.js';
import type { Workbench } from '../workbench.js';
import { savePlan } from './saving.js';

export function askToAbandon(workbench: Workbench): Promise<boolean> {
  if (workbench.planner.session.peek().sharing) {
    const body = <p>You will be in a plan of your own, which the others don’t see. Plans has the way back.</p>;
    return confirm('Leave the shared world?', body, 'Leave');
  }
  return confirm(
    'This plan is not saved',
    <>
      <p>
        The latest changes to “{workbench.library.name}” could not be stored in this browser. They are lost if you leave
        it.
      </p>
      <Button onClick={() => savePlan(workbench)}>Save it as a file</Button>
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

/** Undefined if the user wants neither. */
export function askToUseBackup(names: string[]): Promise<boolean | undefined> {
  return ask<boolean>((answer) => (
    <Dialog
      title="Use the game’s backup?"
      actions={
        <>
          <Button onClick={() => answer(false)}>Open without it</Button>
          <Button look="primary" autofocus onClick={() => answer(true)}>
            Use the backup
          </Button>
        </>
      }
    >
      <p>
        This save lacks {names.join(' and ')}, but the game’s backup from the save before is here. Your files are not
        changed.
      </p>
    </Dialog>
  ));
}

export function askWhich(what: 'world' | 'kit' | 'map', names: string[]): Promise<string | undefined> {
  return ask<string>((answer) => (
    <Dialog title={`Which ${what}?`}>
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

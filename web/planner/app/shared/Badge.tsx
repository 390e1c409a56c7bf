import type { VNode } from 'preact';
import { Button, Field } from '../../panels/controls/controls.js';
import { ask, closeDialog, Dialog } from '../../panels/controls/Dialog.js';
import type { Companion } from './people.js';
import { askForLink, LONGEST_NAME } from './questions.js';
import type { Connectedness, SharedSession } from './session.js';

const MOST_AVATARS = 5;
const STATES: Record<Connectedness | 'stalled', string> = {
  connecting: 'Connecting…',
  connected: 'Shared world',
  stalled: 'The server is not answering…',
  reconnecting: 'Connection lost. Reconnecting…',
  denied: 'Cannot join',
};

/** The state of the connection, and who is there. It opens the list of people. */
export function Badge({ session }: { session: SharedSession }): VNode {
  const state = session.isStalled.value ? 'stalled' : session.state.value;
  const open = () => (state === 'denied' ? askForLink(session) : ask(() => <PeopleDialog session={session} />));
  const people = session.people.all.value;
  return (
    <button type="button" class={`shared-badge ${state}`} onClick={open}>
      <span role="status">{STATES[state]}</span>
      <span class="avatars">
        {people.slice(0, MOST_AVATARS).map((person) => (
          <Avatar key={person.seat} person={person} />
        ))}
      </span>
      {people.length > MOST_AVATARS && `+${people.length - MOST_AVATARS}`}
    </button>
  );
}

function PeopleDialog({ session }: { session: SharedSession }): VNode {
  const me = session.people.me.value;
  return (
    <Dialog title="Building together" actions={<Button onClick={closeDialog}>Done</Button>}>
      <Field label="Your name">
        <input
          defaultValue={session.name.peek()}
          placeholder={me?.name}
          maxLength={LONGEST_NAME}
          autocomplete="nickname"
          onInput={({ currentTarget }) => session.rename(currentTarget.value)}
        />
      </Field>
      <Field label="Join link">
        <input readOnly value={session.sharing.link} onFocus={({ currentTarget }) => currentTarget.select()} />
      </Field>
      <ul class="people" aria-label="People here">
        {session.people.all.value.map((person) => (
          <li key={person.seat}>
            <Avatar person={person} />
            <bdi>{person.name}</bdi>
            {person === me && <small>you</small>}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function Avatar({ person: { name, color } }: { person: Companion }): VNode {
  const words = name.split(/\s+/);
  const initials = (words.length > 1 ? words.map((word) => [...word][0]) : [...name]).slice(0, 2).join('');
  return (
    <span class="avatar" role="img" aria-label={name} title={name} style={{ background: color }}>
      {initials}
    </span>
  );
}

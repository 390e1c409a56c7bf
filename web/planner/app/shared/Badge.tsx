import type { VNode } from 'preact';
import { Button, Field } from '../../panels/controls/controls.js';
import { ask, closeDialog, Dialog } from '../../panels/controls/Dialog.js';
import type { Companion } from './people.js';
import type { Connectedness, SharedSession } from './session.js';

const MOST_AVATARS = 5;
const LONGEST_NAME = 32;
const STATES: Record<Connectedness, string> = {
  connecting: 'Connecting…',
  connected: 'Shared world',
  reconnecting: 'Connection lost. Reconnecting…',
  denied: 'Cannot join',
};

/** The state of the connection, and who is there. It opens the list of people. */
export function Badge({ session }: { session: SharedSession }): VNode {
  const state = session.state.value;
  const people = everybody(session);
  return (
    <button type="button" class={`shared-badge ${state}`} onClick={() => ask(() => <PeopleDialog session={session} />)}>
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
      {session.denial.value && <p class="callout">{session.denial.value}</p>}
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
        <input readOnly value={location.href} onFocus={({ currentTarget }) => currentTarget.select()} />
      </Field>
      <ul class="people" aria-label="People here">
        {everybody(session).map((person) => (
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

function everybody({ people }: SharedSession): Companion[] {
  return [...(people.me.value ? [people.me.value] : []), ...people.others.value];
}

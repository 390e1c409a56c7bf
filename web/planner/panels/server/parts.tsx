import type { Copied, Stash, Thing } from 'basewright';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { groupName, type Level } from '../../state/level.js';
import { count, formatNumber } from '../../state/text.js';
import { Button, Field } from '../controls/controls.js';
import { storedName } from '../side/Contents.js';

const PAGE = 20;
const STASHES_NAMED = 4;

interface ListProps<T> {
  label: string;
  of: readonly T[];
  children(entry: T, index: number): VNode;
}

/** A list that may have thousands of entries, under its heading. */
export function LongList<T>({ label, of, children }: ListProps<T>): VNode | null {
  const [shown, setShown] = useState(PAGE);
  if (of.length === 0) return null;
  return (
    <>
      <h3>{label}</h3>
      <ul class="list" aria-label={label}>
        {of.slice(0, shown).map(children)}
      </ul>
      {of.length > shown && (
        <Button onClick={() => setShown(shown + PAGE * 4)}>Show more of {formatNumber(of.length)}</Button>
      )}
    </>
  );
}

interface EntryProps {
  title: string;
  note: string;
  isOpen: boolean;
  onClick(): void;
  /** Shown under it while it is open. */
  children?: ComponentChildren;
}

export function Entry({ title, note, isOpen, onClick, children }: EntryProps): VNode {
  return (
    <li>
      <button type="button" aria-current={isOpen} onClick={onClick}>
        <strong dir="auto">{title}</strong>
        <small>{note}</small>
      </button>
      {isOpen && children && <div class="opened section">{children}</div>}
    </li>
  );
}

interface InputProps {
  label: string;
  value: string;
  placeholder?: string;
  type?: 'text' | 'number';
  /** The id of a `datalist`. */
  list?: string;
  onInput(text: string): void;
}

/** A field that may be left empty. */
export function Input({ label, onInput, type = 'text', ...rest }: InputProps): VNode {
  const kind = type === 'number' ? ({ type, step: 'any' } as const) : {};
  return (
    <Field label={label}>
      <input {...kind} {...rest} autocomplete="off" onInput={({ currentTarget }) => onInput(currentTarget.value)} />
    </Field>
  );
}

/** Leaves out what is absent, and puts dots between the rest. */
export const dotted = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' · ');

export const whose = (level: Level | null, { owner, group }: Pick<Thing, 'owner' | 'group'>): string =>
  dotted(owner ?? 'Nobody', group && (groupName(level, group) ?? `group ${group}`));

export const placeText = (position: Thing['position']): string =>
  position ? `at ${Math.round(position[0]) + 0}, ${Math.round(position[2]) + 0}` : 'place unknown';

export function stashText(stashes: readonly Stash[]): string {
  const named = stashes.slice(0, STASHES_NAMED).map((stash) => `${formatNumber(stash.count)} × ${storedName(stash)}`);
  return [...named, ...(stashes.length > STASHES_NAMED ? ['…'] : [])].join(', ');
}

export const copiedText = ({ added, overwritten, collisions }: Copied): string =>
  [
    `Added ${count(added.length, 'piece')}.`,
    overwritten.length > 0 && `Gave ${count(overwritten.length, 'piece')} the old health and contents.`,
    collisions.length > 0 && `${formatNumber(collisions.length)} of the new ones collide with others.`,
  ]
    .filter(Boolean)
    .join(' ');

/** Things and what they hold, in a table. */
import type { Contents, Stash, StoredItem, Thing } from 'basewright';
import { count, formatDay, formatNumber, isDate } from '../terminal.js';
import { place } from './analysis.js';

const ITEMS_SHOWN = 4;

export const THING_HEADINGS = ['Thing', 'At', 'Owner'];

export function thingCells({ id, vehicle, name, position, owner }: Thing): string[] {
  const where = [position && place(position), id === null && `on vehicle ${vehicle}`].filter(Boolean).join(' ');
  return [id === null ? name : `#${id} ${name}`, where, owner ?? 'nobody'];
}

export const itemName = ({ id, name }: Stash | StoredItem): string => (name === null ? `item ${id}` : name);

/** The first few, and how many more there are. */
export function stashText(stashes: readonly Stash[]): string {
  const shown = stashes.slice(0, ITEMS_SHOWN).map((stash) => `${formatNumber(stash.count)} × ${itemName(stash)}`);
  const rest = stashes.slice(ITEMS_SHOWN).reduce((sum, stash) => sum + stash.count, 0);
  return [...shown, ...(rest > 0 ? [`${formatNumber(rest)} more`] : [])].join(', ');
}

function stashesOf(items: readonly StoredItem[]): Stash[] {
  const stashes = new Map<number, Stash>();
  for (const { id, name } of items) stashes.set(id, { id, name, count: (stashes.get(id)?.count ?? 0) + 1 });
  return [...stashes.values()].sort((a, b) => b.count - a.count);
}

/** In quotes, with its line breaks spelt out. */
export const quoted = (text: string): string => JSON.stringify(text);

export function contentsText(contents: Contents | null): string {
  switch (contents?.type) {
    case undefined:
      return '';
    case 'storage':
    case 'mannequin':
      return stashText(stashesOf(contents.items)) || 'empty';
    case 'sign':
      return contents.text ? quoted(contents.text) : 'blank';
    case 'bed':
      return contents.claimant ? `claimed by ${contents.claimant}` : 'free';
    case 'door':
      return contents.open ? 'open' : 'shut';
    case 'generator':
      return `${contents.on ? 'on' : 'off'}, ${formatNumber(contents.fuel)} fuel`;
    case 'switch':
      return contents.on ? 'on' : 'off';
    case 'tank':
      return formatNumber(contents.amount);
    case 'barrel':
      return contents.full ? 'full' : 'empty';
    case 'farm':
      if (contents.planted === 1) return 'fertilised';
      return isDate(contents.planted) ? `planted on ${formatDay(contents.planted)}` : 'planted';
    case 'library':
      return `${formatNumber(contents.experience)} experience`;
    case 'stereo':
      return `${contents.song ? `song ${contents.song}` : 'no song'}, volume ${contents.volume}`;
    case 'unparsed':
    case 'unknown':
      return count(contents.bytes, 'byte');
  }
}

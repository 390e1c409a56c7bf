import { type Contents, lookInside, type Piece, type StoredItem } from 'basewright';
import type { VNode } from 'preact';
import { clockText, count, formatNumber } from '../../state/text.js';
import { Facts } from '../controls/controls.js';
import { useWorkbench } from '../workbench.js';

/** A save has only an item's number. Its name takes the item's files. */
export const storedName = ({ id, name }: Pick<StoredItem, 'id' | 'name'>): string => name ?? `Item ${id}`;

/** What a piece of a server's save holds, if anything. */
export function PieceContents({ piece }: { piece: Piece }): VNode | null {
  const { world } = useWorkbench().planner;
  const contents = world.get(piece.id) && lookInside(world, { ids: [piece.id] }).at(0)?.contents;
  return contents ? <ContentsView contents={contents} /> : null;
}

export function ContentsView({ contents }: { contents: Contents }): VNode {
  return (
    <section class="contents" aria-label="Contents">
      {contents.type === 'sign' && contents.text ? (
        <blockquote dir="auto">{contents.text}</blockquote>
      ) : (
        <Facts rows={rowsOf(contents)} />
      )}
    </section>
  );
}

function rowsOf(contents: Contents): [string, string][] {
  switch (contents.type) {
    case 'storage':
    case 'mannequin':
      return [
        ['Holds', contents.items[0] ? count(contents.items.length, 'item') : 'Nothing'],
        ...tally(contents.items),
      ];
    case 'sign':
      return [['Text', 'None']];
    case 'bed':
      return [['Claimed by', contents.claimant ?? 'Nobody']];
    case 'door':
      return [['State', contents.open ? 'Open' : 'Shut']];
    case 'generator':
      return [
        ['State', contents.on ? 'On' : 'Off'],
        ['Fuel', formatNumber(contents.fuel)],
      ];
    case 'switch':
      return [['State', contents.on ? 'On' : 'Off']];
    case 'tank':
      return [['Fuel or water', formatNumber(contents.amount)]];
    case 'barrel':
      return [['Water', contents.full ? 'Full' : 'Empty']];
    case 'farm':
      return [['Planted', ['Never ripens', 'Fertilised'][contents.planted] ?? clockText(contents.planted)]];
    case 'library':
      return [['Experience', formatNumber(contents.experience)]];
    case 'stereo':
      return [
        ['Song', contents.song ?? 'None'],
        ['Volume', `${contents.volume}%`],
      ];
    case 'unparsed':
      return [['State', `Doesn’t parse. Its ${count(contents.bytes, 'byte')} stay as they are`]];
    case 'unknown':
      return [['State', `${count(contents.bytes, 'byte')}, unreadable without the item’s files`]];
  }
}

/** A row for each kind of item, with the rounds in magazines and boxes. */
function tally(items: readonly StoredItem[]): [string, string][] {
  return [...new Map(items.map((item) => [item.id, item])).values()].map((kind) => {
    const same = items.filter(({ id }) => id === kind.id);
    const amount = same.reduce((sum, item) => sum + item.amount, 0);
    return [storedName(kind), `× ${same.length}${amount > same.length ? `, with ${formatNumber(amount)} in all` : ''}`];
  });
}

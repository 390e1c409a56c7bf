import type { Base } from 'basewright';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ownerName } from '../../state/owners.js';
import { formatNumber } from '../../state/text.js';
import { Button } from '../controls/controls.js';

const PAGE = 50;
const DAY = 86_400;

export const idleDays = ({ activeAt }: Base, now: number): number => Math.max(0, now - activeAt) / DAY;

const supplies = ({ cost }: Base): number => cost.supplies.reduce((sum, { count }) => sum + count, 0);

export interface Column<B extends Base> {
  title: string;
  hint: string;
  /** What it is sorted by. */
  value(base: B, now: number): number | string;
  /** Default: the value. */
  text?(base: B, now: number): string;
}

export const COLUMNS: Record<'owner' | 'pieces' | 'at' | 'idle' | 'floating' | 'cost', Column<Base>> = {
  owner: {
    title: 'Owner',
    hint: 'Who owns the most pieces, and how many others own some',
    value: ({ owners }) => ownerName(owners[0].owner) + (owners.length > 1 ? ` +${owners.length - 1}` : ''),
  },
  pieces: { title: 'Pieces', hint: 'Structures and barricades', value: ({ pieces }) => pieces.length },
  at: {
    title: 'At',
    hint: 'Its middle: x, z',
    value: ({ center }) => center[0],
    text: ({ center: [x, , z] }) => `${Math.round(x) + 0}, ${Math.round(z) + 0}`,
  },
  idle: {
    title: 'Idle',
    hint: 'Days since any of its pieces was active',
    value: idleDays,
    text: (base, now) => `${formatNumber(idleDays(base, now))} d`,
  },
  floating: {
    title: 'Floating',
    hint: 'The share of its structures with no link to a floor. ~ marks an estimate',
    value: ({ floating }) => floating,
    text: ({ floating, uncertain }) => `${uncertain > 0 ? '~' : ''}${Math.round(floating * 100)}%`,
  },
  cost: {
    title: 'Cost',
    hint: 'Raw supplies. + marks a base with pieces that have no recipe',
    value: supplies,
    text: (base) => formatNumber(supplies(base)) + (base.cost.withoutRecipe.length > 0 ? '+' : ''),
  },
};

interface Props<B extends Base> {
  bases: readonly B[];
  /** The first one names the base, and the second one orders the table at first. */
  columns: readonly Column<B>[];
  noteOn(base: B): string;
  now: number;
  selected: ReadonlySet<Base>;
  onSelect(bases: readonly Base[]): void;
  onVisit(base: Base): void;
}

export function BasesTable<B extends Base>({
  bases,
  columns,
  noteOn,
  now,
  selected,
  onSelect,
  onVisit,
}: Props<B>): VNode {
  const [order, setOrder] = useState({ by: columns[1], descending: true });
  const [shown, setShown] = useState(PAGE);
  const sorted = bases
    .map((base) => ({ base, value: order.by.value(base, now) }))
    .sort((a, b) => (Number(a.value > b.value) - Number(a.value < b.value)) * (order.descending ? -1 : 1));
  const areAllSelected = bases.length > 0 && bases.every((base) => selected.has(base));
  const cell = ({ value, text }: Column<B>, base: B): string => {
    const content = (text ?? value)(base, now);
    return typeof content === 'number' ? formatNumber(content) : content;
  };
  const toggle = (base: Base): void =>
    onSelect(selected.has(base) ? [...selected].filter((other) => other !== base) : [...selected, base]);

  return (
    <>
      <div class="wide-table">
        <table class="bases">
          <thead>
            <tr>
              <th>
                <input
                  type="checkbox"
                  aria-label="Select all that are listed"
                  checked={areAllSelected}
                  onChange={() => onSelect(areAllSelected ? [] : bases)}
                />
              </th>
              {columns.map((by) => (
                <th
                  key={by.title}
                  aria-sort={by === order.by ? (order.descending ? 'descending' : 'ascending') : 'none'}
                >
                  <button
                    type="button"
                    title={by.hint}
                    onClick={() => setOrder({ by, descending: by !== order.by || !order.descending })}
                  >
                    {by.title}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sorted.slice(0, shown).map(({ base }) => (
              <tr key={base.pieces[0]} class={selected.has(base) ? 'selected' : ''}>
                <td>
                  <input
                    type="checkbox"
                    aria-label="Select this base"
                    checked={selected.has(base)}
                    onChange={() => toggle(base)}
                  />
                </td>
                <td>
                  <button
                    type="button"
                    class="link"
                    title={base.owners.map(({ owner, count }) => `${ownerName(owner)}: ${count}`).join('\n')}
                    onClick={() => onVisit(base)}
                  >
                    {cell(columns[0], base)}
                  </button>
                  {noteOn(base) && <small dir="auto">{noteOn(base)}</small>}
                </td>
                {columns.slice(1).map((column) => (
                  <td key={column.title}>{cell(column, base)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {bases.length > shown && <Button onClick={() => setShown(shown + PAGE * 4)}>Show more</Button>}
    </>
  );
}

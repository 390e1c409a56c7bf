import { asList, asNumber, invalid } from '../arguments.js';
import { Owner } from '../owner.js';
import type { Base, Bill, BillLine } from '../wasm/basewright.js';

type Cell = string | number;

const DAY = 86_400;
/** What a spreadsheet would run as a formula, or turn into a number, a date or a truth value. */
const NOT_READ_AS_TEXT = /^(?:[\t\r\n']|\s*(?:[=+\-@＝＋－＠]|[\d.,][\d\s.,:/%eE+-]*$|(?:true|false)\s*$))/i;

function field(cell: Cell): string {
  if (typeof cell === 'number') return String(cell);
  const text = NOT_READ_AS_TEXT.test(cell) ? `'${cell}` : cell;
  // Some spreadsheets split at semicolons and tabs too.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const toCsv = (rows: Cell[][]): string => rows.map((row) => `${row.map(field).join(',')}\r\n`).join('');

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

const isLine = ({ item, name, count }: BillLine): boolean =>
  typeof item === 'string' && typeof name === 'string' && Number.isFinite(count);

function isBase({ pieces, owners, center, cost, structures, uncertain, activeAt, floating }: Base): boolean {
  const isShare = ({ owner, count }: Base['owners'][number]): boolean =>
    Number.isFinite(count) && (!owner || Owner.isValid(owner));
  asList(owners, 'owners', 'an owner and a count', isShare);
  asList(cost?.supplies, 'cost.supplies', 'what billOfMaterials gave', isLine);
  const numbers = [pieces?.length, pieces?.[0], center?.[0], center?.[1], center?.[2]];
  return [...numbers, structures, uncertain, activeAt, floating].every(Number.isFinite);
}

/** A row for each piece and each raw supply. A name that a spreadsheet would not read as text gets an apostrophe. */
export function billToCsv(bill: Bill): string {
  for (const part of ['pieces', 'supplies', 'withoutRecipe'] as const) {
    asList(bill?.[part], `bill.${part}`, 'what billOfMaterials gave', isLine);
  }
  const uncrafted = new Set(bill.withoutRecipe.map(({ item }) => item));
  const row = (kind: string, { item, name, count }: BillLine): Cell[] => [kind, item, name, count];
  return toCsv([
    ['kind', 'item', 'name', 'count'],
    ...bill.pieces.map((line) => row(uncrafted.has(line.item) ? 'piece without recipe' : 'piece', line)),
    ...bill.supplies.map((line) => row('supply', line)),
  ]);
}

/** A row for each base. `now` is the world's `time`. Owners read `player:765…`, which no spreadsheet rounds. */
export function basesToCsv(bases: readonly Base[], now: number): string {
  asList(bases, 'bases', 'what findBases gave', isBase);
  if (!Number.isFinite(asNumber(now, 'now'))) throw invalid('now must be finite');
  const columns: Record<string, (base: Base) => Cell> = {
    first_piece: ({ pieces }) => pieces[0],
    pieces: ({ pieces }) => pieces.length,
    structures: ({ structures }) => structures,
    unknown_or_guessed: ({ uncertain }) => uncertain,
    x: ({ center }) => rounded(center[0], 1),
    y: ({ center }) => rounded(center[1], 1),
    z: ({ center }) => rounded(center[2], 1),
    inactive_days: ({ activeAt }) => rounded(Math.max(0, now - activeAt) / DAY, 2),
    floating_percent: ({ floating }) => rounded(floating * 100, 1),
    main_owner: ({ owners }) => ownerText(owners[0]),
    owners: ({ owners }) => owners.map((share) => `${ownerText(share)} (${share.count})`).join(' | '),
    raw_supplies: ({ cost }) => cost.supplies.reduce((sum, { count }) => sum + count, 0),
    supplies: ({ cost }) => cost.supplies.map(({ name, count }) => `${name} (${count})`).join(' | '),
  };
  return toCsv([Object.keys(columns), ...bases.map((base) => Object.values(columns).map((cell) => cell(base)))]);
}

function ownerText(share: Base['owners'][number] | undefined): string {
  return share?.owner ? `${share.owner.type}:${share.owner.id}` : 'nobody';
}

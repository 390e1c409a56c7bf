import { asList, asNumber, invalid } from '../arguments.js';
import { type Cell, rounded, toCsv } from '../csv.js';
import { Owner } from '../owner.js';
import type { Base, BaseSurvey, Bill, BillLine } from '../wasm/basewright.js';

const DAY = 86_400;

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

function isSurvey({ number, size, storages, storedItems, skyBridges }: BaseSurvey): boolean {
  asList(skyBridges, 'skyBridges', 'a sky bridge', ({ length }) => Number.isFinite(length));
  return [number, size?.[0], size?.[1], size?.[2], storages, storedItems].every(Number.isFinite);
}

const SURVEY_COLUMNS: Record<string, (survey: BaseSurvey) => Cell> = {
  base: ({ number }) => number,
  size_x: ({ size }) => rounded(size[0], 1),
  size_y: ({ size }) => rounded(size[1], 1),
  size_z: ({ size }) => rounded(size[2], 1),
  storages: ({ storages }) => storages,
  stored_items: ({ storedItems }) => storedItems,
  sky_bridges: ({ skyBridges }) => skyBridges.length,
  longest_sky_bridge: ({ skyBridges }) => rounded(skyBridges[0]?.length ?? 0, 1),
  underground: ({ underground }) => (underground ? 'yes' : ''),
};

/**
 * A row for each base. `now` is the world's `time`. Owners read `player:765…`, which no spreadsheet rounds. `surveys`,
 * one for each base and in the same order, add their columns at the end.
 */
export function basesToCsv(bases: readonly Base[], now: number, surveys?: readonly BaseSurvey[]): string {
  asList(bases, 'bases', 'what findBases gave', isBase);
  if (!Number.isFinite(asNumber(now, 'now'))) throw invalid('now must be finite');
  if (surveys !== undefined && asList(surveys, 'surveys', 'what surveyBases gave', isSurvey).length !== bases.length) {
    throw invalid('surveys must have one entry for each base');
  }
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
  const row = (base: Base, index: number): Cell[] => [
    ...Object.values(columns).map((cell) => cell(base)),
    ...(surveys ? Object.values(SURVEY_COLUMNS).map((cell) => cell(surveys[index])) : []),
  ];
  return toCsv([Object.keys({ ...columns, ...(surveys && SURVEY_COLUMNS) }), ...bases.map(row)]);
}

function ownerText(share: Base['owners'][number] | undefined): string {
  return share?.owner ? `${share.owner.type}:${share.owner.id}` : 'nobody';
}

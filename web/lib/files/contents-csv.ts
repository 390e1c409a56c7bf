/** What things hold, for a spreadsheet. */
import { asList } from '../arguments.js';
import { type Cell, rounded, toCsv } from '../csv.js';
import type { Contents, GameGroup, Inside } from '../wasm/basewright.js';

const THING_COLUMNS = ['piece', 'vehicle', 'thing', 'x', 'y', 'z', 'owner', 'group', 'group_name'];
const CONTENTS_COLUMNS = ['type', 'item_id', 'item', 'amount', 'quality', 'text', 'state'];

const isInside = ({ thing, contents }: Inside): boolean =>
  typeof thing?.name === 'string' &&
  (thing.position === null || [0, 1, 2].every((axis) => Number.isFinite(thing.position?.[axis]))) &&
  (contents === null || typeof contents?.type === 'string');

/** A row for each stored item, and one for each thing without any. `groups` give their names. */
export function contentsToCsv(inside: readonly Inside[], groups: readonly GameGroup[] = []): string {
  asList(inside, 'inside', 'what lookInside gave', isInside);
  asList(
    groups,
    'groups',
    'what readGroups gave',
    ({ id, name }) => typeof id === 'string' && typeof name === 'string',
  );
  const names = new Map(groups.map(({ id, name }) => [id, name]));
  const rows = inside.flatMap(({ thing: { id, vehicle, name, position, owner, group }, contents }) => {
    const place = [0, 1, 2].map((axis) => position && rounded(position[axis], 1));
    const cells = [id, vehicle, name, ...place, owner, group, names.get(group ?? '')].map((cell) => cell ?? '');
    return contentsRows(contents).map((row) => [...cells, ...CONTENTS_COLUMNS.map((column) => row[column] ?? '')]);
  });
  return toCsv([[...THING_COLUMNS, ...CONTENTS_COLUMNS], ...rows]);
}

function contentsRows(contents: Contents | null): Record<string, Cell | null>[] {
  if (contents === null) return [{}];
  const { type, ...fields } = contents;
  if ('text' in contents) return [{ type, text: contents.text }];
  if ('items' in contents) {
    const items = asList(contents.items, 'items', 'a stored item', ({ id }) => Number.isFinite(id));
    const rows = items.map(({ id, name, amount, quality }) => ({ type, item_id: id, item: name, amount, quality }));
    return rows.length > 0 ? rows : [{ type }];
  }
  const state = Object.entries(fields).map(([field, value]) => `${field}=${value ?? 'none'}`);
  return [{ type, state: state.join(' ') }];
}

/** Owners and groups, as they are typed and shown. */
import { lookInside, type Problem, type PruneFilter, selectForPruning, type Thing } from 'basewright';
import { misuse } from '../failure.js';
import type { Input } from '../input/open.js';

/** The id of the group with this name in `Groups.dat`. Any other text is taken for an id. */
export function groupId({ groups }: Input, text: string): string {
  const typed = text.trim();
  if (groups.some(({ id }) => id === typed)) return typed;
  const ids = groups.filter(({ name }) => name.trim().toLowerCase() === typed.toLowerCase()).map(({ id }) => id);
  if (ids.length > 1) throw misuse(`Several groups are called "${typed}". Give one of their ids: ${ids.join(', ')}`);
  return ids[0] ?? typed;
}

/** A group's id, with its name if it has one. */
export function groupLabel({ groups }: Input, id: string | null): string {
  const name = groups.find((group) => group.id === id)?.name;
  return name === undefined ? (id ?? '') : `${id} "${name}"`;
}

/** A warning for each of these owners and groups that has nothing in the world, on vehicles or off them. */
export function absentees(input: Input, { owners = [], groups = [] }: PruneFilter): Problem[] {
  const { world, vehicles } = input;
  const aboard = owners.length + groups.length > 0 ? lookInside(world, { onVehicles: true, vehicles }) : [];
  const lacks = (field: keyof Thing, id: string, filter: PruneFilter): boolean =>
    !aboard.some(({ thing }) => thing[field] === id) && selectForPruning(world, filter).ids.length === 0;
  return [
    ...owners.filter((id) => lacks('owner', id, { owners: [id] })).map((id) => `The owner ${id}`),
    ...groups.filter((id) => lacks('group', id, { groups: [id] })).map((id) => `The group ${groupLabel(input, id)}`),
  ].map((who) => ({ message: `${who} has nothing in this world` }));
}

/** What `inspect` says of contents, vehicles and groups. */
import { type ContentsCount, countContents, type GameGroup, lookInside, type Thing } from 'basewright';
import type { Input } from '../input/open.js';
import { count, formatNumber, section, table } from '../terminal.js';
import { itemName } from './things.js';

interface OwnerTally {
  owner: string | null;
  count: number;
}

interface Inside {
  contents: ContentsCount;
  /** Whose the barricades on vehicles are. */
  onVehicles: OwnerTally[];
  groups: GameGroup[];
}

/** The owner with the most comes first. */
export function tallyOwners(things: readonly Thing[]): OwnerTally[] {
  const counts = new Map<string | null, number>();
  for (const { owner } of things) counts.set(owner, (counts.get(owner) ?? 0) + 1);
  return [...counts].map(([owner, total]) => ({ owner, count: total })).sort((a, b) => b.count - a.count);
}

export function insideOf({ world, groups }: Input): Inside {
  const aboard = lookInside(world, { onVehicles: true }).map(({ thing }) => thing);
  return { contents: countContents(world), onVehicles: tallyOwners(aboard), groups };
}

export function insideLines({ contents, onVehicles, groups }: Inside, top: number): string[] {
  const counts: [string, number, string][] = [
    ['Storages', contents.storages, ''],
    ['Stored items', contents.items.reduce((sum, stash) => sum + stash.count, 0), ''],
    ['Signs with text', contents.texts, ''],
    ['Claimed beds', contents.claimedBeds, ''],
    ['Open doors', contents.openDoors, ''],
    ['Not parsed', contents.unparsed, 'states that are not what their item stores; they are kept as they are'],
    ['Not known', contents.unknown, "states that cannot be read without the mods' files"],
  ];
  const first = <T>(list: readonly T[], row: (each: T) => (string | number)[]): string[] =>
    table(list.slice(0, top).map(row));
  const largestGroups = [...groups].sort((a, b) => b.members - a.members);
  return [
    ...section('Contents', table(counts.filter(([, total]) => total > 0))),
    ...section(
      'Top stored items',
      first(contents.items, (stash) => [stash.count, itemName(stash)]),
    ),
    ...section(
      `Top owners of barricades on vehicles, of ${formatNumber(onVehicles.length)}`,
      first(onVehicles, (each) => [each.count, each.owner ?? 'nobody']),
    ),
    ...section(
      `Top groups, of ${formatNumber(groups.length)}`,
      first(largestGroups, ({ id, name, members }) => [id, name, count(members, 'member')]),
    ),
  ];
}

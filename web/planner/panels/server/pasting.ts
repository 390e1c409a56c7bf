import { type Copied, type CopyOptions, copyBase, type Item, type World } from 'basewright';
import { locate } from '../../state/geometry.js';
import type { Original } from '../../state/level.js';
import { itemIn } from '../../state/roles.js';
import { count } from '../../state/text.js';

/** The mod items of the copied pieces that only their own save knows. */
function lackedBy({ catalog }: World, { world: from, ids }: Original): Item[] {
  const keys = new Set(Array.from(locate(from, ids), ({ item }) => item));
  const isLacked = ({ key, guid, legacyId }: Item): boolean =>
    [key, guid, legacyId].every((name) => !name || !catalog.get(name));
  return [...keys].flatMap((key) => itemIn(from.catalog, key) ?? []).filter(isLacked);
}

/** Their items come along, or mod pieces would turn into boxes, and collide as such. */
export function pasteInto(world: World, original: Original, options: CopyOptions): Copied {
  const items = lackedBy(world, original);
  if (items.length > 0) world.setCatalog(world.catalog.with(items));
  const copied = copyBase(original.world, world, { ...options, ids: original.ids });
  const message = `The copy brings ${count(items.length, 'mod item')}. This save’s server needs those mods to load them`;
  return items.length > 0 ? { ...copied, problems: [{ message }, ...copied.problems] } : copied;
}

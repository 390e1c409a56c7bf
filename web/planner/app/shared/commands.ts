import type { Command, Refusal, World } from 'basewright';

const DEEDS: Record<string, string> = {
  place: 'build',
  placeAll: 'build',
  replace: 'swap pieces',
  upgrade: 'upgrade pieces',
  relocate: 'move or turn pieces',
  salvage: 'pick pieces up',
  damage: 'damage pieces',
  repair: 'repair pieces',
  explode: 'set off blasts',
  use: 'open or shut pieces',
  setOwner: 'give pieces away',
  setData: 'tag pieces',
};

/** What the server would say if one of the commands is not among those that it permits. */
export function refusalOf(commands: Command[], permitted: readonly string[] | null): Refusal | null {
  const name = commands.flatMap(Object.keys).find((each) => permitted?.includes(each) === false);
  if (!name) return null;
  return { ok: false, reason: 'notAllowed', message: `This server doesn’t let players ${DEEDS[name] ?? 'do that'}.` };
}

/** The commands by which a player gets what an editor would ask for with this one. */
export function asPlayers(command: Command, world: World): Command[] {
  if ('upgrade' in command) {
    // A player can upgrade only as the item lists. Any other change of item builds the piece anew.
    const { id, item } = command.upgrade;
    const old = world.get(id);
    return old && !world.catalog.get(old.item)?.upgradesTo?.includes(item) ? [{ replace: { id, item } }] : [command];
  }
  // A player cannot delete, but can pick up: from the top down, so that nothing falls before its turn.
  const ids = 'remove' in command ? [command.remove.id] : 'removeAll' in command ? command.removeAll.ids : null;
  if (!ids) return [command];
  const pieces = ids.flatMap((id) => world.get(id) ?? []);
  pieces.sort((a, b) => a.kind.localeCompare(b.kind) || b.position[1] - a.position[1]);
  return pieces.map(({ id }) => ({ salvage: { id } }));
}

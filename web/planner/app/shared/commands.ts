import type { Command, World } from 'basewright';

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

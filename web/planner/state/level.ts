import { type GameGroup, type GameMap, type GameVehicle, type PieceId, summarize, type World } from 'basewright';

export type LevelMap = Omit<GameMap, 'problems'>;

/** What a game server's save has besides its pieces. A plan that is no such save has no level. */
export interface Level {
  groups: readonly GameGroup[];
  vehicles: readonly GameVehicle[];
  map: LevelMap | null;
  /** The path of the config that gave the world its rules. */
  config: string | null;
}

/** Pieces that were copied in a server's save, with all of that save: only it has their health, owners and contents. */
export interface Original {
  world: World;
  ids: readonly PieceId[];
}

/** A level of which nothing more is known, if the world was read from a game save. */
export function bareLevel(world: World): Level | null {
  const { structures, barricades } = summarize(world).save;
  return (structures ?? barricades) ? { groups: [], vehicles: [], map: null, config: null } : null;
}

export const groupName = (level: Level | null, id: string): string | undefined =>
  level?.groups.find((group) => group.id === id)?.name;

/** The id of the only group with this name. Any other text is taken to be an id. */
export function groupId(level: Level | null, text: string): string {
  const named = level?.groups.filter(({ name }) => name.trim().toLowerCase() === text.toLowerCase()) ?? [];
  return named.length === 1 ? named[0].id : text;
}

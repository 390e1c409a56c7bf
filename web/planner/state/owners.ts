import { signal } from '@preact/signals';
import type { Owner, World } from 'basewright';
import type { PlannerContext } from './context.js';

const LONGEST_ID = 256;
const LARGEST_STEAM_ID = 2n ** 64n - 1n;

/** An id that the server has made from a browser's key. Those that a host's plugin gives mean something to people. */
const MADE_FROM_A_KEY = /^(?!\d+$)[\w-]{16}$/;

/** What the players of the shared world call themselves, by their ids. Null in a plan. */
export const playerNames = signal<ReadonlyMap<string, string> | null>(null);

export function playerName(id: string): string {
  const names = playerNames.value;
  return names?.get(id) ?? (names && MADE_FROM_A_KEY.test(id) ? `Unnamed player ${id.slice(0, 4)}` : id);
}

/** The id of the player who is shown by this name. Any other text is taken to be an id. */
export function playerId(world: World, text: string): string {
  const names = playerNames.peek();
  if (!names) return text;
  const owners = world.instances(world.ids()).owners.flatMap((owner) => owner?.id ?? []);
  return [...names.keys(), ...owners].find((id) => playerName(id) === text) ?? text;
}

export function ownerName(owner: Owner | null): string {
  if (!owner) return 'Nobody';
  return owner.type === 'player' ? playerName(owner.id) : `${owner.id} (${owner.type})`;
}

/** Why the typed text cannot be an owner or a group, or null if it can. */
export function faultOfId({ world, level }: PlannerContext, text: string): string | null {
  if (new TextEncoder().encode(text).length > LONGEST_ID) return 'That is too long for an owner or a group.';
  // Region files and records open like a game save: with the game's rules, and on unknown ground.
  const isGameSave = level.peek() || (world.rules.preset === 'vanilla' && world.groundHeight(0, 0) === null);
  if (!isGameSave || text === '' || (/^\d+$/.test(text) && BigInt(text) <= LARGEST_STEAM_ID)) return null;
  return `A game save needs a Steam ID, such as 76561198000000001, and “${text}” is none.`;
}

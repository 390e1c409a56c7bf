import type { World } from 'basewright';

const LONGEST_ID = 256;
const LARGEST_STEAM_ID = 2n ** 64n - 1n;

/** Why the typed text cannot be an owner or a group, or null if it can. */
export function faultOfId(world: World, text: string): string | null {
  if (new TextEncoder().encode(text).length > LONGEST_ID) return 'That is too long for an owner or a group.';
  // A game save opens with the game's rules, and on unknown ground.
  const isGameSave = world.rules.preset === 'vanilla' && world.groundHeight(0, 0) === null;
  if (!isGameSave || text === '' || (/^\d+$/.test(text) && BigInt(text) <= LARGEST_STEAM_ID)) return null;
  return `A game save needs a Steam ID, such as 76561198000000001, and “${text}” is none.`;
}

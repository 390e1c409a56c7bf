import { anyEngine } from './engines.js';
import type { Owner as OwnerFields } from './wasm/basewright.js';

/** Whose a piece is. */
export interface Owner extends OwnerFields {}

function checked(owner: unknown): Owner {
  return anyEngine().checkOwner(owner);
}

/** Makes and compares owners. */
export const Owner = {
  /** The player with this id, which must not be empty. */
  player: (id: string): Owner => checked({ type: 'player', id }),

  /** The faction with this id. Actors whose group is that id have access to its pieces. */
  faction: (id: string): Owner => checked({ type: 'faction', id }),

  /** Whether a world would take the value as an owner. */
  isValid(value: unknown): value is Owner {
    const { checkOwner } = anyEngine();
    try {
      return Boolean(checkOwner(value));
    } catch {
      return false;
    }
  },

  isPlayer: (owner: Owner | null): boolean => owner?.type === 'player',

  /** Whether the two have the same type and id, or are both null. */
  equals: (a: Owner | null, b: Owner | null): boolean => a?.type === b?.type && a?.id === b?.id,
};

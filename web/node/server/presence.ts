/** Who is there and what they are about to place. This goes in text messages, beside the authority's binary ones. */
import type { Placement } from 'basewright';

/** One connection. A player with two tabs has two seats. */
export interface Person {
  seat: number;
  /** The id of the owner that its pieces get. */
  id: string;
  name: string;
}

/**
 * From the server. `pulse` comes every ten seconds and after a `ping`, so that a browser can tell a dead connection from
 * a quiet one. With `isPartial`, a client is sent only the regions around it. `permitted` names the commands that a client
 * may give, if it is no editor.
 */
export type RoomMessage =
  | { type: 'welcome'; seat: number; people: Person[]; isPartial?: true; permitted?: string[] }
  | { type: 'person'; person: Person }
  | { type: 'left'; seat: number }
  | { type: 'ghost'; seat: number; placements: Placement[] }
  | { type: 'pulse' };

/** From a client. */
export type GuestMessage =
  { type: 'name'; name: string } | { type: 'ghost'; placements: readonly Placement[] } | { type: 'ping' };

const LONGEST_NAME = 32;
const MOST_GHOSTS = 200;
const LONGEST_KEY = 256;

/** Once, for all who are sent it. */
export const encode = (message: RoomMessage): Buffer => Buffer.from(JSON.stringify(message));

/** Names reach terminals and pages, so they lose whatever could move a cursor or reorder a line. */
export function cleanName(name: string): string {
  const plain = name.slice(0, 4 * LONGEST_NAME).replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, '');
  return [...plain.trim()].slice(0, LONGEST_NAME).join('');
}

/** Null if the text is no such message. What is given back holds only the known fields. */
export function parseGuestMessage(text: string): GuestMessage | null {
  try {
    const { type, name, placements } = JSON.parse(text);
    if (type === 'ping') return { type };
    if (type === 'name') return { type, name: cleanName(name) };
    if (type === 'ghost') return { type, placements: placements.slice(0, MOST_GHOSTS).map(asPlacement) };
    return null;
  } catch {
    return null;
  }
}

function asPlacement({ item, position, yaw = 0, rotation }: Placement): Placement {
  const isNumbers = (list: unknown, length: number): boolean =>
    Array.isArray(list) && list.length === length && list.every((it) => typeof it === 'number' && Math.abs(it) < 1e7);
  const isTurn = rotation
    ? isNumbers(rotation, 4) && Math.abs(Math.hypot(...rotation) - 1) < 0.01
    : isNumbers([yaw], 1);
  if (typeof item !== 'string' || item.length > LONGEST_KEY || !isNumbers(position, 3) || !isTurn) {
    throw new TypeError('not a placement');
  }
  return rotation ? { item, position, rotation } : { item, position, yaw };
}

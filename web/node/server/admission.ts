/** Who may join, and as whom. */
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Actor } from 'basewright';
import { cleanName } from './presence.js';

/** An actor, with the name that others see. `editor` defaults to whether the mode is `plan`. */
export interface Player extends Actor {
  name?: string;
  editor?: boolean;
}

/**
 * Is called once the origin and the token have passed, with the player that the client's key stands for.
 * Returns who the client is, or null to turn it away.
 */
export type Authenticate = (request: IncomingMessage, byKey: Player) => Player | null | Promise<Player | null>;

export interface Door {
  token: string | null;
  origins: readonly string[];
  authenticate?: Authenticate;
}

export interface Denial {
  status: number;
  message: string;
}

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\](?::\d+)?)(?::\d+)?$/i;
export const SHORTEST_KEY = 16;

export const isLoopback = (host: string): boolean => LOOPBACK.test(host);

export const randomSecret = (): string => randomBytes(16).toString('base64url');

const hash = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Everybody sees the id, but it doesn't give away the key. Nothing is stored, so it outlasts a restart. */
export const idOfKey = (key: string): string => hash(`basewright player ${key}`).toString('base64url').slice(0, 16);

function queryOf(request: IncomingMessage): URLSearchParams {
  return new URLSearchParams(request.url?.match(/\?(.*)/)?.[1]);
}

export async function admit(request: IncomingMessage, door: Door): Promise<Player | Denial> {
  const query = queryOf(request);
  if (!isOwnSite(request, door)) return { status: 403, message: 'Pages of that site may not join this server.' };
  if (door.token !== null && !timingSafeEqual(hash(query.get('token') ?? ''), hash(door.token))) {
    const message = query.get('token')
      ? 'The join link is wrong or out of date. Ask for a new one.'
      : 'This world needs a join link. Ask whoever runs the server for it.';
    return { status: 401, message };
  }
  const key = query.get('key') ?? randomSecret();
  if (key.length < SHORTEST_KEY) return { status: 400, message: `A key needs ${SHORTEST_KEY} characters or more.` };

  const byKey: Player = { type: 'player', id: idOfKey(key), name: cleanName(query.get('name') ?? '') };
  if (!door.authenticate) return byKey;
  return (await door.authenticate(request, byKey)) || { status: 401, message: 'This server does not know you.' };
}

export const isDenial = (verdict: Player | Denial): verdict is Denial => !('id' in verdict);

/** Programs send no `Origin`. A browser's must be this server's own, or a listed one. */
function isOwnSite({ headers: { origin, host = '' } }: IncomingMessage, door: Door): boolean {
  if (origin !== undefined && door.origins.some((listed) => listed.replace(/\/$/, '') === origin)) return true;
  // Another site can point its own name at this machine. With no token, only the name tells.
  if (door.token === null && !isLoopback(host)) return false;
  return origin === undefined || origin === `http://${host}` || origin === `https://${host}`;
}

/** The game's own messages, as JSON. They share a socket with Basewright's, which are binary. */
import type { Vec3 } from 'basewright/core';

export const SOCKET_PATH = '/play';
/** How far a player can swing, and use things, in metres. */
export const ARM = 4;

export interface Person {
  name: string;
  eyes: Vec3;
  facing: Vec3;
}

export type ClientMessage = { type: 'stand' | 'swing'; eyes: Vec3; facing: Vec3 };

/** Ten times a second. */
export type ServerMessage = { bag: Record<string, number>; others: Person[] };

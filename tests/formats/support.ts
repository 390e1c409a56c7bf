import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BasewrightError, type GameSave, type NamedFile, type Quat, type Spawn, type World } from 'basewright';
import { dataPath, readData } from '../support/data.js';

export const SAVES = ['current', 'small-vanilla', 'large-modded', 'old-vanilla', 'oldest', 'empty'];
export const PLAYER = { type: 'player', id: '76561197960265729' } as const;

export function realSave(name: string): Required<GameSave> {
  return {
    structures: readData('saves', name, 'Structures.dat'),
    barricades: readData('saves', name, 'Barricades.dat'),
  };
}

/** Every file under a folder of the data, by its path from there. */
export function realFiles(...parts: string[]): NamedFile[] {
  const paths = readdirSync(dataPath(...parts), { recursive: true, encoding: 'utf8' }).sort();
  return paths
    .filter((path) => /\.\w+$/.test(path))
    .map((path) => ({ path, bytes: new Uint8Array(readFileSync(join(dataPath(...parts), path))) }));
}

export const textFile = (path: string, text: string): NamedFile => ({ path, bytes: new TextEncoder().encode(text) });

/** Quicker than `toEqual`, and with a short message. */
export function areSame(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a !== undefined && b !== undefined && Buffer.compare(a, b) === 0;
}

export function errorOf(call: () => unknown): { code: string; message: string } {
  try {
    call();
  } catch (error) {
    if (error instanceof BasewrightError) return { code: error.code, message: error.message };
    throw error;
  }
  throw new Error('The call did not throw');
}

export function spawn(world: World, piece: Spawn): number {
  const result = world.spawn(piece);
  if (!result.ok) throw new Error(result.message);
  return result.id;
}

/** In degrees. */
export function angleBetween(a: Quat, b: Quat): number {
  const apart = (sign: number): number => Math.hypot(...a.map((part, index) => part + sign * b[index]));
  return (2 * Math.min(apart(1), apart(-1)) * 180) / Math.PI;
}

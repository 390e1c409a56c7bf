/**
 * Puts several files in place as one. A note in their folder lists the moves first, so that if the process is killed
 * between two of them, the next one can make the rest.
 */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { ServerError } from '../error.js';
import { remove, rename, replaceFile, syncFolder } from './files.js';
import { lock } from './lock.js';

const NOTE = 'basewright-unfinished.txt';

export interface Move {
  target: string;
  /** The new file, which is on the disk already. With none, the target is removed. */
  temporary?: string;
}

/** A move with its paths from the note's folder, and the hashes of the target, which are null where there is none. */
interface NotedMove extends Move {
  before: string | null;
  after: string | null;
}

export function move({ target, temporary }: Move): void {
  if (temporary) rename(temporary, target);
  else remove(target);
}

/** Call it with the folder locked, and drop the note once the moves are all made or all taken back. */
export function writeNote(folder: string, moves: readonly Move[]): void {
  const noted = moves.map(({ target, temporary }) => ({
    target: relative(folder, target),
    temporary: temporary && relative(folder, temporary),
    before: hashOf(target),
    after: temporary ? hashOf(temporary) : null,
  }));
  replaceFile(join(folder, NOTE), Buffer.from(JSON.stringify(noted, null, 2)));
}

export const dropNote = (folder: string): void => remove(join(folder, NOTE));

export const lockFolder = (folder: string): Promise<() => void> => lock(join(folder, NOTE));

/** Gives back whether a write had been cut short in this folder. */
export async function finishSwap(folder: string): Promise<boolean> {
  const note = join(folder, NOTE);
  if (!existsSync(note)) return false;
  const unlock = await lockFolder(folder);
  try {
    const left = movesLeft(folder);
    if (!left) {
      const fault = `A write in ${folder} was cut short and cannot be finished, so some files may be new and some old.`;
      throw new ServerError('corrupt', `${fault} The old ones are the .bak files. Check them, then delete ${note}.`);
    }
    left.forEach(move);
    syncFolder(folder);
    dropNote(folder);
    return true;
  } finally {
    unlock();
  }
}

/** Null if anything has changed since, or is not as a write leaves it. A note can come with a stranger's folder. */
function movesLeft(folder: string): Move[] | null {
  try {
    const noted: NotedMove[] = JSON.parse(readFileSync(join(folder, NOTE), 'utf8'));
    const left = noted
      .map((it) => ({
        ...it,
        target: resolve(folder, it.target),
        temporary: it.temporary && resolve(folder, it.temporary),
      }))
      .filter(({ target, after }) => hashOf(target) !== after);
    const isInFolder = (path: string): boolean => dirname(path) === resolve(folder);
    const isAsLeft = ({ target, temporary, before, after }: NotedMove): boolean =>
      isInFolder(target) &&
      hashOf(target) === before &&
      (!temporary || (isInFolder(temporary) && hashOf(temporary) === after));
    return left.every(isAsLeft) ? left : null;
  } catch {
    return null;
  }
}

function hashOf(path: string): string | null {
  return existsSync(path) ? createHash('sha256').update(readFileSync(path)).digest('hex') : null;
}

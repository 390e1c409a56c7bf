/** Reads a world's files as any crash may have left them. Nothing is written until all of it has been read. */
import { existsSync, readFileSync } from 'node:fs';
import { BasewrightError, World } from 'basewright';
import { replay } from 'basewright/net';
import { ServerError } from '../error.js';
import { headerFor, type Journal, parseJournal } from './journal-format.js';

export interface Recovered {
  world: World;
  snapshotBytes: number;
  header: Buffer;
  /** Where the journal goes on. Null if it must be started anew. */
  end: number | null;
  isTorn: boolean;
}

export const journalOf = (path: string): string => `${path}.journal`;

/** Null where there is no world yet. */
export function recover(path: string): Recovered | null {
  const journalPath = journalOf(path);
  const bytes = existsSync(journalPath) ? readFileSync(journalPath) : Buffer.alloc(0);
  const journal = parseJournal(bytes, journalPath);
  if (!existsSync(path)) {
    refuseToLose(journal, path);
    return null;
  }
  const snapshot = readFileSync(path);
  const world = naming(path, () => World.load(snapshot));
  try {
    const header = headerFor(snapshot);
    const follows = header.equals(journal.header);
    // The next journal is written before its snapshot is put in place, and that snapshot holds all of the old one.
    const next = `${journalPath}.next`;
    if (follows) naming(journalPath, () => world.transaction(() => journal.entries.map((it) => replay(world, it))));
    else if (!existsSync(next) || !header.equals(readFileSync(next))) refuseToLose(journal, path);
    const isTorn = follows && journal.end < bytes.length;
    return { world, snapshotBytes: snapshot.length, header, end: follows ? journal.end : null, isTorn };
  } catch (error) {
    world.free();
    throw error;
  }
}

function refuseToLose(journal: Journal, path: string): void {
  if (journal.entries.length === 0) return;
  const fault = `${journalOf(path)} holds changes to another ${path} than the one that is there now.`;
  throw new ServerError('corrupt', `${fault} Put that file back, or delete the journal to give its changes up.`);
}

function naming<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof BasewrightError)) throw error;
    const code = error.code === 'unsupportedVersion' ? error.code : 'corrupt';
    throw new ServerError(code, `${path}: ${error.message}. No file has been changed.`, { cause: error });
  }
}

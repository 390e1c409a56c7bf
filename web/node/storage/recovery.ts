/** Reads a world's files as any crash may have left them. Nothing is written until all of it has been read. */
import { readFileSync } from 'node:fs';
import { BasewrightError, World } from 'basewright';
import { replay } from 'basewright/net';
import { ServerError } from '../error.js';
import { codeOf } from './files.js';
import { HEADER_BYTES, headerFor, type Journal, parseJournal } from './journal-format.js';

export interface Recovered {
  world: World;
  snapshotBytes: number;
  header: Buffer;
  /** Where the journal goes on. Null if it must be started anew. */
  end: number | null;
  isTorn: boolean;
}

export const journalOf = (path: string): string => `${path}.journal`;

export const isSnapshot = (bytes: Uint8Array): boolean => Buffer.from('BWLD').equals(bytes.subarray(0, 4));

/** A world's files as they were at one moment. Those that are not there are empty, or null for the snapshot. */
interface StoredFiles {
  snapshot: Buffer | null;
  journal: Buffer;
  /** The header of the journal that was about to replace it. */
  nextJournal: Buffer;
}

/** A running server may take a snapshot between two reads. Then the journal's header changes, and they start again. */
function readStored(path: string): StoredFiles {
  const readJournal = (suffix = ''): Buffer => readIfThere(journalOf(path) + suffix) ?? Buffer.alloc(0);
  for (let journal = readJournal(); ; ) {
    const files = { journal, snapshot: readIfThere(path), nextJournal: readJournal('.next') };
    journal = readJournal();
    if (journal.subarray(0, HEADER_BYTES).equals(files.journal.subarray(0, HEADER_BYTES))) return files;
  }
}

/** Null where there is no world yet. */
export function recover(path: string, files = readStored(path)): Recovered | null {
  const { snapshot } = files;
  const journalPath = journalOf(path);
  const journal = parseJournal(files.journal, journalPath);
  if (!snapshot) {
    refuseToLose(journal, path);
    return null;
  }
  const world = naming(path, () => World.load(snapshot));
  try {
    const header = headerFor(snapshot);
    const follows = header.equals(journal.header);
    // The next journal is written before its snapshot is put in place, and that snapshot holds all of the old one.
    if (follows) naming(journalPath, () => world.transaction(() => journal.entries.map((it) => replay(world, it))));
    else if (!header.equals(files.nextJournal)) refuseToLose(journal, path);
    const isTorn = follows && journal.end < files.journal.length;
    return { world, snapshotBytes: snapshot.length, header, end: follows ? journal.end : null, isTorn };
  } catch (error) {
    world.free();
    throw error;
  }
}

/** A file's bytes, with the changes in its journal if it has one. It takes no lock. Null if it is not there. */
export function readLatest(path: string, files = readStored(path)): Buffer | null {
  const found = files.journal.length > HEADER_BYTES ? recover(path, files) : null;
  if (!found) return files.snapshot;
  try {
    return Buffer.from(found.world.save());
  } finally {
    found.world.free();
  }
}

function readIfThere(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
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

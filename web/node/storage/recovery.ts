/** Reads a world's files as any crash may have left them. It writes nothing. */
import { readFileSync } from 'node:fs';
import { ServerError } from '../error.js';
import { codeOf } from './files.js';
import { HEADER_BYTES, headerFor, type Journal, parseJournal } from './journal-format.js';
import { merge, restore } from './restore.js';
import type { StoredWorld } from './world-store.js';

/** Where the entries of a snapshot are. */
export interface JournalState {
  header: Buffer;
  /** The file that holds them. Null if the journal must be started anew. */
  path: string | null;
  /** Where they end. */
  end: number;
  isTorn: boolean;
}

export const journalOf = (path: string): string => `${path}.journal`;

export const isSnapshot = (bytes: Uint8Array): boolean => Buffer.from('BWLD').equals(bytes.subarray(0, 4));

/** A world's files as they were at one moment. Those that are not there are empty, or null for the snapshot. */
interface StoredFiles {
  snapshot: Buffer | null;
  journal: Buffer;
  /** The journal that was about to replace it. */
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
export function recover(path: string, files = readStored(path)): { found: StoredWorld; journal: JournalState } | null {
  const { snapshot } = files;
  const old = parseJournal(files.journal, journalOf(path));
  if (!snapshot) {
    refuseToLose(old, path);
    return null;
  }
  const header = headerFor(snapshot);
  const from = (file: string | null, { entries, end }: Omit<Journal, 'header'>, length: number) => ({
    found: { snapshot, entries },
    journal: { header, path: file, end, isTorn: end < length },
  });
  if (header.equals(old.header)) return from(journalOf(path), old, files.journal.length);
  // The next journal is written before its snapshot is put in place. Together they hold all of the old one.
  if (header.equals(files.nextJournal.subarray(0, HEADER_BYTES))) {
    const next = `${journalOf(path)}.next`;
    return from(next, parseJournal(files.nextJournal, next), files.nextJournal.length);
  }
  // A damaged snapshot has another hash too, and its own error says more.
  if (old.entries.length > 0) restore({ snapshot, entries: [] }, path).free();
  refuseToLose(old, path);
  return from(null, { entries: [], end: HEADER_BYTES }, HEADER_BYTES);
}

/** A file's bytes, with the changes in its journal if it has one. It takes no lock. Null if it is not there. */
export function readLatest(path: string, files = readStored(path)): Buffer | null {
  const hasEntries = Math.max(files.journal.length, files.nextJournal.length) > HEADER_BYTES;
  const found = hasEntries ? recover(path, files)?.found : null;
  return found ? Buffer.from(merge(found, path)) : files.snapshot;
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

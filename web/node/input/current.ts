/** A file on the disk may be behind its world: a server keeps changes in a journal, and a write can be cut short. */
import { readFileSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { FILE_LIMIT, type NamedFile } from 'basewright';
import { unzipSync } from 'fflate';
import { Failure } from '../failure.js';
import { lockUntilExit } from '../storage/process-lock.js';
import { isSnapshot, journalOf, readLatest } from '../storage/recovery.js';
import { finishSwap } from '../storage/swap.js';
import { notify } from '../terminal.js';
import { isFolder } from './discover.js';

/** What `gather` reads from the input, brought up to date. With `write`, no server can start on it from here on. */
export async function readCurrent(
  input: string,
  { write }: { write?: boolean },
  gather: () => Promise<NamedFile[]>,
): Promise<NamedFile[]> {
  const files = await gather();
  const isArchive = !isFolder(input) && !files.some(({ path }) => path === input);
  if (isArchive) return files.map((file) => (isSnapshot(file.bytes) ? withZippedJournal(file, input) : file));
  for (const folder of new Set(files.map(({ path }) => dirname(path)))) {
    if (await finishWriteIn(folder)) return readCurrent(input, { write }, gather);
  }
  for (const file of files.filter(({ bytes }) => isSnapshot(bytes))) {
    const path = realpathSync(file.path);
    if (write) await lockUntilExit(path);
    file.bytes = readLatest(path) ?? file.bytes;
  }
  return files;
}

export async function finishWriteIn(folder: string): Promise<boolean> {
  const wasCutShort = await finishSwap(folder);
  if (wasCutShort) notify(`An earlier write in ${folder} was cut short. It has now been finished.`);
  return wasCutShort;
}

function withZippedJournal({ path, bytes }: NamedFile, zip: string): NamedFile {
  const archive = readFileSync(zip);
  const unzip = (wanted: string): Buffer => {
    const entries = unzipSync(archive, {
      filter({ name, originalSize }) {
        if (`${zip}/${name}` !== wanted) return false;
        if (originalSize <= FILE_LIMIT) return true;
        throw new Failure('tooLarge', `${wanted} is larger than the limit of ${FILE_LIMIT / 2 ** 20} MiB`);
      },
    });
    return Buffer.concat(Object.values(entries));
  };
  const journal = journalOf(path);
  const stored = { snapshot: Buffer.from(bytes), journal: unzip(journal), nextJournal: unzip(`${journal}.next`) };
  return { path, bytes: readLatest(path, stored) ?? bytes };
}

import { closeSync, fdatasync, ftruncateSync, openSync, statSync, writeSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, ServerError } from '../error.js';
import { remove, rename, renameSynced, replaceFile, syncFolder, writeSynced } from './files.js';
import { HEADER_BYTES, headerInSteps, recordOf } from './journal-format.js';
import { type JournalState, journalOf } from './recovery.js';
import { signal } from './signal.js';
import type { Log, WorldWriter } from './world-store.js';

const RETRY_MS = 2000;
/** A full disk has room again when it takes so much. */
const PROBE_BYTES = 64 << 10;

/** A world on the disk: a snapshot, which is a plain `.bwld` file, and a journal of the changes since. */
export class FileWriter implements WorldWriter {
  fault: string | null = null;
  isHeld = true;
  readonly #lost = signal<Error>();
  readonly #released = signal();
  readonly lost = this.#lost.promise;
  readonly released = this.#released.promise;
  readonly #path: string;
  readonly #found: JournalState | null;
  readonly #unlock: () => void;
  readonly #log: Log;
  /** The journal. It is opened when first needed, so that a world that cannot be loaded stays as it is. */
  #file: number | null = null;
  #length: number;
  /** The host's changes that the disk has not taken yet. */
  #backlog: Buffer[] = [];
  /** What has come since the snapshot that is being written. */
  #tail: Buffer[] | null = null;
  /** The end of the last sync or swap, which must not overlap. */
  #turn: Promise<unknown> = Promise.resolve();
  #recovered = signal();
  #retry: NodeJS.Timeout | undefined;

  constructor(path: string, found: JournalState | null, unlock: () => void, log: Log) {
    [this.#path, this.#found, this.#unlock, this.#log] = [path, found, unlock, log];
    this.#length = found?.end ?? HEADER_BYTES;
  }

  append(entry: Uint8Array, refusable: boolean): void {
    const record = recordOf(entry);
    try {
      this.#write(record);
    } catch (error) {
      if (refusable) throw error;
      this.#backlog.push(record);
    }
    this.#tail?.push(record);
  }

  async flush(): Promise<void> {
    while (this.#backlog.length > 0) await this.#recovered.promise;
    // The system may have dropped the pages that it could not write, so a second sync would prove nothing.
    await this.#inTurn(() => promisify(fdatasync)(this.#open())).catch((error: unknown) => this.#fail(error));
    if (!this.isHeld) await signal().promise;
  }

  /** At every moment the files on the disk make a pair. */
  async compact(making: Promise<Uint8Array>): Promise<void> {
    const [path, journal] = [this.#path, journalOf(this.#path)];
    // A next journal that a crash has left is put in place before this one is written.
    if (this.#found) this.#open();
    const tail: Buffer[] = [];
    this.#tail = tail;
    try {
      const snapshot = await making;
      const mode = statSync(path, { throwIfNoEntry: false })?.mode;
      const [header] = await Promise.all([
        headerInSteps(snapshot),
        writeFile(`${path}.next`, snapshot, { mode, flush: true }),
      ]);
      await this.#inTurn(() => {
        const next = Buffer.concat([header, ...tail]);
        writeSynced(`${journal}.next`, next);
        syncFolder(dirname(path));
        rename(`${path}.next`, path);
        this.#switchJournal(next.length);
      });
    } catch (error) {
      if (this.isHeld) removeLeftovers(path);
      throw error;
    } finally {
      this.#tail = null;
    }
  }

  async release(): Promise<void> {
    const isSpent = this.isHeld && this.#file !== null && this.#length === HEADER_BYTES;
    this.isHeld = false;
    clearTimeout(this.#retry);
    try {
      await this.#turn;
      if (this.#file !== null) closeSync(this.#file);
      if (isSpent) remove(journalOf(this.#path));
    } finally {
      this.#unlock();
      this.#released.resolve();
    }
  }

  #open(): number {
    if (this.#file !== null) return this.#file;
    if (!this.#found) throw new Error('a new world needs a snapshot first');
    const [journal, { header, path, isTorn }] = [journalOf(this.#path), this.#found];
    if (path === null) replaceFile(journal, header);
    else if (path !== journal) renameSynced(path, journal);
    this.#file = openSync(journal, 'r+');
    ftruncateSync(this.#file, this.#length);
    removeLeftovers(this.#path);
    if (isTorn) this.#log(`The last entry of ${journal} was torn, and has been dropped.`);
    return this.#file;
  }

  #inTurn(step: () => unknown): Promise<unknown> {
    const done = this.#turn.then(() => this.#checkHeld()).then(step);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** Writes the backlog and then these bytes, or nothing. */
  #write(bytes: Buffer): void {
    this.#checkHeld();
    const file = this.#open();
    const all = this.#backlog.length > 0 ? Buffer.concat([...this.#backlog, bytes]) : bytes;
    try {
      for (let done = 0; done < all.length; )
        done += writeSync(file, all, done, all.length - done, this.#length + done);
    } catch (error) {
      this.#setFault(messageOf(error));
      ftruncateSync(file, this.#length);
      throw error;
    }
    this.#length += all.length;
    this.#backlog = [];
    this.#setFault(null);
  }

  /** The new snapshot is in place, so there is no way back. */
  #switchJournal(length: number): void {
    const journal = journalOf(this.#path);
    try {
      syncFolder(dirname(journal));
      const file = openSync(`${journal}.next`, 'r+');
      if (this.#file !== null) closeSync(this.#file);
      [this.#file, this.#length, this.#backlog] = [file, length, []];
      renameSynced(`${journal}.next`, journal);
    } catch (error) {
      this.#fail(error);
      throw error;
    }
    this.#setFault(null);
  }

  #setFault(fault: string | null): void {
    if (fault !== null) this.#retry ??= setTimeout(() => this.#tryAgain(), RETRY_MS).unref();
    if ((fault === null) === (this.fault === null)) return;
    this.fault = fault;
    if (fault === null) this.#recovered.resolve();
    else this.#recovered = signal();
    this.#log(
      fault === null ? 'The disk takes changes again.' : `Changes are refused until the disk takes them: ${fault}`,
    );
  }

  #tryAgain(): void {
    this.#retry = undefined;
    if (this.fault === null) return;
    try {
      // After a crash, zeros read as a torn entry.
      this.#write(Buffer.alloc(PROBE_BYTES));
      this.#length -= PROBE_BYTES;
      ftruncateSync(this.#open(), this.#length);
    } catch {
      // The write has set the fault, and the next try.
    }
  }

  #checkHeld(): void {
    if (!this.isHeld) throw new Error('the files are no longer held');
  }

  #fail(cause: unknown): void {
    this.isHeld = false;
    const message = `The disk has failed, so the server has stopped: ${messageOf(cause)}. No answered change is lost.`;
    this.#lost.resolve(new ServerError('storage', message, { cause }));
  }
}

function removeLeftovers(path: string): void {
  for (const file of [path, journalOf(path)]) remove(`${file}.next`);
}

import {
  closeSync,
  existsSync,
  fdatasync,
  ftruncateSync,
  mkdirSync,
  openSync,
  realpathSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import type { World } from 'basewright';
import { messageOf, ServerError } from '../error.js';
import { remove, rename, renameSynced, replaceFile, syncFolder, writeSynced } from './files.js';
import { HEADER_BYTES, headerFor, recordOf } from './journal-format.js';
import { lock } from './lock.js';
import { journalOf, type Recovered, recover } from './recovery.js';

/** A snapshot is taken when the journal has outgrown the last one, and this. */
const SMALLEST_JOURNAL = 1 << 20;
const RETRY_MS = 2000;

type Log = (line: string) => void;

/** A world on the disk: a snapshot, which is a plain `.bwld` file, and a journal of the changes since. */
export class Store {
  readonly world: World;
  readonly isNew: boolean;
  /** Resolves once it is closed, or to the failure after which the disk cannot be trusted. */
  readonly ended: Promise<ServerError | null>;
  /** Why changes are being refused. */
  fault: string | null = null;
  readonly #path: string;
  readonly #log: Log;
  readonly #unlock: () => void;
  #end: (failure: ServerError | null) => void = () => {};
  #file: number;
  #length: number;
  #snapshotAt: number;
  /** The host's changes that the disk has not taken yet. */
  #backlog: Buffer[] = [];
  #isDirty = false;
  #isSyncing = false;
  #hasFailed = false;
  #waiting: (() => void)[] = [];
  #retry: NodeJS.Timeout | undefined;

  /** With `anew`, a world that is there is set aside, once `create` has made the one to take its place. */
  static async open(given: string, create: () => Promise<World>, log: Log, anew = false): Promise<Store> {
    mkdirSync(dirname(given), { recursive: true });
    const path = existsSync(given) ? realpathSync(given) : given;
    const unlock = await lock(path, log);
    let found: Recovered | null = null;
    try {
      found = recover(path);
      const isNew = found === null || anew;
      if (found === null || anew) {
        const world = await create();
        if (found) log(`The world that was kept is now in ${setAside(path, found.world)}`);
        const old = found;
        found = firstSnapshot(path, world);
        old?.world.free();
      }
      return new Store(path, found, isNew, unlock, log);
    } catch (error) {
      found?.world.free();
      unlock();
      throw error;
    }
  }

  private constructor(path: string, found: Recovered, isNew: boolean, unlock: () => void, log: Log) {
    [this.#path, this.world, this.isNew, this.#unlock, this.#log] = [path, found.world, isNew, unlock, log];
    const journal = journalOf(path);
    if (found.end === null) restartJournal(journal, found.header);
    this.#file = openSync(journal, 'r+');
    this.#length = found.end ?? HEADER_BYTES;
    this.#snapshotAt = Math.max(SMALLEST_JOURNAL, found.snapshotBytes);
    ftruncateSync(this.#file, this.#length);
    removeLeftovers(path);
    if (found.isTorn) log(`The last entry of ${journal} was torn, and has been dropped.`);
    this.ended = new Promise((resolve) => {
      this.#end = resolve;
    });
    // What a killed server wrote may not have reached the disk, and clients are about to build on it.
    this.#isDirty = true;
    this.#syncSoon();
  }

  /** Throws if the disk doesn't take an entry that can be refused. Any other is kept until it does. */
  append(entry: Uint8Array, refusable: boolean): void {
    const record = recordOf(entry);
    try {
      if (this.#hasFailed) throw new Error('the disk has failed');
      this.#write(this.#backlog.length > 0 ? Buffer.concat([...this.#backlog, record]) : record);
      this.#backlog = [];
      this.#setFault(null);
    } catch (error) {
      this.#setFault(messageOf(error));
      if (refusable) throw error;
      this.#backlog.push(record);
    }
  }

  /** Runs an action once every entry so far has been synced, after those that wait already. */
  whenStored(action: () => void): void {
    if (this.#isSyncing) this.#waiting.push(action);
    else action();
  }

  async close(): Promise<void> {
    while (this.#isSyncing && !this.#hasFailed) {
      await Promise.race([this.ended, new Promise<void>((resolve) => this.whenStored(resolve))]);
    }
    clearTimeout(this.#retry);
    const hasChanged = this.#length > HEADER_BYTES || this.#backlog.length > 0;
    const isInSnapshot = !this.#hasFailed && (!hasChanged || this.#trySnapshot());
    closeSync(this.#file);
    if (isInSnapshot) remove(journalOf(this.#path));
    this.world.free();
    this.#unlock();
    this.#end(null);
  }

  #write(bytes: Buffer): void {
    try {
      for (let done = 0; done < bytes.length; ) {
        done += writeSync(this.#file, bytes, done, bytes.length - done, this.#length + done);
      }
    } catch (error) {
      ftruncateSync(this.#file, this.#length);
      throw error;
    }
    this.#length += bytes.length;
    this.#isDirty = true;
    this.#syncSoon();
  }

  /** One sync serves all the entries that were written while the last one ran. */
  #syncSoon(): void {
    if (this.#isSyncing) return;
    this.#isSyncing = true;
    setImmediate(() => this.#sync());
  }

  #sync(): void {
    const covered = this.#waiting.splice(0);
    this.#isDirty = false;
    fdatasync(this.#file, (error) => {
      // The system may have dropped the pages that it could not write, so a second sync would prove nothing.
      if (error && !this.#trySnapshot()) return this.#fail(error);
      for (const action of covered) action();
      if (this.#length > this.#snapshotAt && !this.#trySnapshot()) this.#snapshotAt = this.#length + SMALLEST_JOURNAL;
      if (this.#hasFailed) return;
      if (this.#isDirty) return this.#sync();
      this.#isSyncing = false;
      for (const action of this.#waiting.splice(0)) action();
    });
  }

  /** Puts the world in a new snapshot, with an empty journal. At every moment the files on the disk make a pair. */
  #trySnapshot(): boolean {
    const [path, journal, snapshot] = [this.#path, journalOf(this.#path), this.world.save()];
    try {
      writeSynced(`${path}.next`, snapshot, statSync(path, { throwIfNoEntry: false })?.mode);
      writeSynced(`${journal}.next`, headerFor(snapshot));
      syncFolder(dirname(path));
      rename(`${path}.next`, path);
    } catch (error) {
      removeLeftovers(path);
      if (this.fault === null) this.#log(`A snapshot could not be written: ${messageOf(error)}`);
      return false;
    }
    try {
      syncFolder(dirname(path));
      const file = openSync(`${journal}.next`, 'r+');
      closeSync(this.#file);
      this.#file = file;
      renameSynced(`${journal}.next`, journal);
    } catch (error) {
      this.#fail(error);
      return false;
    }
    [this.#length, this.#snapshotAt] = [HEADER_BYTES, Math.max(SMALLEST_JOURNAL, snapshot.length)];
    [this.#backlog, this.#isDirty] = [[], false];
    this.#setFault(null);
    return true;
  }

  #setFault(fault: string | null): void {
    if (fault !== null) this.#retry ??= setTimeout(() => this.#tryAgain(), RETRY_MS).unref();
    if ((fault === null) === (this.fault === null)) return;
    this.fault = fault;
    this.#log(
      fault === null ? 'The disk takes changes again.' : `Changes are refused until the disk takes them: ${fault}`,
    );
  }

  #tryAgain(): void {
    this.#retry = undefined;
    if (this.fault !== null && !this.#isSyncing && !this.#hasFailed) this.#trySnapshot();
    this.#setFault(this.fault);
  }

  /** What waits is never run, so nothing is answered that the disk may lack. */
  #fail(cause: unknown): void {
    [this.#hasFailed, this.#isSyncing] = [true, true];
    const message = `The disk has failed, so the server has stopped: ${messageOf(cause)}. No answered change is lost.`;
    this.#end(new ServerError('storage', message, { cause }));
  }
}

/** Copies the world to a new file beside its own, and drops the journal that the copy includes. */
function setAside(path: string, world: World): string {
  const numbered = (number: number): string => `${path.replace(/\.bwld$/i, '')}.old${number}.bwld`;
  let number = 1;
  while (existsSync(numbered(number))) number++;
  replaceFile(numbered(number), world.save());
  remove(journalOf(path));
  return numbered(number);
}

function firstSnapshot(path: string, world: World): Recovered {
  const snapshot = world.save();
  replaceFile(path, snapshot);
  return { world, snapshotBytes: snapshot.length, header: headerFor(snapshot), end: null, isTorn: false };
}

/** The next journal is the only proof that the old one is spent, so it stays whole until that has gone. */
function restartJournal(journal: string, header: Buffer): void {
  remove(journal);
  syncFolder(dirname(journal));
  replaceFile(journal, header);
}

function removeLeftovers(path: string): void {
  for (const file of [path, journalOf(path)]) remove(`${file}.next`);
}

import type { World } from 'basewright';
import { messageOf, ServerError } from '../error.js';
import { History } from './history.js';
import { restore } from './restore.js';
import { signal } from './signal.js';
import type { Log, StoredWorld, WorldStore, WorldWriter } from './world-store.js';

/** A snapshot is taken when the journal has outgrown the last one, and this. */
const SMALLEST_JOURNAL = 1 << 20;
/** Roughly what a store adds to each entry. */
const ENTRY_BYTES = 12;
/** Saving more pieces than this would hold up the answers, so another thread makes their snapshots. */
const MOST_PIECES_TO_SAVE = 100_000;
/** On closing, the store has this long to take the last changes. */
const SETTLING_MS = 10_000;

interface Opening {
  /** Makes the world, the first time. */
  create(): World | Promise<World>;
  /** With this, a world that is there is given to it, once `create` has made the one to take its place. */
  setAside?: ((old: World) => void) | undefined;
  log: Log;
}

/** A world in memory, with its writer. It groups the changes, says when they are durable, and takes snapshots. */
export class KeptWorld {
  readonly world: World;
  readonly isNew: boolean;
  readonly #end = signal<Error | null>();
  /** Resolves once it is closed, or to the failure after which nothing more is stored or answered. */
  readonly ended = this.#end.promise;
  readonly #writer: WorldWriter;
  readonly #log: Log;
  #history: History | null = null;
  #journalBytes = 0;
  #snapshotAt = 0;
  #compacting: Promise<void> | null = null;
  #isDirty = false;
  /** What the running flush covers, if one runs, and what waits for the next. */
  #covered: (() => void)[] | null = null;
  #waiting: (() => void)[] = [];
  #hasFailed = false;

  static async open(store: WorldStore, id: string, { create, setAside, log }: Opening): Promise<KeptWorld> {
    const { found, writer } = await store.take(id);
    let [old, made]: (World | null)[] = [null, null];
    try {
      old = found && restore(found, id);
      if (found && old && !setAside) return await new KeptWorld(old, found, false, writer, log).#ready();
      made = await create();
      if (old) setAside?.(old);
      old?.free();
      const snapshot = made.save();
      await writer.compact(Promise.resolve(snapshot));
      return new KeptWorld(made, { snapshot, entries: [] }, true, writer, log);
    } catch (error) {
      for (const world of [old, made]) world?.free();
      await writer.release();
      throw error;
    }
  }

  private constructor(world: World, stored: StoredWorld, isNew: boolean, writer: WorldWriter, log: Log) {
    [this.world, this.isNew, this.#writer, this.#log] = [world, isNew, writer, log];
    this.#startFrom(stored);
    void writer.lost.then((error) => this.#fail(error));
  }

  /** Why changes are being refused. */
  get fault(): string | null {
    return this.#writer.fault;
  }

  /** Whether `whenStored` would wait for a fault to end. */
  get isStuck(): boolean {
    return this.#hasFailed || (this.fault !== null && !this.#isStored);
  }

  get #isStored(): boolean {
    return !this.#isDirty && this.#covered === null && !this.#hasFailed && this.#writer.isHeld;
  }

  /** Throws if the store doesn't take an entry that can be refused. */
  append(entry: Uint8Array, refusable: boolean): void {
    if (this.#hasFailed && !refusable) return;
    if (this.#hasFailed) throw new Error('the world is no longer stored');
    this.#writer.append(entry, refusable);
    this.#history?.add(entry);
    this.#journalBytes += ENTRY_BYTES + entry.length;
    this.#flushSoon();
  }

  /** Runs an action once every entry so far is durable, after those that wait already. After a failure, never. */
  whenStored(action: () => void): void {
    if (this.#hasFailed) return;
    if (!this.#writer.isHeld) this.#flushSoon();
    if (this.#isDirty) this.#waiting.push(action);
    else if (this.#covered) this.#covered.push(action);
    else action();
  }

  /** Resolves when every entry so far is durable, or it has failed. It fails if that takes too long. */
  async settle(): Promise<void> {
    const message = 'The last changes could not be stored in time. No answered change is lost.';
    const timer = setTimeout(() => this.#fail(new ServerError('storage', message)), SETTLING_MS);
    await Promise.race([this.ended, new Promise<void>((resolve) => this.whenStored(resolve))]);
    clearTimeout(timer);
  }

  /** Takes a last snapshot, and lets go of the world and the writer. */
  async close(): Promise<void> {
    do await Promise.resolve(this.#compacting).then(() => this.settle());
    while (this.#compacting);
    const last = this.#hasFailed || this.#journalBytes === 0 ? null : this.world.save();
    this.world.free();
    try {
      if (last) await this.#writer.compact(Promise.resolve(last)).catch((error) => this.#noSnapshot(error));
      await this.#writer.release();
    } finally {
      this.#end.resolve(null);
    }
  }

  /** What a killed server wrote may not have reached the disk, and clients are about to build on it. */
  async #ready(): Promise<this> {
    this.#flushSoon();
    await this.settle();
    if (this.#hasFailed) throw await this.ended;
    return this;
  }

  #startFrom(stored: StoredWorld): void {
    this.#history = this.world.size > MOST_PIECES_TO_SAVE ? new History(stored) : null;
    this.#journalBytes = stored.entries.reduce((sum, entry) => sum + ENTRY_BYTES + entry.length, 0);
    this.#snapshotAt = Math.max(SMALLEST_JOURNAL, stored.snapshot.length);
  }

  #flushSoon(): void {
    if (!this.#isDirty && !this.#covered) setImmediate(() => this.#flush());
    this.#isDirty = true;
  }

  /** One flush serves all the entries that came while the last one ran. */
  async #flush(): Promise<void> {
    const covered = this.#waiting;
    [this.#covered, this.#waiting, this.#isDirty] = [covered, [], false];
    // A process that was paused can wake to an old flush's end, when the world has long had another writer.
    do await this.#writer.flush();
    while (!this.#writer.isHeld);
    if (this.#hasFailed) return;
    for (const action of covered) action();
    this.#covered = null;
    if (this.#journalBytes > this.#snapshotAt) this.#compacting ??= this.#compact();
    if (this.#isDirty) void this.#flush();
  }

  async #compact(): Promise<void> {
    const [history, journalBytes] = [this.#history, this.#journalBytes];
    const making = history ? history.merge() : Promise.resolve(this.#save());
    this.#journalBytes = 0;
    try {
      await this.#writer.compact(making);
      this.#snapshotAt = Math.max(SMALLEST_JOURNAL, (await making).length);
    } catch (error) {
      await making.catch(() => (this.#history = null));
      this.#journalBytes += journalBytes;
      this.#snapshotAt = this.#journalBytes + SMALLEST_JOURNAL;
      this.#noSnapshot(error);
    }
    this.#compacting = null;
  }

  #save(): Uint8Array {
    const snapshot = this.world.save();
    this.#startFrom({ snapshot, entries: [] });
    return snapshot;
  }

  #noSnapshot(error: unknown): void {
    if (!this.#hasFailed) this.#log(`A snapshot could not be written: ${messageOf(error)}`);
  }

  #fail(error: Error): void {
    [this.#hasFailed, this.#waiting] = [true, []];
    this.#end.resolve(error);
  }
}

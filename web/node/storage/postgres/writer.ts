import { ServerError } from '../../error.js';
import { type Signal, signal } from '../signal.js';
import type { WorldWriter } from '../world-store.js';
import type { Batches, Member, Share } from './batches.js';
import type { Database } from './database.js';
import { COMPACT, RELEASE } from './sql.js';

/** A lease that cannot be ended runs out, so this is not worth a long wait. */
const RELEASING_MS = 2000;

export interface Lease {
  id: string;
  holder: string;
  /** The number of the world's last entry. */
  stored: number;
  /** By `performance.now`, which goes on while the process is paused. */
  heldUntil: number;
}

export class PostgresWriter implements WorldWriter, Member {
  readonly #lost = signal<Error>();
  readonly #released = signal();
  readonly lost = this.#lost.promise;
  readonly released = this.#released.promise;
  readonly #lease: Lease;
  readonly #database: Database;
  readonly #batches: Batches;
  readonly #unstored: Uint8Array[] = [];
  /** The flushes that wait for the next batch. */
  readonly #flushes: Signal[] = [];

  constructor(lease: Lease, database: Database, batches: Batches) {
    [this.#lease, this.#database, this.#batches] = [lease, database, batches];
    batches.add(this);
  }

  get fault(): string | null {
    return this.#batches.fault;
  }

  get isHeld(): boolean {
    return performance.now() < this.#lease.heldUntil;
  }

  append(entry: Uint8Array, refusable: boolean): void {
    if (refusable && this.fault !== null) throw new Error(this.fault);
    this.#unstored.push(entry);
  }

  flush(): Promise<void> {
    const flushed = signal();
    this.#flushes.push(flushed);
    this.#batches.include(this);
    return flushed.promise;
  }

  async compact(making: Promise<Uint8Array>): Promise<void> {
    const last = this.#lease.stored + this.#unstored.length;
    const { buffer, byteOffset, length } = await making;
    // The next writer numbers its entries on from the last one that was sent, so the snapshot must not be ahead of that.
    if (this.#lease.stored < last) await Promise.race([this.flush(), this.lost, this.released]);
    if (this.#lease.stored < last) throw new Error('its last changes are not stored');
    const values = [this.#lease.holder, last, Buffer.from(buffer, byteOffset, length)];
    const rows = await this.#database.query(COMPACT, values);
    if (rows.length === 0) throw this.#lose();
  }

  async release(): Promise<void> {
    this.#stop();
    await this.#database.query(RELEASE, [this.#lease.holder], RELEASING_MS).catch(() => {});
    this.#released.resolve();
  }

  share(): Share {
    const [{ holder, stored }, entries, flushes] = [this.#lease, this.#unstored.slice(), this.#flushes.length];
    const done = (heldUntil: number | null): void => {
      if (heldUntil === null) return void this.#lose();
      Object.assign(this.#lease, { stored: stored + entries.length, heldUntil });
      this.#unstored.splice(0, entries.length);
      for (const flushed of this.#flushes.splice(0, flushes)) flushed.resolve();
    };
    return { holder, stored, entries, done };
  }

  #lose(): Error {
    const error = new ServerError(
      'locked',
      `Another server has taken ${this.#lease.id}, or the database has been set back.`,
    );
    this.#stop();
    this.#lost.resolve(error);
    return error;
  }

  #stop(): void {
    this.#lease.heldUntil = 0;
    this.#batches.remove(this);
  }
}

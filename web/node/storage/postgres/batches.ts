import { setImmediate, setTimeout } from 'node:timers/promises';
import { messageOf } from '../../error.js';
import type { Log } from '../world-store.js';
import type { Database } from './database.js';
import { APPEND } from './sql.js';

const RENEWALS_IN_A_LEASE = 4;
const RETRY_MS = 250;
/** The database counts as down when a batch has taken this long, and a millisecond more for each KB. */
const PATIENCE_MS = 5000;

/** One writer's part of a batch. */
export interface Share {
  holder: string;
  /** The number of its last entry that is durable. These follow it. */
  stored: number;
  entries: readonly Uint8Array[];
  /** With the time until which nobody else can have the world, or null if somebody has. */
  done(heldUntil: number | null): void;
}

export interface Member {
  share(): Share;
}

/** Sends the entries of all of a store's worlds together, one statement at a time, and keeps their leases running. */
export class Batches {
  /** Why the last batch failed. It is sent again until it passes. */
  fault: string | null = null;
  readonly #database: Database;
  readonly #leaseSeconds: number;
  readonly #log: Log;
  readonly #members = new Set<Member>();
  readonly #due = new Set<Member>();
  #renewing: NodeJS.Timeout | undefined;
  #isRunning = false;

  constructor(database: Database, leaseSeconds: number, log: Log) {
    [this.#database, this.#leaseSeconds, this.#log] = [database, leaseSeconds, log];
  }

  add(member: Member): void {
    this.#members.add(member);
    const renew = (): void => {
      for (const each of this.#members) this.include(each);
    };
    this.#renewing ??= setInterval(renew, (1000 * this.#leaseSeconds) / RENEWALS_IN_A_LEASE).unref();
  }

  remove(member: Member): void {
    for (const set of [this.#members, this.#due]) set.delete(member);
    if (this.#members.size > 0) return;
    clearInterval(this.#renewing);
    [this.#renewing, this.fault] = [undefined, null];
  }

  /** In the next batch. */
  include(member: Member): void {
    if (this.#members.has(member)) this.#due.add(member);
    if (!this.#isRunning) void this.#run();
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    for (await setImmediate(); this.#due.size > 0; await setImmediate()) {
      const members = [...this.#due];
      this.#due.clear();
      try {
        await this.#send(members.map((member) => member.share()));
      } catch (error) {
        for (const member of members) this.include(member);
        if (this.#members.size > 0) this.#setFault(messageOf(error));
        await setTimeout(RETRY_MS);
      }
    }
    this.#isRunning = false;
  }

  async #send(shares: readonly Share[]): Promise<void> {
    // The database starts the lease later than this, so here it runs out first.
    const heldUntil = performance.now() + 1000 * this.#leaseSeconds;
    const entries = shares.flatMap((share) => share.entries);
    const values = [
      this.#leaseSeconds,
      shares.map(({ holder }) => holder),
      shares.map(({ stored }) => stored),
      shares.map(({ stored, entries }) => stored + entries.length),
      shares.flatMap(({ holder, entries }) => entries.map(() => holder)),
      shares.flatMap(({ stored, entries }) => entries.map((_, index) => stored + index + 1)),
      entries.map(({ buffer, byteOffset, length }) => Buffer.from(buffer, byteOffset, length)),
    ];
    const patience = entries.reduce((ms, entry) => ms + entry.length / 1000, PATIENCE_MS);
    const rows = await this.#database.query<{ holder: string }>(APPEND, values, patience);
    const lost = new Set(rows.map(({ holder }) => holder));
    this.#setFault(null);
    for (const share of shares) share.done(lost.has(share.holder) ? null : heldUntil);
  }

  #setFault(fault: string | null): void {
    if ((fault === null) === (this.fault === null)) return;
    this.fault = fault;
    this.#log(fault === null ? 'The database takes changes again.' : `Changes are refused for now. ${fault}`);
  }
}

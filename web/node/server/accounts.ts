/** What each player may take of the server, over all its connections, and what all may take together. */
import type { Owner } from 'basewright';
import type { Denial } from './admission.js';
import { Allowance } from './allowance.js';

const MOST_SEATS = 2000;
const SEATS_EACH = 16;
/** Work is counted in messages. One counts once more for each so many of its bytes. */
const BYTES_PER_MESSAGE = 8 << 10;
/** A player that sends this many times its rate limit is no longer worth answering. */
const FLOOD_FACTOR = 10;
const FLOOD_SECONDS = 4;
/** For passing on names and ghosts. Little can be saved up, since others wait while it is spent. */
const RELAYED_A_SECOND = 1000;
const RELAY_SECONDS = 0.1;
/** For what is sent on joining: 1 MiB a second, in bursts of 64. */
const JOINING_A_SECOND = 128;
const JOINING_SECONDS = 64;
/** Everybody together may send, and have passed on, as much as so many players. */
const PLAYERS_IN_TOTAL = 20;

export const keyOf = ({ type, id }: Owner): string => JSON.stringify([type, id]);

export const workOf = (bytes: number): number => 1 + bytes / BYTES_PER_MESSAGE;

class Tally {
  seats = 0;
  readonly sent: Allowance;
  readonly relayed: Allowance;

  constructor(requestsPerSecond: number, players: number) {
    this.sent = new Allowance(players * FLOOD_FACTOR * Math.max(requestsPerSecond, 50), FLOOD_SECONDS);
    this.relayed = new Allowance(players * RELAYED_A_SECOND, RELAY_SECONDS);
  }
}

/** One player's share. All that is charged to it is charged to the total too. */
export class Account {
  readonly #own: Tally;
  readonly #total: Tally;
  readonly #joining = new Allowance(JOINING_A_SECOND, JOINING_SECONDS);

  constructor(own: Tally, total: Tally) {
    [this.#own, this.#total] = [own, total];
  }

  /** Why it cannot have another connection. The planner tries again after a 503, and shows any other message. */
  get denial(): Denial | null {
    if (this.#total.seats >= MOST_SEATS) return { status: 503, message: 'The server takes no more clients just now.' };
    if (this.#own.seats >= SEATS_EACH) {
      return { status: 429, message: `A player may have ${SEATS_EACH} connections at most. Close one of the others.` };
    }
    const mustWait = this.#joining.isSpent || this.isFlooding;
    return mustWait ? { status: 503, message: 'You have asked too much of the server. Wait a moment.' } : null;
  }

  /** When the total is spent, those go who send more than their rate limit. */
  get isFlooding(): boolean {
    return this.#own.sent.load > (this.#total.sent.isSpent ? 1 / FLOOD_FACTOR : 1);
  }

  get mayRelay(): boolean {
    return !this.#own.relayed.isSpent && !this.#total.relayed.isSpent;
  }

  /** Then forgetting it gives the player nothing. */
  get isIdle(): boolean {
    const { seats, sent, relayed } = this.#own;
    return seats === 0 && [sent, relayed, this.#joining].every(({ load }) => load === 0);
  }

  countSeats(change: 1 | -1): void {
    for (const tally of [this.#own, this.#total]) tally.seats += change;
  }

  charge(kind: 'sent' | 'relayed', work: number): void {
    for (const tally of [this.#own, this.#total]) tally[kind].charge(work);
  }

  chargeJoining(work: number): void {
    this.#joining.charge(work);
  }
}

/** An account outlasts its connections, so that joining again clears no debt. */
export class Accounts {
  readonly #byPlayer = new Map<string, Account>();
  readonly #requestsPerSecond: number;
  readonly #total: Tally;

  constructor(requestsPerSecond: number) {
    this.#requestsPerSecond = requestsPerSecond;
    this.#total = new Tally(requestsPerSecond, PLAYERS_IN_TOTAL);
  }

  of(player: Owner): Account {
    const key = keyOf(player);
    const account = this.#byPlayer.get(key) ?? new Account(new Tally(this.#requestsPerSecond, 1), this.#total);
    this.#byPlayer.set(key, account);
    return account;
  }

  forgetIdle(): void {
    for (const [key, account] of this.#byPlayer) if (account.isIdle) this.#byPlayer.delete(key);
  }
}

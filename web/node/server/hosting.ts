import { BasewrightError, type Owner, type Vec3 } from 'basewright';
import { Authority } from 'basewright/net';
import type { KeptWorld } from '../storage/kept-world.js';
import type { Log } from '../storage/world-store.js';
import { Accounts, keyOf } from './accounts.js';
import type { Denial, Player } from './admission.js';
import type { HostOptions } from './options.js';
import type { Mode } from './plugins.js';
import { type Line, Seat, type Table } from './seat.js';
import { Turns } from './turns.js';

const TICK_MS = 1000;
const TOUCH_TICKS = 60;
/** Both need access to the old piece, and cost what the new one costs. */
const SWAPS = ['replace', 'upgrade'] as const;
/** What an authority takes from any client, unless it is denied. */
const BASICS = ['place', 'placeAll', 'salvage', 'setData'] as const;
const STUCK: Denial = { status: 503, message: 'The server cannot save changes just now. Wait a moment.' };

/** A kept world at work, whatever the transport: its authority, its players' seats and limits, and its clock. */
export class Hosting implements Table {
  readonly authority: Authority;
  readonly turns = new Turns();
  /** Whether a client is sent only the regions around it. */
  readonly isPartial: boolean;
  /** What clients other than editors may ask. */
  readonly permitted: string[];
  refusals = 0;
  readonly #kept: KeptWorld;
  readonly #accounts: Accounts;
  readonly #seats = new Set<Seat>();
  readonly #isSurvival: boolean;
  readonly #log: Log;
  readonly #timer: NodeJS.Timeout;
  /** Where the host last said that each player stands. */
  readonly #positions = new Map<string, Vec3>();
  #ticks = 0;
  #tickedAt = performance.now();

  constructor(kept: KeptWorld, options: HostOptions & { mode: Mode; log: Log }) {
    [this.#kept, this.#log, this.#isSurvival] = [kept, options.log, options.mode === 'survival'];
    const { trustPosition = true, allow = [], deny = [], interest = this.#isSurvival ? 2 : 'all' } = options;
    this.isPartial = interest !== 'all';
    const requestsPerSecond = options.requestsPerSecond ?? 50;
    this.#accounts = new Accounts(requestsPerSecond);
    const allowed = [...allow, ...(deny.includes('place') || deny.includes('salvage') ? [] : SWAPS)];
    const isDenied = (name: (typeof deny)[number]): boolean =>
      deny.includes(name) || (name === 'placeAll' && deny.includes('place'));
    this.permitted = [...BASICS, ...allowed].filter((name) => !isDenied(name));
    this.authority = new Authority(kept.world, {
      interest,
      allow: allowed,
      deny,
      forbid: this.#isSurvival ? [] : ['advance'],
      trustPosition,
      requestsPerSecond,
      journal: (entry, refusable) => this.#journal(entry, refusable),
    });
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  /** Why a player cannot have a seat. */
  denialOf(player: Owner): Denial | null {
    return this.#kept.isStuck ? STUCK : this.#accounts.of(player).denial;
  }

  isEditor(player: Player): boolean {
    return player.editor ?? !this.#isSurvival;
  }

  seat(player: Player, line: Line): Seat {
    const position = player.position ?? this.#positions.get(keyOf(player));
    const known = { ...player, position, editor: this.isEditor(player) };
    const seat = new Seat(known, this.#accounts.of(player), line, this);
    seat.account.countSeats(1);
    this.#seats.add(seat);
    this.#touch(seat);
    return seat;
  }

  unseat(seat: Seat): void {
    if (!this.#seats.delete(seat)) return;
    seat.connection.close();
    seat.account.countSeats(-1);
  }

  readonly setPosition = (player: Owner, position: Vec3): void => {
    const isPoint = Array.isArray(position) && position.length === 3 && position.every(Number.isFinite);
    if (typeof player?.type !== 'string' || typeof player.id !== 'string' || !isPoint) {
      throw new BasewrightError('invalidArgument', 'setPosition takes a player, { type, id }, and then [x, y, z]');
    }
    for (const { player: other, connection } of this.#seats) {
      if (other.id === player.id && other.type === player.type) connection.update({ position });
    }
    this.#positions.set(keyOf(player), structuredClone(position));
  };

  whenStored(action: () => void): void {
    this.#kept.whenStored(action);
  }

  /** Stops the clock, and resolves when the answers that are due have been sent, or never can be. */
  stop(): Promise<void> {
    clearInterval(this.#timer);
    this.turns.releaseAll();
    return this.#kept.settle();
  }

  /** Stops, stores the world and frees it. */
  async close(): Promise<void> {
    await this.stop();
    await this.#kept.close().finally(() => this.authority.close());
  }

  #journal(entry: Uint8Array, refusable: boolean): void {
    try {
      this.#kept.append(entry, refusable);
    } catch (error) {
      this.refusals++;
      throw error;
    }
  }

  #tick(): void {
    const seconds = (performance.now() - this.#tickedAt) / 1000;
    this.#tickedAt += seconds * 1000;
    this.#accounts.forgetIdle();
    const { world } = this.#kept;
    // In Unturned only joining counts as a visit, and staying doesn't.
    const isStayingAVisit = ++this.#ticks % TOUCH_TICKS === 0 && world.rules.preset !== 'vanilla';
    if (isStayingAVisit) for (const seat of this.#seats) this.#touch(seat);
    try {
      if (this.#isTimePassing) world.advance(seconds);
    } catch (error) {
      this.#log(`The clock stands still, since a hook threw: ${error}`);
    }
  }

  /** While nobody can build or repair, nothing decays. */
  get #isTimePassing(): boolean {
    return this.#isSurvival && this.#kept.fault === null;
  }

  #touch({ player: { type, id, group } }: Seat): void {
    if (this.#isTimePassing) this.#kept.world.touch({ type, id, group });
  }
}

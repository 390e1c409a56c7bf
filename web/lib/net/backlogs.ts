import type { Owner } from '../wasm/basewright.js';
import { BACKLOG_BYTES, type Outlet, type Tally } from './connection.js';

/** One player's connections may be as far behind as two may. */
const forPlayer = (largestBurst: number): number => 2 * (BACKLOG_BYTES + largestBurst);
const forAll = (largestBurst: number): number => (256 << 20) + largestBurst;

type Drop = (id: number) => void;

/** Connections that share a limit. */
class Group implements Tally {
  readonly outlets = new Map<number, Outlet>();
  #backlog = 0;
  readonly #limit: typeof forAll;
  readonly #leastLimit: number;
  readonly #suspects: Set<Group>;

  /** It is among the `suspects` whenever it may be past its limit. */
  constructor(limit: typeof forAll, suspects: Set<Group>) {
    [this.#limit, this.#leastLimit, this.#suspects] = [limit, limit(0), suspects];
  }

  count(bytes: number): void {
    this.#backlog += bytes;
    if (this.#backlog > this.#leastLimit) this.#suspects.add(this);
  }

  trim(drop: Drop): void {
    if (this.#excess <= 0) return;
    for (const outlet of this.outlets.values()) outlet.measure();
    let excess = this.#excess;
    for (const [id, { backlog }] of [...this.outlets].sort(([, a], [, b]) => b.backlog - a.backlog)) {
      if (excess <= 0) return;
      excess -= backlog;
      drop(id);
    }
  }

  get #excess(): number {
    let largest = 0;
    for (const { largestBurst } of this.outlets.values()) largest = Math.max(largest, largestBurst);
    return this.#backlog - this.#limit(largest);
  }
}

/** What the transports have yet to send, for each player and in total. */
export class Backlogs {
  readonly #suspects = new Set<Group>();
  readonly #all = new Group(forAll, this.#suspects);
  readonly #byPlayer = new Map<string, Group>();
  readonly #players = new Map<number, string>();

  add(id: number, player: Owner, outlet: Outlet): void {
    const key = JSON.stringify([player.type, player.id]);
    const own = this.#byPlayer.get(key) ?? new Group(forPlayer, this.#suspects);
    this.#players.set(id, key);
    this.#byPlayer.set(key, own);
    for (const group of [own, this.#all]) group.outlets.set(id, outlet);
    outlet.countIn([own, this.#all]);
  }

  remove(id: number): void {
    const key = this.#players.get(id) ?? '';
    const own = this.#byPlayer.get(key);
    own?.outlets.get(id)?.countIn([]);
    for (const map of [this.#all.outlets, this.#players, own?.outlets]) map?.delete(id);
    if (own?.outlets.size === 0) this.#byPlayer.delete(key);
  }

  /** Before more is sent, drops those furthest behind until the limits hold. */
  trim(drop: Drop): void {
    if (this.#suspects.size === 0) return;
    for (const group of [...this.#suspects]) if (group !== this.#all) group.trim(drop);
    if (this.#suspects.has(this.#all)) this.#all.trim(drop);
    this.#suspects.clear();
  }
}

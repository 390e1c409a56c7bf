import type { Owner } from '../wasm/basewright.js';
import { BACKLOG_BYTES, type Outlet } from './connection.js';

/** One player's connections may be as far behind as two may. */
const forPlayer = (largestBurst: number): number => 2 * (BACKLOG_BYTES + largestBurst);
const forAll = (largestBurst: number): number => (256 << 20) + largestBurst;

type Outlets = Map<number, Outlet>;

/** What the transports have yet to send, for each player and in total. */
export class Backlogs {
  readonly #all: Outlets = new Map();
  readonly #byPlayer = new Map<string, Outlets>();
  readonly #players = new Map<number, string>();

  add(id: number, player: Owner, outlet: Outlet): void {
    const key = JSON.stringify([player.type, player.id]);
    this.#all.set(id, outlet);
    this.#players.set(id, key);
    this.#byPlayer.set(key, (this.#byPlayer.get(key) ?? new Map()).set(id, outlet));
  }

  remove(id: number): void {
    const key = this.#players.get(id) ?? '';
    for (const map of [this.#all, this.#players, this.#byPlayer.get(key)]) map?.delete(id);
    if (this.#byPlayer.get(key)?.size === 0) this.#byPlayer.delete(key);
  }

  /** Before more is sent to these connections, drops those furthest behind until the limits hold. */
  trim(receivers: readonly number[], drop: (id: number) => void): void {
    const players = new Set(receivers.map((id) => this.#byPlayer.get(this.#players.get(id) ?? '')));
    for (const outlets of players) if (outlets) trim(outlets, forPlayer, drop);
    trim(this.#all, forAll, drop);
  }
}

function trim(outlets: Outlets, limit: typeof forAll, drop: (id: number) => void): void {
  if (excessOf(outlets, limit) <= 0) return;
  for (const outlet of outlets.values()) outlet.measure();
  let excess = excessOf(outlets, limit);
  for (const [id, { backlog }] of [...outlets].sort(([, a], [, b]) => b.backlog - a.backlog)) {
    if (excess <= 0) return;
    excess -= backlog;
    drop(id);
  }
}

function excessOf(outlets: Outlets, limit: typeof forAll): number {
  let [total, largest] = [0, 0];
  for (const { backlog, largestBurst } of outlets.values()) {
    total += backlog;
    largest = Math.max(largest, largestBurst);
  }
  return total - limit(largest);
}

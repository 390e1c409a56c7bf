import type { Client } from '@colyseus/core';
import { type Denied, WIRE } from 'basewright/colyseus/client';
import { messageOf } from '../error.js';
import type { Denial, Player } from '../server/admission.js';
import type { Hosting } from '../server/hosting.js';
import type { Seat } from '../server/seat.js';

/** Colyseus's closing code for an error. */
const WITH_ERROR = 4002;
/** The authority refuses a longer request, so no more of one is kept. */
const MOST_BYTES = 256 << 10;
const ASKED_TWICE: Denial = { status: 400, message: 'A client can ask for the world only once.' };

/** A room's client, who has a seat from when it asks for the world. */
export class Visitor {
  readonly #client: Client;
  readonly #hosting: Hosting;
  #player: Player;
  #seat: Seat | null = null;
  #hasAsked = false;
  #parts: Uint8Array[] = [];
  #partBytes = 0;

  constructor(client: Client, player: Player, hosting: Hosting) {
    [this.#client, this.#player, this.#hosting] = [client, player, hosting];
  }

  open(): void {
    const denial = this.#hasAsked ? ASKED_TWICE : this.#hosting.denialOf(this.#player);
    this.#hasAsked = true;
    if (denial) this.#deny({ message: denial.message, isFinal: denial.status !== 503 });
    else this.#sitDown();
  }

  receive(bytes: unknown, isLast: boolean): void {
    const seat = this.#seat;
    if (!seat || !(bytes instanceof Uint8Array) || !seat.admits(bytes.length)) return;
    // A transport may use its buffer again.
    if (bytes.length > 0) this.#parts.push(isLast ? bytes : new Uint8Array(bytes));
    this.#partBytes += bytes.length;
    if (!isLast && this.#partBytes <= MOST_BYTES) return;
    this.#partBytes = 0;
    seat.receive(Buffer.concat(this.#parts.splice(0)));
  }

  ping(): void {
    if (this.#seat?.admits(0)) this.#client.send(WIRE.ping);
  }

  update(change: Pick<Player, 'position' | 'group'>): void {
    this.#seat?.connection.update(change);
    this.#player = { ...this.#player, ...change };
  }

  leave(): void {
    if (this.#seat) this.#hosting.unseat(this.#seat);
  }

  #sitDown(): void {
    const client = this.#client;
    try {
      this.#seat = this.#hosting.seat(this.#player, {
        send: (message) => client.sendBytes(WIRE.data, message),
        backlog: () => (client.ref as { bufferedAmount?: number }).bufferedAmount ?? 0,
        close: () => this.#hosting.whenStored(() => client.leave(WITH_ERROR)),
      });
    } catch (error) {
      this.#deny({ message: `The server cannot seat this player: ${messageOf(error)}`, isFinal: true });
    }
  }

  #deny(denied: Denied): void {
    this.#client.send(WIRE.denied, denied);
    this.#client.leave(WITH_ERROR);
  }
}

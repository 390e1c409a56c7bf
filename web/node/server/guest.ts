import { randomBytes } from 'node:crypto';
import type { Duplex } from 'node:stream';
import type { Connection } from 'basewright/net';
import type { WebSocket } from 'ws';
import { type Account, workOf } from './accounts.js';
import type { Player } from './admission.js';
import type { Hosting } from './hosting.js';
import type { Person } from './presence.js';
import type { Seat } from './seat.js';

/** Closing codes of RFC 6455. */
export const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;
/** A client has this long to take its last messages. */
const PARTING_MS = 1000;

/** What a guest needs of its room. */
export interface Host {
  hosting: Hosting;
  heard(guest: Guest, text: Buffer): void;
  left(guest: Guest, reason: string | null): void;
}

/** One WebSocket, joined to the authority. */
export class Guest {
  readonly person: Person;
  readonly account: Account;
  readonly connection: Connection;
  /** Resolves when the socket has closed. */
  readonly gone: Promise<void>;
  readonly #socket: WebSocket;
  readonly #stream: Duplex;
  readonly #host: Host;
  readonly #seat: Seat;
  #isAlive = true;
  /** Only a client that has read all before a ping can send its bytes back. */
  #question = Buffer.alloc(0);
  #lastBacklog = 0;
  #isDismissed = false;

  constructor(socket: WebSocket, stream: Duplex, player: Player, number: number, host: Host) {
    [this.#socket, this.#stream, this.#host] = [socket, stream, host];
    this.person = { seat: number, id: player.id, name: player.name || `Guest ${number}` };
    let fault: string | null = null;
    socket.on('error', (error) => {
      fault = error.message;
      this.dismiss(POLICY_VIOLATION);
    });
    this.#seat = host.hosting.seat(player, {
      send: (message) => this.#send(message, true),
      backlog: () => this.backlog,
      close: () => this.dismiss(POLICY_VIOLATION),
    });
    ({ account: this.account, connection: this.connection } = this.#seat);
    socket.on('message', (data: Buffer, isBinary) => this.#admits(data) && this.#receive(data, isBinary));
    socket.on('ping', (data) => this.#admits(data));
    socket.on('pong', (data) => {
      if (this.#admits(data) && data.equals(this.#question)) this.#isAlive = true;
    });
    this.gone = new Promise((resolve) => {
      socket.once('close', () => {
        host.hosting.unseat(this.#seat);
        host.left(this, this.connection.reason ?? fault);
        resolve();
      });
    });
  }

  /** The bytes that the socket has yet to send. */
  get backlog(): number {
    return this.#socket.bufferedAmount;
  }

  /** Sends a text message. Gives back the work. */
  tell(text: Buffer): number {
    this.#send(text, false);
    return workOf(text.length);
  }

  /** Drops a client that has neither answered nor read anything since the last call. */
  checkPulse(): void {
    const { backlog } = this;
    if (!this.#isAlive && backlog >= this.#lastBacklog) this.connection.close('the client has stopped answering');
    [this.#isAlive, this.#lastBacklog] = [false, backlog];
    this.#question = randomBytes(8);
    this.#socket.ping(this.#question);
  }

  /** Closes the socket after the messages that wait for the store. */
  dismiss(code: number): void {
    if (this.#isDismissed) return;
    this.#isDismissed = true;
    this.#host.hosting.whenStored(() => {
      this.#socket.close(code);
      setTimeout(() => this.#socket.terminate(), PARTING_MS).unref();
    });
  }

  /** Closes it at once, with nothing more sent. */
  cut(): void {
    this.#socket.terminate();
  }

  #receive(data: Buffer, isBinary: boolean): void {
    if (isBinary) this.#seat.receive(data);
    else this.#host.heard(this, data);
  }

  #admits(data: Buffer): boolean {
    return this.#seat.admits(data.length) && !this.#isDismissed;
  }

  /** All that is sent in one turn of the event loop goes in one write. */
  #send(message: Uint8Array, binary: boolean): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    if (!this.#stream.writableCorked) {
      this.#stream.cork();
      process.nextTick(() => this.#stream.uncork());
    }
    this.#socket.send(message, { binary });
  }
}

import { randomBytes } from 'node:crypto';
import type { Duplex } from 'node:stream';
import type { Authority, Connection } from 'basewright/net';
import type { WebSocket } from 'ws';
import { type Account, type Accounts, workOf } from './accounts.js';
import type { Player } from './admission.js';
import type { Person } from './presence.js';

/** Closing codes of RFC 6455. */
export const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;
/** A client has this long to take its last messages. */
const PARTING_MS = 1000;

/** What a guest needs of its room. */
export interface Host {
  authority: Authority;
  accounts: Accounts;
  /** Runs an action once every change so far is on the disk, after those that wait already. */
  whenStored(action: () => void): void;
  heard(guest: Guest, text: Buffer): void;
  left(guest: Guest, reason: string | null): void;
}

/** One WebSocket, joined to the authority. */
export class Guest {
  readonly player: Player;
  readonly person: Person;
  readonly account: Account;
  readonly connection: Connection;
  /** Resolves when the socket has closed. */
  readonly gone: Promise<void>;
  readonly #socket: WebSocket;
  readonly #stream: Duplex;
  readonly #host: Host;
  #isAlive = true;
  /** Only a client that has read all before a ping can send its bytes back. */
  #question = Buffer.alloc(0);
  #lastBacklog = 0;
  #isDismissed = false;

  constructor(socket: WebSocket, stream: Duplex, player: Player, seat: number, host: Host) {
    const { type, id, group, position, name, editor } = player;
    [this.#socket, this.#stream, this.#host, this.player] = [socket, stream, host, player];
    this.person = { seat, id, name: name || `Guest ${seat}` };
    this.account = host.accounts.of(player);
    let isJoining = true;
    const send = (message: Uint8Array): void => {
      if (isJoining) this.account.chargeJoining(workOf(message.length));
      host.whenStored(() => this.#send(message, true));
    };
    let fault: string | null = null;
    socket.on('error', (error) => {
      fault = error.message;
      this.dismiss(POLICY_VIOLATION);
    });
    this.connection = host.authority.connect({ type, id, group, position }, send, {
      editor,
      buffered: () => this.backlog,
      onClose: () => this.dismiss(POLICY_VIOLATION),
    });
    isJoining = false;
    this.account.countSeats(1);
    socket.on('message', (data: Buffer, isBinary) => this.#isWithinLimits(data) && this.#receive(data, isBinary));
    socket.on('ping', (data) => this.#isWithinLimits(data));
    socket.on('pong', (data) => {
      if (this.#isWithinLimits(data) && data.equals(this.#question)) this.#isAlive = true;
    });
    this.gone = new Promise((resolve) => {
      socket.once('close', () => {
        this.connection.close();
        this.account.countSeats(-1);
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

  /** Closes the socket after the messages that wait for the disk. */
  dismiss(code: number): void {
    if (this.#isDismissed) return;
    this.#isDismissed = true;
    this.#host.whenStored(() => {
      this.#socket.close(code);
      setTimeout(() => this.#socket.terminate(), PARTING_MS).unref();
    });
  }

  /** Closes it at once, with nothing more sent. */
  cut(): void {
    this.#socket.terminate();
  }

  #receive(data: Buffer, isBinary: boolean): void {
    if (isBinary) this.connection.receive(data);
    else this.#host.heard(this, data);
  }

  #isWithinLimits(data: Buffer): boolean {
    this.account.charge('sent', workOf(data.length));
    if (this.account.isFlooding) this.connection.close('the client has flooded the server');
    return !this.connection.closed && !this.#isDismissed;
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

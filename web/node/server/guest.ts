import type { Duplex } from 'node:stream';
import type { Placement } from 'basewright';
import type { Authority, Connection } from 'basewright/net';
import type { WebSocket } from 'ws';
import type { Player } from './admission.js';
import { type GuestMessage, type Person, parseGuestMessage, type RoomMessage } from './presence.js';

/** Closing codes of RFC 6455. */
export const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;
/** A client has this long to take its last messages. */
const PARTING_MS = 1000;
/** One that sends this many times its rate limit is no longer worth answering. */
const FLOOD_FACTOR = 10;
const FLOOD_SECONDS = 4;
const BYTES_PER_MESSAGE = 8 << 10;
/** Presence is left out for a client that is this far behind. */
const LAGGING_BYTES = 1 << 20;

/** What a guest needs of its room. */
export interface Host {
  authority: Authority;
  requestsPerSecond: number;
  /** Runs an action once every change so far is on the disk, after those that wait already. */
  whenStored(action: () => void): void;
  heard(guest: Guest, message: GuestMessage): void;
  left(guest: Guest, reason: string | null): void;
}

/** One WebSocket, joined to the authority. */
export class Guest {
  readonly player: Player;
  readonly person: Person;
  readonly connection: Connection;
  /** Resolves when the socket has closed. */
  readonly gone: Promise<void>;
  ghost: readonly Placement[] = [];
  readonly #socket: WebSocket;
  readonly #stream: Duplex;
  readonly #host: Host;
  #load = 0;
  #loadedAt = performance.now();
  #isAlive = true;
  #backlog = 0;
  #isDismissed = false;

  constructor(socket: WebSocket, stream: Duplex, player: Player, seat: number, host: Host) {
    const { type, id, group, position, name, editor } = player;
    [this.#socket, this.#stream, this.#host, this.player] = [socket, stream, host, player];
    this.person = { seat, id, name: name || `Guest ${seat}` };
    let fault: string | null = null;
    socket.on('error', (error) => {
      fault = error.message;
      this.dismiss(POLICY_VIOLATION);
    });
    this.connection = host.authority.connect(
      { type, id, group, position },
      (message) => host.whenStored(() => this.#send(message)),
      { editor, buffered: () => socket.bufferedAmount, onClose: () => this.dismiss(POLICY_VIOLATION) },
    );
    socket.on('message', (data: Buffer, isBinary) => this.#isWithinLimits(data) && this.#receive(data, isBinary));
    socket.on('ping', (data) => this.#isWithinLimits(data));
    socket.on('pong', (data) => {
      this.#isAlive = this.#isWithinLimits(data);
    });
    this.gone = new Promise((resolve) => {
      socket.once('close', () => {
        this.connection.close();
        host.left(this, this.connection.reason ?? fault);
        resolve();
      });
    });
  }

  tell(message: RoomMessage): void {
    const isDispensable = message.type === 'ghost' && message.placements.length > 0;
    if (!isDispensable || this.#socket.bufferedAmount < LAGGING_BYTES) this.#send(JSON.stringify(message));
  }

  /** Drops a client that has neither answered nor read anything since the last call. */
  checkPulse(): void {
    const backlog = this.#socket.bufferedAmount;
    if (!this.#isAlive && backlog >= this.#backlog) this.connection.close('the client has stopped answering');
    [this.#isAlive, this.#backlog] = [false, backlog];
    this.#socket.ping();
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
    if (isBinary) {
      this.connection.receive(data);
      return;
    }
    const message = parseGuestMessage(data.toString());
    if (message) this.#host.heard(this, message);
    else this.connection.close('the message is malformed');
  }

  #isWithinLimits(data: Buffer): boolean {
    const [now, perSecond] = [performance.now(), FLOOD_FACTOR * Math.max(this.#host.requestsPerSecond, 50)];
    const drained = now > this.#loadedAt ? ((now - this.#loadedAt) / 1000) * perSecond : 0;
    this.#load = Math.max(0, this.#load - drained) + 1 + data.length / BYTES_PER_MESSAGE;
    this.#loadedAt = now;
    if (this.#load > FLOOD_SECONDS * perSecond) this.connection.close('the client has flooded the server');
    return !this.connection.closed && !this.#isDismissed;
  }

  /** All that is sent in one turn of the event loop goes in one write. */
  #send(message: Uint8Array | string): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    if (!this.#stream.writableCorked) {
      this.#stream.cork();
      process.nextTick(() => this.#stream.uncork());
    }
    this.#socket.send(message);
  }
}

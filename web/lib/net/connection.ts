import type { Vec3 } from '../wasm/basewright.js';
import type { Send } from './messages.js';

/** One client, as the host sees it. */
export interface Connection {
  /** Takes a message from the client. A malformed or oversized one closes the connection. */
  receive(message: Uint8Array): void;
  /** The host tells the authority where this client stands, or that its group changed. */
  update(actor: { position?: Vec3 | undefined; group?: string | null | undefined }): void;
  /** Whether a point is in a region that this client is sent. */
  sees(point: Vec3): boolean;
  /** Ends it. With a reason, the client is told; with none, nothing more is sent. */
  close(reason?: string): void;
  readonly closed: boolean;
  /** Why it was closed, if a reason was given. */
  readonly reason: string | null;
}

export interface ConnectionOptions {
  /** An editor has access to everything, ignores reach and claims, may give any command, and can undo. */
  editor?: boolean | undefined;
  /** Called once, after the last message, when the connection is closed with a reason: close the transport here. */
  onClose?: ((reason: string) => void) | undefined;
  /**
   * The bytes that the transport has yet to send. With this, a client that stops reading is dropped, and so are those
   * furthest behind when one player's connections, or all together, hold too much.
   */
  buffered?: (() => number) | undefined;
  /**
   * With this, small changes gather, which is far less work where many see each other. It is called at the first, and
   * they go as one message when you call `release`, or before any other message, such as an answer.
   */
  pace?: ((release: () => void) => void) | undefined;
}

/** How far a client may fall behind, beyond the most that it was ever sent at once. */
export const BACKLOG_BYTES = 4 << 20;
export const NOT_READING = 'the client has stopped reading';

const notSent = (error: unknown): string =>
  `a message could not be sent: ${error instanceof Error ? error.message : error}`;

/** A sum of backlogs, which is told of each change. */
export interface Tally {
  count(bytes: number): void;
}

/** The sending side of a connection. */
export class Outlet {
  isClosed = false;
  reason: string | null = null;
  largestBurst = 0;
  readonly #send: Send;
  readonly #options: ConnectionOptions;
  #tallies: readonly Tally[] = [];
  #backlog = 0;
  readonly #release: () => void;
  #burst = 0;
  #burstBytes = 0;

  constructor(send: Send, options: ConnectionOptions, release: () => void) {
    this.#release = release;
    this.#send = send;
    this.#options = options;
  }

  /** The most that the transport can have yet to send: what it last said, and all that it has been given since. */
  get backlog(): number {
    return this.#backlog;
  }

  /** From now on its backlog is part of these sums, and of no others. */
  countIn(tallies: readonly Tally[]): void {
    const backlog = this.#backlog;
    this.#setBacklog(0);
    this.#tallies = tallies;
    this.#setBacklog(backlog);
  }

  /** `burst` is the same for messages that were made together. Gives back a reason to close, if there is one. */
  send(message: Uint8Array, burst: number): string | undefined {
    try {
      if (burst !== this.#burst && !this.isClosed) {
        this.#burst = burst;
        this.#burstBytes = 0;
        const buffered = this.#options.buffered?.() ?? 0;
        this.#setBacklog(buffered);
        if (buffered > BACKLOG_BYTES + this.largestBurst) return NOT_READING;
      }
      this.#burstBytes += message.length;
      this.#setBacklog(this.#backlog + message.length);
      this.largestBurst = Math.max(this.largestBurst, this.#burstBytes);
      this.#send(message);
      return undefined;
    } catch (error) {
      return notSent(error);
    }
  }

  /** Says that changes have begun to gather. Gives back a reason to close, if there is one. */
  announceWaiting(): string | undefined {
    try {
      if (!this.isClosed) this.#options.pace?.(this.#release);
      return undefined;
    } catch (error) {
      return notSent(error);
    }
  }

  /** Asks the transport. If that throws, the next `send` reports it. */
  measure(): void {
    try {
      this.#setBacklog(this.#options.buffered?.() ?? 0);
    } catch {
      this.#setBacklog(0);
    }
  }

  announceClose(): void {
    if (this.reason !== null) this.#options.onClose?.(this.reason);
  }

  /** What is no number would spoil the sums for good. */
  #setBacklog(given: number): void {
    const bytes = Number.isFinite(given) ? Math.ceil(given) : 0;
    for (const tally of this.#tallies) tally.count(bytes - this.#backlog);
    this.#backlog = bytes;
  }
}

import type { Vec3 } from '../wasm/basewright.js';
import type { Send } from './messages.js';

/** One client, as the host sees it. */
export interface Connection {
  /** Takes a message from the client. A malformed or oversized one closes the connection. */
  receive(message: Uint8Array): void;
  /** The host tells the authority where this client stands, or that its group changed. */
  update(actor: { position?: Vec3; group?: string | null }): void;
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
  editor?: boolean;
  /** Called once, after the last message, when the connection is closed with a reason: close the transport here. */
  onClose?: (reason: string) => void;
  /** The bytes that the transport has yet to send. With this, a client that stops reading is dropped. */
  buffered?: () => number;
}

/** How far a client may fall behind, beyond the most that it was ever sent at once. */
const BACKLOG_BYTES = 4 << 20;

/** The sending side of a connection. */
export class Outlet {
  isClosed = false;
  reason: string | null = null;
  readonly #send: Send;
  readonly #options: ConnectionOptions;
  #burst = 0;
  #burstBytes = 0;
  #largestBurst = 0;

  constructor(send: Send, options: ConnectionOptions) {
    this.#send = send;
    this.#options = options;
  }

  /** `burst` is the same for messages that were made together. Gives back a reason to close, if there is one. */
  send(message: Uint8Array, burst: number): string | undefined {
    try {
      if (burst !== this.#burst && !this.isClosed) {
        [this.#burst, this.#burstBytes] = [burst, 0];
        const backlog = this.#options.buffered?.() ?? 0;
        if (backlog > BACKLOG_BYTES + this.#largestBurst) return 'the client has stopped reading';
      }
      this.#burstBytes += message.length;
      this.#largestBurst = Math.max(this.#largestBurst, this.#burstBytes);
      this.#send(message);
      return undefined;
    } catch (error) {
      return `a message could not be sent: ${error instanceof Error ? error.message : error}`;
    }
  }

  announceClose(): void {
    if (this.reason !== null) this.#options.onClose?.(this.reason);
  }
}

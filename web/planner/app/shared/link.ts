/** The WebSocket to the server that served this page. It opens again by itself whenever it drops. */
import type { GuestMessage, RoomMessage } from 'basewright/server';

const RETRY_MS = [250, 500, 1000, 2000, 4000];
/** A quiet server is pinged, and soon after that reported. It is given up late, since a slow line is quiet too. */
const PING_MS = 2000;
const ANSWER_MS = 3000;
const SILENCE_MS = 30_000;

export interface LinkListener {
  notice(message: Uint8Array): void;
  presence(message: RoomMessage): void;
  stalled(isStalled: boolean): void;
  dropped(): void;
  /** The server has turned this browser away, so there will be no more tries. */
  denied(reason: string): void;
}

export class Link {
  readonly #query: () => Record<string, string>;
  readonly #listener: LinkListener;
  #socket: WebSocket | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;
  #isClosed = false;

  constructor(query: () => Record<string, string>, listener: LinkListener) {
    this.#query = query;
    this.#listener = listener;
    this.#open();
  }

  send(message: Uint8Array | GuestMessage): void {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(message instanceof Uint8Array ? (message as Uint8Array<ArrayBuffer>) : JSON.stringify(message));
  }

  close(): void {
    this.#isClosed = true;
    this.#letGo();
  }

  #open(): void {
    const address = new URL(`socket?${new URLSearchParams(this.#query())}`, location.href);
    const socket = new WebSocket(address.href.replace(/^http/, 'ws'));
    let hasHeard = false;
    const drop = (): void => void this.#drop(hasHeard ? null : address);
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      [hasHeard, this.#failures] = [true, 0];
      this.#listener.stalled(false);
      this.#watch(drop);
      if (typeof data === 'string') this.#listener.presence(JSON.parse(data));
      else this.#listener.notice(new Uint8Array(data));
    };
    this.#after(SILENCE_MS, drop);
  }

  #watch(drop: () => void): void {
    this.#after(PING_MS, () => {
      this.send({ type: 'ping' });
      this.#after(ANSWER_MS, () => {
        this.#listener.stalled(true);
        this.#after(SILENCE_MS, drop);
      });
    });
  }

  /** A page is not told why its WebSocket was refused, so it asks the same address again. */
  async #drop(refusedAt: URL | null): Promise<void> {
    this.#letGo();
    this.#listener.dropped();
    const answer = refusedAt && (await fetch(refusedAt, { signal: AbortSignal.timeout(5000) }).catch(() => null));
    const isDenied = answer && answer.status >= 400 && answer.status < 500;
    const reason =
      isDenied && (answer.status === 404 ? 'There is no shared world at this address.' : await answer.text());
    if (this.#isClosed) return;
    if (reason) return this.#listener.denied(reason);
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, so that a restarted server is not met by everybody at once.
    this.#after(delay * (0.5 + Math.random()), () => this.#open());
  }

  #after(milliseconds: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  #letGo(): void {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = null;
  }
}

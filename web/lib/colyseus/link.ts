import type { Replica } from '../net/replica.js';
import { type Denied, WIRE } from './protocol.js';

/** By default, Colyseus closes a connection that sends more than 4 KiB at once. */
const PART_BYTES = 4000;
/** The closing codes that mean goodbye: Colyseus's `CONSENTED`, and those that it leaves to games. */
const isGoodbye = (code: number): boolean => code === 4000 || code > 4010;

/** What is used of a room of `@colyseus/sdk`. */
export interface ClientRoom {
  reconnection: { enabled: boolean };
  connection: { close(): void };
  send(type: string): void;
  sendBytes(type: string, bytes: Uint8Array): void;
  onMessage<Message>(type: string, callback: (message: Message) => void): unknown;
  onLeave(callback: (code: number, reason?: string) => void): unknown;
  leave(): Promise<unknown>;
}

/** A replica's time in one room. */
export class Link<Room extends ClientRoom> {
  readonly room: Room;
  /** Resolves when it is over, to why. */
  readonly ended: Promise<Denied>;
  readonly #replica: Replica;
  readonly #timer: ReturnType<typeof setInterval>;
  #end: ((why: Denied) => void) | null = null;
  #silences = 0;

  constructor(room: Room, replica: Replica, silenceMs: number) {
    [this.room, this.#replica] = [room, replica];
    this.ended = new Promise((resolve) => {
      this.#end = resolve;
    });
    // Colyseus would go back to the same room, and the world may be in another by then.
    room.reconnection.enabled = false;
    room.onLeave((code, reason) => this.end(reason || 'the connection was lost', isGoodbye(code)));
    room.onMessage(WIRE.denied, ({ message, isFinal }: Denied) => this.end(message, isFinal));
    room.onMessage(WIRE.data, (message: Uint8Array) => this.#receive(message));
    room.onMessage(WIRE.ping, () => {
      this.#silences = 0;
    });
    this.#timer = setInterval(() => this.#listen(), silenceMs / 3);
    room.send(WIRE.open);
  }

  send(message: Uint8Array): void {
    for (let start = 0; start < message.length; start += PART_BYTES) {
      const end = start + PART_BYTES;
      this.room.sendBytes(end < message.length ? WIRE.part : WIRE.data, message.subarray(start, end));
    }
  }

  end(message: string, isFinal: boolean): void {
    const end = this.#end;
    if (!end) return;
    this.#end = null;
    clearInterval(this.#timer);
    abandon(this.room);
    end({ message, isFinal });
  }

  #receive(message: Uint8Array): void {
    if (!this.#end) return;
    this.#silences = 0;
    try {
      this.#replica.receive(message);
    } catch (error) {
      this.end(error instanceof Error ? error.message : String(error), true);
    }
    if (this.#replica.status === 'closed') this.end(this.#replica.reason ?? '', false);
  }

  /** A process that hangs leaves its sockets open. Turns are counted, since a hidden tab's timers run late. */
  #listen(): void {
    if (++this.#silences === 2) this.room.send(WIRE.ping);
    if (this.#silences > 3) this.end('the server has stopped answering', false);
  }
}

/** Leaves without waiting for the server, which may never answer. */
export function abandon(room: ClientRoom): void {
  room.reconnection.enabled = false;
  void room.leave();
  room.connection.close();
}

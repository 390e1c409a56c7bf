/** The line to the server, and what has come down it. */
import { type Actor, Owner, type Ray, type Vec3 } from 'basewright/core';
import { Replica } from 'basewright/net';
import { Bag } from '../shared/bag.js';
import { type ClientMessage, type Person, type ServerMessage, SOCKET_PATH } from '../shared/protocol.js';

export class Session {
  /** Its world is a read-only copy of the server's, to query, snap against and draw. */
  readonly replica: Replica;
  /** Settles when the world around the player has arrived. */
  readonly ready: Promise<void>;
  readonly bag = new Bag();
  others: Person[] = [];
  readonly #socket: WebSocket;

  constructor(name: string) {
    const query = new URLSearchParams({ name });
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}${SOCKET_PATH}?${query}`);
    let arrive = (): void => {};
    this.ready = new Promise((resolve) => (arrive = resolve));
    this.replica = new Replica((bytes) => socket.send(bytes as Uint8Array<ArrayBuffer>), {
      predict: true,
      onStatus: (status) => status === 'ready' && arrive(),
    });
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.onclose = () => this.replica.close();
    socket.onmessage = ({ data }) => {
      if (typeof data === 'string') this.#hear(JSON.parse(data));
      else this.replica.receive(new Uint8Array(data));
    };
  }

  /** The player as the server sees them, so that a preview gets the server's verdict. */
  actorAt({ origin }: Ray): Actor {
    return { ...(this.replica.actor ?? Owner.player('nobody')), position: origin };
  }

  namesNear([x, , z]: Vec3): string[] {
    return this.others.filter(({ eyes }) => Math.hypot(eyes[0] - x, eyes[2] - z) < 8).map(({ name }) => name);
  }

  send(type: ClientMessage['type'], { origin, direction }: Ray): void {
    const message: ClientMessage = { type, eyes: origin, facing: direction };
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #hear({ bag, others }: ServerMessage): void {
    this.bag.counts = bag;
    this.others = others;
  }
}

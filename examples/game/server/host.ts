/** Lets players in over WebSockets, and connects each to the authority. */
import type { EventEmitter } from 'node:events';
import { init, Owner } from 'basewright';
import { Authority } from 'basewright/net';
import { type WebSocket, WebSocketServer } from 'ws';
import { type ClientMessage, type Person, type ServerMessage, SOCKET_PATH } from '../shared/protocol.js';
import { Economy } from './economy.js';
import { createValley } from './valley.js';

export async function hostGame(http: EventEmitter | null): Promise<void> {
  await init();
  const world = createValley();
  const economy = new Economy(world);
  const authority = new Authority(world, { allow: ['use', 'upgrade', 'setLocked', 'setGuests'] });
  const people = new Map<WebSocket, Person>();

  function welcome(socket: WebSocket, name: string): void {
    const player = Owner.player(name);
    const connection = authority.connect({ ...player, position: [0, 0, 0] }, (bytes) => socket.send(bytes), {
      buffered: () => socket.bufferedAmount,
      onClose: () => socket.close(),
    });

    // This believes whatever a client says. Among strangers, limit how fast players may move and swing.
    function hear({ type, eyes, facing }: ClientMessage): void {
      connection.update({ position: eyes });
      if (facing.length !== 3 || !facing.every(Number.isFinite)) throw new Error('facing must be a direction');
      people.set(socket, { name, eyes, facing });
      if (type === 'swing') economy.swing({ ...player, position: eyes }, { origin: eyes, direction: facing });
    }

    function tell(): void {
      const others = [...people.values()].filter((person) => person.name !== name);
      socket.send(JSON.stringify({ bag: economy.bagOf(player).counts, others } satisfies ServerMessage));
    }

    const telling = setInterval(tell, 100);
    socket.on('message', (data: Buffer, isBinary) => {
      try {
        if (isBinary) connection.receive(data);
        else hear(JSON.parse(data.toString()));
      } catch {
        connection.close('the server could not read a message');
      }
    });
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      clearInterval(telling);
      people.delete(socket);
      connection.close();
    });
  }

  const sockets = new WebSocketServer({ noServer: true, maxPayload: 256 * 1024 });
  http?.on('upgrade', (request, stream, head) => {
    const [path, query] = request.url.split('?');
    // Your game's login goes here. In this one, players are who they say.
    const name = /^\w{1,16}$/.exec(new URLSearchParams(query).get('name') ?? '')?.[0] ?? 'Stranger';
    if (path === SOCKET_PATH) sockets.handleUpgrade(request, stream, head, (socket) => welcome(socket, name));
  });
}

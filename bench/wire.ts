/** How the benchmark's clients are joined to a server. */
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import type { Socket } from 'node:net';
import { Replica } from 'basewright/net';
import { WebSocket } from 'ws';

export type Connect = (url: string) => Replica | Promise<Replica>;

/** As a game does it. */
export const whole: Connect = (url) => {
  const socket = new WebSocket(url);
  const replica = new Replica((message) => socket.send(message));
  socket.on('message', (data: Buffer, isBinary) => isBinary && replica.receive(data));
  socket.on('close', () => replica.close());
  return replica;
};

/** Of RFC 6455: the first byte of a binary message, and the marks of its longer lengths. */
const [BINARY, MASKED, TWO_BYTES, EIGHT_BYTES] = [0x82, 0x80, 126, 127];
const [PING, PONG] = [0x89, 0x8a];
/** Of the authority's messages: the flag of a part after the first, and the first byte of changes to pieces. */
const [CONTINUES, UPDATES] = [1, 2];

/**
 * It reads all that it is sent, and gives its replica everything but the changes to pieces. A thousand players have a
 * thousand machines to apply those. In one thread, their answers would wait for each other rather than for the server.
 */
export const light: Connect = async (url) => {
  const key = randomBytes(16).toString('base64');
  const headers = {
    connection: 'upgrade',
    upgrade: 'websocket',
    'sec-websocket-version': '13',
    'sec-websocket-key': key,
  };
  const upgrade = once(request(url.replace(/^ws/, 'http'), { headers }).end(), 'upgrade');
  const [, socket, head] = (await upgrade) as [unknown, Socket, Buffer];
  const send = (kind: number, bytes: Uint8Array): void => {
    assert(bytes.length < TWO_BYTES);
    socket.write(Buffer.from([kind, MASKED | bytes.length, 0, 0, 0, 0, ...bytes]));
  };
  const replica = new Replica((message) => send(BINARY, message));
  let [rest, isWanted]: [Buffer, boolean] = [Buffer.alloc(0), true];
  const read = (chunk: Buffer): void => {
    const bytes = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    let at = 0;
    while (at + 2 <= bytes.length) {
      const short = bytes[at + 1];
      const start = at + (short === EIGHT_BYTES ? 10 : short === TWO_BYTES ? 4 : 2);
      if (start > bytes.length) break;
      const end =
        start +
        (short < TWO_BYTES ? short : start === at + 4 ? bytes.readUInt16BE(at + 2) : bytes.readUInt32BE(at + 6));
      if (end > bytes.length) break;
      if (bytes[at] === PING) send(PONG, bytes.subarray(start, end));
      if (bytes[at] === BINARY) {
        if (!(bytes[start + 1] & CONTINUES)) isWanted = bytes[start + 2] !== UPDATES;
        if (isWanted) replica.receive(bytes.subarray(start, end));
      }
      at = end;
    }
    rest = bytes.subarray(at);
  };
  read(head);
  socket.setNoDelay().on('data', read);
  for (const event of ['close', 'error']) socket.on(event, () => replica.close());
  return replica;
};

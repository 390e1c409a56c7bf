/** The process of the one hostile player in `suites/hostile.ts`. It stops when its parent does. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { type Command, init } from 'basewright';
import { Replica } from 'basewright/net';
import { WebSocket } from 'ws';
import { collapse, ghosts, retries } from './worlds/nuisances.js';

const [url, kind, size] = process.argv.slice(2);
await init();
process.on('disconnect', () => process.exit());

const socket = new WebSocket(url);
const replica = new Replica((message) => socket.send(message));
socket.on('message', (data: Buffer, isBinary) => isBinary && replica.receive(data));
await once(socket, 'open');
await replica.look([0, 0, 0]);
// It stays under the flood limit. A player that is dropped costs nothing more, and the run would show nothing.
socket.on('close', () => assert.fail('the hostile player was dropped'));
process.send?.('ready');
await (kind === 'ghosts' ? showGhosts() : ask(kind === 'collapse' ? collapse() : retries(Number(size))));

async function ask(commands: Command[]): Promise<never> {
  const times = kind === 'collapse' ? 200 : 50;
  for (;;) {
    const answers = Promise.all(Array.from({ length: times }, () => replica.run(commands)));
    const [results] = await Promise.all([answers, setTimeout(1000)]);
    assert(results.every(({ ok }) => !ok));
  }
}

async function showGhosts(): Promise<never> {
  const text = ghosts([Number(size), 0, 0]);
  for (;;) {
    for (let sent = 0; sent < 14; sent++) socket.send(text);
    await setTimeout(1000);
  }
}

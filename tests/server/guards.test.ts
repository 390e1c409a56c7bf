import { once } from 'node:events';
import { get } from 'node:http';
import { init } from 'basewright';
import type { ServeOptions } from 'basewright/server';
import { expect, test } from 'vitest';
import { Client, floor, start } from './support.js';

await init();

/** A server with a well-behaved client, who must be able to carry on. */
async function withBystander(options?: Partial<ServeOptions>) {
  const log: string[] = [];
  const server = await start({ ...options, log: (line) => log.push(line) });
  const bystander = await Client.join(server, { key: 'the bystander’s own key' });
  const carriesOn = async (): Promise<boolean> => (await bystander.replica.place(floor(7))).ok;
  return { server, log, bystander, carriesOn };
}

test.each([
  ['garbage', Buffer.from('\xff\xfe not a request', 'latin1'), 1008],
  ['an empty message', Buffer.alloc(0), 1008],
  ['text that is no presence', '{"type":"ghost","placements":[{"item":1}]}', 1008],
  ['an oversized message', Buffer.alloc((256 << 10) + 1), 1009],
])('%s closes that connection only', async (_, message, code) => {
  const { server, log, carriesOn } = await withBystander();
  const other = await Client.join(server);
  other.socket.send(message);
  expect(await other.closed).toBe(code);
  await expect.poll(() => log.at(-1)).toMatch(/was dropped: ./);
  expect(await carriesOn()).toBe(true);
});

test('requests over the rate are refused, and a flood is dropped', async () => {
  const { server, carriesOn } = await withBystander({ requestsPerSecond: 2 });
  const { replica, closed } = await Client.join(server);
  const ask = (times: number) => Promise.all(Array.from({ length: times }, () => replica.salvage(99)));
  const reasons = (await ask(100)).map((result) => !result.ok && result.reason);
  expect([reasons[0], reasons.at(-1)]).toEqual(['notFound', 'rateLimited']);
  await ask(20_000);
  expect(await closed).toBe(1008);
  expect(await carriesOn()).toBe(true);
});

test('a client that never reads is dropped', async () => {
  const { server, log, bystander, carriesOn } = await withBystander();
  const id = await bystander.place(0);
  (await Client.join(server, { name: 'Sleeper' })).socket.pause();
  // The system's own buffers take some megabytes first.
  for (let round = 0; round < 2000 && !log.at(-1)?.includes('dropped'); round++) {
    server.world.setData(id, { extension: String(round).repeat(15_000) });
    await once(bystander.socket, 'message');
  }
  await expect.poll(() => log.at(-1)).toBe('Sleeper was dropped: the client has stopped reading');
  expect(await carriesOn()).toBe(true);
});

test('a wrong or missing token is refused', async () => {
  const { server, carriesOn } = await withBystander({ token: 'sesame' });
  expect(server.url).toMatch(/#join=sesame$/);
  await expect(Client.join(server, { token: 'barley' })).rejects.toThrow('401');
  await expect(Client.join({ socketUrl: server.socketUrl.split('?')[0] })).rejects.toThrow('401');
  expect(await carriesOn()).toBe(true);
});

test('a page of another site is refused, unless it is listed', async () => {
  const { server, carriesOn } = await withBystander({ origins: ['https://game.example'] });
  const from = (origin: string, headers = {}) => Client.join(server, {}, { origin, headers });
  await expect(from('https://other.example')).rejects.toThrow('403');
  await expect(from('http://other.example', { host: 'other.example' })).rejects.toThrow('403');
  await from('https://game.example');
  await from(new URL(server.url).origin);
  expect(await carriesOn()).toBe(true);
});

test('knowing a player’s name and id does not make one that player', async () => {
  const { server, bystander, carriesOn } = await withBystander({ mode: 'survival' });
  const piece = await bystander.place(0);
  const id = bystander.replica.actor?.id ?? '';
  const impostor = await Client.join(server, { name: 'Guest 1', id, key: id });
  expect(impostor.replica.actor?.id).not.toBe(id);
  expect(await impostor.replica.salvage(piece)).toMatchObject({ reason: 'notOwner' });
  expect(await carriesOn()).toBe(true);
});

test('a name cannot steer the terminal', async () => {
  const { server, log } = await withBystander();
  await Client.join(server, { name: 'Eve\x1b[2J\nAdmin' });
  expect(log.at(-1)).toMatch(/^Eve\[2JAdmin joined/);
});

test.each(['/../package.json', '/..%2f..%2fpackage.json', '/assets/../../../package.json', '//package.json', '/%00'])(
  'the path %s is not found',
  async (path) => {
    const { server, carriesOn } = await withBystander();
    const [response] = await once(get({ host: '127.0.0.1', port: server.port, path }), 'response');
    expect(response.resume().statusCode).toBe(404);
    expect(await carriesOn()).toBe(true);
  },
);

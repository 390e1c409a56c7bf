/** One process, with files. */
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { matchMaker, Room, type Client as Seated, Server } from '@colyseus/core';
import { Client } from '@colyseus/sdk';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { init, World } from 'basewright';
import { type AttachedWorld, attachWorld, WorldRoom } from 'basewright/colyseus';
import { type JoinOptions, joinWorld } from 'basewright/colyseus/client';
import { fileStore } from 'basewright/server';
import { build } from 'vite';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import timber from '../../kits/timber.js';
import { floor } from '../server/support.js';
import { projectPath, scratchFolder } from '../support/paths.js';
import { freePort, GameServer, HOST, visit } from './support.js';

await init();
const folder = mkdtempSync(join(tmpdir(), 'basewright-'));
const [store, log] = [fileStore(folder), [] as string[]];

class Island extends WorldRoom {
  worldOptions(id) {
    const kit = id === 'forest' ? timber : undefined;
    const noClaims = (world) => world.hook('place', ({ item }) => item !== 'claim' || 'No claims here.');
    return { store, kit, plugins: [noClaims], log: (line) => log.push(line) };
  }
}

class Guarded extends Island {
  static async onAuth(_token, { account }) {
    return account === 'ada' && { id: 7, group: 'crew', position: [0, 2, 8] };
  }
}

class Own extends Room {
  building: AttachedWorld;
  messages = {
    walk: (client, position) => this.building.setPosition(client, position),
    gift: async (client) => {
      this.building.world.place(floor(0));
      client.send('gift', await this.building.stored());
    },
  };
  async onCreate() {
    this.building = await attachWorld(this, { id: 'own', store, trustPosition: false });
  }
  onJoin(client: Seated) {
    this.building.enter(client, { type: 'player', id: 'ada', position: [900, 0, 0] });
  }
  onLeave(client: Seated) {
    this.building.leave(client);
  }
  onDispose() {
    return this.building.close();
  }
}

const port = await freePort();
const quiet = Object.fromEntries(['debug', 'error', 'info', 'trace', 'warn'].map((level) => [level, () => {}]));
const server = new Server({
  transport: new WebSocketTransport(),
  greet: false,
  gracefullyShutdown: false,
  logger: quiet,
});
server.define('island', Island).filterBy(['world']);
server.define('guarded', Guarded).filterBy(['world']);
server.define('unfiltered', Island);
server.define('own', Own);
await server.listen(port, HOST);
const client = new Client(`http://${HOST}:${port}`);

afterAll(async () => {
  await server.gracefullyShutdown(false);
  await store.close();
  rmSync(folder, { recursive: true });
});

async function enter(asked: object, name = 'island', options?: JoinOptions) {
  const joined = await joinWorld(() => client.joinOrCreate(name, asked), options);
  onTestFinished(() => joined.leave());
  return joined;
}

const roomOf = ({ room }) => matchMaker.getLocalRoomById(room.roomId) as Island;
const KEY = 'a secret of the player’s';

test('a world is loaded for the first player, and stored and freed after the last', async () => {
  const [ada, bob] = await Promise.all([enter({ world: 'Home', key: KEY }), enter({ world: 'Home' })]);
  const other = await enter({ world: 'home' });
  const { id } = await ada.replica.place(floor(0));
  await expect.poll(() => bob.replica.world.size).toBe(1);
  expect(other.replica.world.size).toBe(0);
  expect(await bob.replica.salvage(id)).toMatchObject({ reason: 'notOwner' });
  expect(await bob.replica.place({ item: 'claim', position: [50, 0, 0] })).toMatchObject({
    message: 'No claims here.',
  });

  const { world } = roomOf(ada).attached;
  for (const player of [ada, bob]) player.leave();
  expect(await ada.ended).toBe('the player has left');
  await expect.poll(() => readdirSync(folder).filter((name) => name.startsWith('+Home'))).toEqual(['+Home.bwld']);
  expect(() => world.size).toThrow(/freed/);
  expect(World.load(readFileSync(join(folder, '+Home.bwld'))).size).toBe(1);
  expect(await (await enter({ world: 'Home', key: KEY })).replica.salvage(id)).toMatchObject({ ok: true });
});

test('nothing holds on to a world whose room has gone', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const ada = await enter({ world: 'passing' });
  await ada.replica.place(floor(0));
  const world = new WeakRef(roomOf(ada).attached.world);
  ada.leave();
  await expect.poll(() => collect() ?? world.deref() === undefined, { interval: 250 }).toBe(true);
});

test('each world can have a kit of its own, and what a client asks for changes no option', async () => {
  const { replica } = await enter({ world: 'forest', mode: 'plan', kit: 'none.json', store: null });
  expect(replica.world.catalog.get(timber.items[0].key)).toBeDefined();
  expect([replica.world.catalog.get('floor_maple'), replica.editor]).toEqual([undefined, false]);
});

test('onAuth says who a client is, and its refusal is final', async () => {
  await expect(enter({ world: 'fort', account: 'eve' }, 'guarded')).rejects.toThrow('onAuth failed');
  expect(existsSync(join(folder, 'fort.bwld'))).toBe(false);
  const { replica } = await enter({ world: 'fort', account: 'ada' }, 'guarded');
  expect(replica.actor).toMatchObject({ type: 'player', id: '7', group: 'crew' });
  expect(await replica.place(floor(9))).toMatchObject({ reason: 'outOfReach' });
});

test('a game’s own room can have a world, and says where players stand', async () => {
  const { replica, room } = await enter({}, 'own');
  const gift = new Promise((resolve) => room.onMessage('gift', resolve));
  room.send('gift');
  expect([await gift, replica.world.size]).toEqual([true, 0]);
  room.send('walk', [0, 2, 8]);
  await expect.poll(() => replica.world.size).toBe(1);
});

test('a client comes back after a drop with the same replica, but not after a kick', async () => {
  const [ada, bob] = [await enter({ world: 'drops', key: KEY }), await enter({ world: 'drops' })];
  const [room, first] = [roomOf(ada), ada.room];
  room.clients.getById(first.sessionId).ref.terminate();
  await bob.replica.place(floor(0));
  await expect.poll(() => [ada.replica.status, ada.replica.world.size, ada.trouble]).toEqual(['ready', 1, null]);
  expect(ada.room).not.toBe(first);

  room.clients.getById(ada.room.sessionId).leave(4100, 'You are banned.');
  expect(await ada.ended).toBe('You are banned.');
  expect(await ada.replica.place(floor(1))).toMatchObject({ message: 'The connection is closed: You are banned.' });
});

test('a quiet room is not taken for a dead one', async () => {
  const joined = await enter({ world: 'quiet' }, 'island', { silenceSeconds: 1.5 });
  const { room } = joined;
  let pings = 0;
  room.onMessage('bw:ping', () => pings++);
  await expect.poll(() => pings).toBeGreaterThan(2);
  expect(joined.room).toBe(room);
  // By now the room has been listed anew, and must still be found by its world.
  expect((await enter({ world: 'quiet' })).room.roomId).toBe(room.roomId);
});

test('requests and views far over the transport’s 4 KiB pass', async () => {
  const ada = await enter({ world: 'large', key: KEY });
  const { added } = await ada.replica.run([0, 1, 2, 3].map((number) => ({ place: floor(number) })));
  const notes = added.map((id) => ({ setData: { id, data: { extension: `${id}`.repeat(60_000) } } }));
  expect(await ada.replica.run(notes)).toMatchObject({ ok: true });
  const { replica } = await enter({ world: 'large', key: KEY });
  expect(added.map((id) => replica.world.get(id).data.extension)).toEqual(notes.map((it) => it.setData.data.extension));
});

test.each([
  ['garbage', (room) => room.sendBytes('bw', Uint8Array.of(1, 255, 255)), /malformed/],
  [
    'a request without end',
    (room) => [...Array(70)].map(() => room.sendBytes('bw:part', new Uint8Array(4000))),
    /too large/,
  ],
  ['a flood', (room) => [...Array(5000)].map(() => room.send('bw:ping')), /flooded/],
])('%s closes that connection only', async (what, send, reason) => {
  const asked = { world: what.replaceAll(' ', '-') };
  const reasons: string[] = [];
  const onStatus = (status) => status === 'closed' && reasons.push(eve.replica.reason);
  const [eve, ada] = [await enter(asked, 'island', { onStatus }), await enter(asked)];
  send(eve.room);
  await expect.poll(() => reasons[0]).toMatch(reason);
  expect(await ada.replica.place(floor(ada.replica.world.size))).toMatchObject({ ok: true });
});

test('a player’s connections are limited', async () => {
  await Promise.all(Array.from({ length: 16 }, () => enter({ world: 'tabs', key: KEY })));
  await expect(enter({ world: 'tabs', key: KEY })).rejects.toThrow('16 connections at most');
});

test('a second room for a world is refused, and the first goes on', async () => {
  const { replica } = await enter({ world: 'single' });
  await expect(client.create('island', { world: 'single' })).rejects.toThrow('The world is moving');
  expect(await replica.place(floor(0))).toMatchObject({ ok: true });
});

test('mistakes are named at once', async () => {
  for (const world of ['../up', '', 7, 'x'.repeat(65)]) await expect(enter({ world })).rejects.toThrow('1 to 64');
  await expect(enter({ world: 'keys', key: 'short' })).rejects.toThrow('16 characters');
  await expect(enter({ world: 'a' }, 'no-such-room')).rejects.toThrow('not defined');
  await enter({ world: 'one' }, 'unfiltered');
  await expect(enter({ world: 'two' }, 'unfiltered')).rejects.toThrow("filterBy(['world'])");
  await expect(enter({}, 'island')).rejects.toThrow(/Join with { world }|1 to 64/);
  await expect(enter({ world: 'a' }, 'island', { silenceSeconds: 0 })).rejects.toThrow('options.silenceSeconds');
  await expect(joinWorld(async () => client as never)).rejects.toThrow('a Colyseus room');

  writeFileSync(join(folder, 'broken.bwld'), 'BWLD, but no more');
  await expect(enter({ world: 'broken' })).rejects.toThrow("This world cannot be opened: the server's log says why");
  expect(log.at(-1)).toMatch(/broken: the saved world/);
  expect(readFileSync(join(folder, 'broken.bwld'), 'utf8')).toBe('BWLD, but no more');
});

test('the example runs as one process with no service, and its players outlast a kill', async () => {
  const game = await GameServer.start({}, scratchFolder());
  onTestFinished(() => game.stop());
  const ada = await visit([game], { world: 'home', key: KEY });
  onTestFinished(() => ada.leave());
  const { id } = await ada.replica.place(floor(0));
  await game.stop('SIGKILL');
  await game.start();
  await expect.poll(() => ada.replica.setData(id, { tags: ['back'] })).toMatchObject({ ok: true });
  const player = [projectPath('examples/islands/player.js'), 'home', `http://${HOST}:${game.port}`];
  expect((await promisify(execFile)(process.execPath, player)).stdout).toBe('Floors on home: 2\n');
});

test('the client needs no other package, and nothing of Node', async () => {
  const lib = { entry: projectPath('dist/lib/colyseus/index.js'), formats: ['es' as const] };
  const outside: string[] = [];
  const external = (name: string) => !/^[./]/.test(name) && outside.push(name) > 0;
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: { lib, write: false, rolldownOptions: { external } },
  });
  expect(output[0].exports).toContain('joinWorld');
  expect(outside.filter((name) => name !== 'fflate')).toEqual([]);
});

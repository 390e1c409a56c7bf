import { EventEmitter, once } from 'node:events';
import { init, type Placement, type Vec3 } from 'basewright';
import type { PluginContext, RoomMessage } from 'basewright/server';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Accounts } from '../../web/node/server/accounts.js';
import { Folder } from '../cli/run.js';
import { Client, floor, newWorldPath, start, startProcess } from './support.js';

await init();
afterEach(() => void vi.restoreAllMocks());

const EVE = { key: 'the key of one player' };
const FAR: Vec3 = [1000, 0, 1000];
const several = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));

/** Allowances fill by this clock, so they stand still until it is moved. */
function holdClock(): (seconds: number) => void {
  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  return (seconds) => {
    now += seconds * 1000;
  };
}

/** Resolves once the server has read all that the client has sent, or has dropped it. */
function pings({ socket, closed }: Client, times = 1): Promise<unknown> {
  for (let ping = 1; ping < times; ping++) socket.ping();
  socket.ping('last');
  return Promise.race([
    closed,
    new Promise((done) => socket.on('pong', (data) => data.length > 0 && done('answered'))),
  ]);
}

describe('where a player looks', () => {
  test('is the client’s to say by default', async () => {
    const server = await start({ mode: 'survival' });
    server.world.place({ item: 'floor_maple', position: FAR });
    const { replica } = await Client.join(server);
    expect([await replica.look(FAR), replica.world.size]).toMatchObject([{ ok: true }, 1]);
  });

  test('is the host’s to say without trustPosition, for pieces and ghosts, and after a reconnect', async () => {
    let context: PluginContext | undefined;
    const server = await start({ mode: 'survival', trustPosition: false, plugins: [(_, given) => (context = given)] });
    server.world.place({ item: 'floor_maple', position: FAR });
    const [eve, ada] = [await Client.join(server, EVE), await Client.join(server)];
    expect([await eve.replica.look(FAR), eve.replica.world.size]).toMatchObject([{ reason: 'notAllowed' }, 0]);
    ada.socket.send(JSON.stringify({ type: 'ghost', placements: [{ item: 'floor_maple', position: FAR }] }));

    const player = { type: 'player', id: eve.replica.actor?.id ?? '' } as const;
    context?.setPosition(player, FAR);
    await expect.poll(() => eve.replica.world.size).toBe(1);
    const again = await Client.join(server, EVE);
    expect(again.replica.world.size).toBe(1);
    await expect.poll(() => again.heard.some(({ type }) => type === 'ghost')).toBe(true);

    server.setPosition(player, [0, 0, 0]);
    await expect.poll(() => [eve.replica.world.size, again.replica.world.size]).toEqual([0, 0]);
    const bob = await Client.join(server);
    await pings(bob);
    expect(bob.heard.filter(({ type }) => type === 'ghost')).toEqual([]);
    expect(() => server.setPosition(player, [Number.NaN, 0, 0])).toThrow('[x, y, z]');
  });

  test('has a flag', async () => {
    const { replica } = await Client.join(await startProcess(newWorldPath(), '--no-trust-position'));
    expect(await replica.look(FAR)).toMatchObject({ reason: 'notAllowed' });
  });
});

test('--deny names what it takes', () => {
  const stderr = expect.stringContaining('place, salvage, setData');
  expect(new Folder().run('serve a.bwld --deny damage')).toMatchObject({ status: 2, stderr });
});

test('a player has 16 seats, even if all are asked for at once', async () => {
  const everybody = new EventEmitter();
  const hasAsked = once(everybody, 'asked');
  let askers = 0;
  const server = await start({
    authenticate(_, player) {
      if (++askers === 20) everybody.emit('asked');
      return hasAsked.then(() => player);
    },
  });
  const joins = await Promise.allSettled(several(20, () => Client.join(server, EVE)));
  const seated = joins.flatMap((join) => (join.status === 'fulfilled' ? [join.value] : []));
  expect(seated).toHaveLength(16);
  await expect(Client.join(server, EVE)).rejects.toThrow('429');
  await Client.join(server);
  seated[0].socket.close();
  await vi.waitFor(() => Client.join(server, EVE));
});

test('a flood is counted over a player’s connections, and joining again doesn’t clear it', async () => {
  const wait = holdClock();
  const server = await start();
  const [first, second, ada] = [
    await Client.join(server, EVE),
    await Client.join(server, EVE),
    await Client.join(server),
  ];
  expect([await pings(first, 1500), await pings(second, 1500), await pings(ada, 1500)]).toEqual([
    'answered',
    1008,
    'answered',
  ]);
  await expect(Client.join(server, EVE)).rejects.toThrow('503');
  wait(10);
  await Client.join(server, EVE);
});

describe('all players together', () => {
  const crowdOf = (accounts: Accounts, size: number) =>
    several(size, (id) => accounts.of({ type: 'player', id: `${id}` }));

  test('have 2,000 seats', () => {
    const [last, ...others] = crowdOf(new Accounts(50), 2000);
    for (const account of others) account.countSeats(1);
    expect(last.denial).toBeNull();
    last.countSeats(1);
    expect(last.denial).toMatchObject({ status: 503 });
  });

  test('may flood as much as twenty, and then only those over their rate are dropped', () => {
    holdClock();
    const [ada, eve, ...others] = crowdOf(new Accounts(50), 22);
    ada.charge('sent', 200);
    for (const account of others) account.charge('sent', 1950);
    expect(others.some(({ isFlooding }) => isFlooding)).toBe(false);
    eve.charge('sent', 1950);
    expect([ada.isFlooding, eve.isFlooding]).toEqual([false, true]);
  });

  test('have as much passed on as twenty', () => {
    const wait = holdClock();
    const [ada, ...others] = crowdOf(new Accounts(50), 22);
    for (const account of others) account.charge('relayed', 99);
    expect(ada.mayRelay).toBe(false);
    wait(0.05);
    expect(ada.mayRelay).toBe(true);
  });
});

test('a player that keeps fetching the world by joining must wait', async () => {
  const wait = holdClock();
  const server = await start();
  for (let number = 0; number < 150; number++) {
    server.world.place(floor(number));
    server.world.setData(number + 1, { extension: `${number}`.padEnd(60_000, '.') });
  }
  for (let joins = 0; joins < 7; joins++) (await Client.join(server, EVE)).socket.terminate();
  await expect(Client.join(server, EVE)).rejects.toThrow('503');
  await Client.join(server);
  wait(10);
  await Client.join(server, EVE);
});

test('ghosts past a player’s allowance wait, the newest is shown, and others’ pass meanwhile', async () => {
  const wait = holdClock();
  const server = await start();
  const [eve, tab, ada, bob] = [
    await Client.join(server, EVE),
    await Client.join(server, EVE),
    await Client.join(server),
    await Client.join(server),
  ];
  const show = (client: Client, number: number, length: number): Promise<unknown> => {
    client.socket.send(JSON.stringify({ type: 'ghost', placements: several<Placement>(length, () => floor(number)) }));
    return pings(client);
  };
  const shownAt = (message: RoomMessage) => (message.type === 'ghost' ? [message.placements[0].position[0] / 10] : []);
  const seen = (): number[] => bob.heard.flatMap(shownAt);

  await show(eve, 1, 4000);
  await expect.poll(seen).toEqual([1]);
  for (const number of [2, 3, 4]) await show(tab, number, 200);
  await show(ada, 5, 1);
  await expect.poll(seen).toEqual([1, 5]);
  wait(1);
  await expect.poll(seen).toEqual([1, 5, 4]);
});

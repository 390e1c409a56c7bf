import { type Actor, init, type Placement, World } from 'basewright';
import { Authority, type ConnectionOptions, Replica, replay } from 'basewright/net';
import { expect, test, vi } from 'vitest';

await init();
const ADA: Actor = { type: 'player', id: 'ada', position: [0, 0, 0] };
const BOB: Actor = { type: 'player', id: 'bob', position: [0, 0, 0] };
const FLOOR: Placement = { item: 'floor_maple', position: [0, 0, 0] };

/** Wires the two ends to each other directly, so that each calls the other while it is still sending. */
function join(authority: Authority, actor: Actor, options?: ConnectionOptions) {
  const received: Uint8Array[] = [];
  const replica = new Replica((message) => connection.receive(message));
  const send = (message: Uint8Array): void => {
    received.push(message);
    replica.receive(message);
  };
  const connection = authority.connect(actor, send, options);
  return { replica, connection, received };
}

test('a replica answers queries and previews, fires events, and refuses commands', async () => {
  const { replica } = join(new Authority(new World()), ADA);
  const spawned = vi.fn();
  replica.world.on('spawned', spawned);
  expect(await replica.place(FLOOR)).toEqual({ ok: true, id: 1, cost: expect.any(Array), refund: [] });
  expect(spawned).toHaveBeenCalledOnce();
  expect(replica.world.check(FLOOR)).toMatchObject({ reason: 'occupied' });
  expect(() => replica.world.remove(1)).toThrow(expect.objectContaining({ code: 'readOnly' }));
});

test('a replica keeps its requests until it has heard from the authority', async () => {
  const sent: Uint8Array[] = [];
  const replica = new Replica((message) => sent.push(message));
  const answer = replica.place(FLOOR);
  expect(sent).toEqual([]);
  const connection = new Authority(new World()).connect(ADA, (message) => replica.receive(message));
  for (const message of sent) connection.receive(message);
  expect(await answer).toEqual({ ok: true, id: 1, cost: expect.any(Array), refund: [] });
});

test('the host’s commands arrive before they return, and a stranger is sent nothing of damage', async () => {
  const world = new World();
  const authority = new Authority(world);
  const [ada, bob] = [join(authority, ADA), join(authority, BOB)];
  await ada.replica.place(FLOOR);
  const before = bob.received.length;
  world.damage(1, { amount: (world.get(1)?.health ?? 0) / 2 });
  expect(ada.replica.world.get(1)?.healthPercent).toBe(50);
  expect([bob.received.length, bob.replica.world.get(1)?.healthPercent]).toEqual([before, null]);

  world.setOwner(1, { type: 'player', id: 'ada' }, 'clan');
  bob.connection.update({ group: 'clan' });
  expect(bob.replica.world.get(1)?.healthPercent).toBe(50);
  bob.connection.update({ position: [1000, 0, 0] });
  expect(bob.replica.world.size).toBe(0);
});

test('a transaction arrives as one change, and one that is rolled back not at all', () => {
  const world = new World();
  const { replica } = join(new Authority(world), ADA);
  const changed = vi.fn();
  replica.world.on('changed', changed);
  const build = () => [0, 6].map((x) => world.place({ ...FLOOR, position: [x, 0, 0] }));
  expect(() => world.transaction(() => build() && JSON.parse('{'))).toThrow();
  world.transaction(build);
  expect([changed.mock.calls.length, replica.world.size]).toEqual([1, 2]);
});

test('requests pass the hooks, and a hook that throws harms no connection', async () => {
  const world = new World();
  const { replica, connection } = join(new Authority(world, { allow: ['damage'] }), ADA);
  await replica.place(FLOOR);
  world.hook('damage', (request) => {
    request.amount = Math.min(request.amount, 10);
  });
  await replica.damage(1, { amount: 9999 });
  expect(world.get(1)?.health).toBe((world.get(1)?.maxHealth ?? 0) - 10);
  expect(await replica.repair(1, { amount: 1 })).toMatchObject({ reason: 'notAllowed' });

  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  world.hook('salvage', () => JSON.parse('{'));
  expect(await replica.salvage(1).catch(() => ({ ok: false }))).toMatchObject({ ok: false });
  logged.mockRestore();
  expect([world.size, connection.closed]).toEqual([1, false]);
});

test('a closed connection tells both ends why, and a new one brings the same replica up to date', async () => {
  const world = new World();
  const authority = new Authority(world);
  const onClose = vi.fn();
  const { replica, connection } = join(authority, ADA, { onClose });
  await replica.place(FLOOR);
  connection.receive(Uint8Array.of(255, 255));
  expect([connection.closed, replica.status]).toEqual([true, 'closed']);
  expect(onClose.mock.calls).toEqual([[replica.reason]]);

  world.remove(1);
  world.place({ ...FLOOR, position: [12, 0, 0] });
  authority.connect(ADA, (message) => replica.receive(message));
  expect([replica.status, [...replica.world.ids()]]).toEqual(['ready', [2]]);
});

test('a journal’s entries make the same world again', async () => {
  const [world, copy] = [new World(), new World()];
  const { replica } = join(new Authority(world, { journal: (entry) => replay(copy, entry) }), ADA, { editor: true });
  await replica.place(FLOOR);
  await replica.setData(1, { tags: ['home'] });
  await replica.undo();
  world.advance(8 * 86_400);
  expect([copy.size, copy.digest()]).toEqual([1, world.digest()]);
});

test('a paced connection’s changes gather into one message, and none is passed by a later one', async () => {
  const [world, pace] = [new World(), vi.fn()];
  const { replica, received } = join(new Authority(world), BOB, { pace });
  const place = (x: number) => world.place({ ...FLOOR, position: [x, 0, 0] }, { ...ADA, position: undefined });
  const events: string[] = [];
  for (const name of ['spawned', 'removed'] as const)
    replica.world.on(name, ({ piece }) => events.push(`${name} ${piece.id}`));
  received.length = 0;
  for (const x of [20, 40, 60]) place(x);
  expect([received.length, pace.mock.calls.length]).toEqual([0, 1]);
  const [[release]] = pace.mock.calls;
  for (let times = 0; times < 2; times++) release();
  expect([received.length, events.splice(0)]).toEqual([1, ['spawned 1', 'spawned 2', 'spawned 3']]);

  place(80);
  world.remove(4);
  expect(events.splice(0)).toEqual(['spawned 4', 'removed 4']);
  place(100);
  await replica.place(FLOOR);
  expect([events, pace.mock.calls.length]).toEqual([['spawned 5', 'spawned 6'], 3]);
});

import { type Actor, type Events, type Placement, World } from 'basewright';
import { Authority, Replica, replay } from 'basewright/net';
import { expect, test } from 'vitest';
import { alice, bob, must, ok, thrown, verdict } from '../core/support.js';

const FLOOR: Placement = { item: 'floor_maple', position: [0, 0, 0] };

/** Requests wait until `send` is called. */
function join(authority: Authority, actor: Actor, editor = false) {
  const waiting: Uint8Array[] = [];
  const replica = new Replica((message) => waiting.push(message), { predict: !editor });
  const connection = authority.connect(actor, (message) => replica.receive(message), { editor });
  const heard: string[] = [];
  const names = ['spawned', 'removed', 'predicted', 'predictionEnded'] satisfies (keyof Events)[];
  for (const name of names) replica.world.on(name, (event) => heard.push('unloaded' in event ? 'unloaded' : name));
  const send = <T>(request: Promise<T>): Promise<T> => {
    for (const message of waiting.splice(0)) connection.receive(message);
    return request;
  };
  return { replica, connection, heard, send };
}

test('a predicted placement is spawned once, under its true id, and one that is refused is never removed', async () => {
  const authority = new Authority(new World());
  const [first, second] = [join(authority, alice), join(authority, bob)];
  const [won, lost] = [first.replica.place(FLOOR), second.replica.place(FLOOR)];
  expect([first.heard, first.replica.world.size]).toEqual([['predicted'], 1]);
  expect([await first.send(won), verdict(await second.send(lost))]).toEqual([
    { ok: true, id: 1, cost: expect.any(Array), refund: [] },
    'occupied',
  ]);
  for (const { heard } of [first, second]) expect(heard).toEqual(['predicted', 'spawned', 'predictionEnded']);
});

test('a piece that leaves the view is told from one that is removed', () => {
  const world = new World();
  const { connection, heard } = join(new Authority(world), alice);
  for (const x of [0, 20, 40]) world.place({ ...FLOOR, position: [x, 0, 0] });
  world.remove(1);
  world.setTransform(2, { position: [-3000, 0, 0] });
  connection.update({ position: [3000, 0, 0] });
  expect(heard.slice(3)).toEqual(['removed', 'unloaded', 'unloaded']);
});

test('an authority denies players, but not editors, what it is told to', async () => {
  const world = new World();
  const authority = new Authority(world, { deny: ['setData', 'place'] });
  const [player, editor] = [join(authority, alice), join(authority, bob, true)];
  const { id } = ok(world.place(FLOOR, alice));
  const beside: Placement = { ...FLOOR, position: [6, 0, 0] };
  const ask = ({ replica }: typeof player) => [
    replica.setData(id, { tags: ['x'] }),
    replica.run([{ placeAll: { placements: [beside] } }]),
  ];
  expect((await player.send(Promise.all(ask(player)))).map(verdict)).toEqual(['notAllowed', 'notAllowed']);
  expect((await editor.send(Promise.all(ask(editor)))).map(verdict)).toEqual(['ok', 'ok']);
  expect(verdict(await player.send(player.replica.salvage(id)))).toBe('ok');
  expect(thrown(() => new Authority(world, { allow: ['remove'] as never }))).toMatch(/^invalidArgument: options.allow/);
});

test.each([
  ['survival', 'noSupport'],
  ['vanilla', 'ok'],
] as const)('under %s, an undo never brings a barricade back to a host that is gone', async (rules, expected) => {
  const world = new World({ rules });
  const [snapshot, entries] = [world.save(), [] as Uint8Array[]];
  const { replica, send } = join(new Authority(world, { journal: (entry) => entries.push(entry) }), alice, true);
  const floor = ok(world.place({ ...FLOOR, position: [0, 3, 0] })).id;
  const { id } = ok(
    world.place({ item: 'locker', position: [0, 3.25 + must(world.catalog.get('locker')?.offset), 0] }),
  );
  ok(await send(replica.run([{ remove: { id } }])));
  world.remove(floor);
  expect(verdict(await send(replica.undo()))).toBe(expected);

  const restarted = World.load(snapshot);
  for (const entry of entries) replay(restarted, entry);
  expect([restarted.digest(), World.load(world.save()).digest()]).toEqual([world.digest(), world.digest()]);
});

test('new rules reach a replica, with their reasons', async () => {
  const world = new World();
  const { replica, send } = join(new Authority(world), alice);
  world.setRules({ maxPieces: 0 });
  expect([replica.status, verdict(replica.world.check(FLOOR, alice))]).toEqual(['ready', 'tooManyPieces']);
  expect(verdict(await send(replica.place(FLOOR)))).toBe('tooManyPieces');
});

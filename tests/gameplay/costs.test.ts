import type { Actor, Placement, Stack, World } from 'basewright';
import { describe, expect, test, vi } from 'vitest';
import { alice, bob, ok, record, thrown, verdict } from '../core/support.js';
import { hut, kitWorld, serve } from './support.js';

const deck = (x: number): Placement => ({ item: 'deck', position: [x, 0.2, 0] });
const roof = (x: number): Placement => ({ item: 'roof', position: [x, 0.2, 0] });
const logs = (count: number): Stack[] => [{ item: 'log', count }];

/** The specification's two lines, for logs. */
function charge(world: World, bags: Record<string, number>): void {
  const sum = (stacks: Stack[]) => stacks.reduce((all, { count }) => all + count, 0);
  world.hook('commit', ({ cost }, by) => !by || bags[by.id] >= sum(cost) || 'Not enough wood.');
  world.on('changed', ({ cost, refund }, by) => {
    if (by) bags[by.id] += sum(refund) - sum(cost);
  });
}

describe('a price', () => {
  test('is rounded once for the whole step', () => {
    const world = kitWorld();
    ok(world.place(deck(0)));
    const costOf = (count: number) =>
      ok(world.preview(Array.from({ length: count }, (_, index) => ({ place: roof(2 + 2 * index) })))).cost;
    expect([1, 3, 4].map(costOf)).toEqual([logs(1), logs(1), logs(2)]);
  });

  test('is the item itself without a recipe, and nothing for what is trusted or undone', () => {
    const world = kitWorld({ history: 5 });
    const changes = record(world, 'changed');
    const { id } = ok(world.place({ item: 'box', position: [0, 0, 0] }));
    ok(world.spawn(deck(9)));
    ok(world.remove(id));
    world.undo();
    ok(world.salvage(id));
    const box = [{ item: 'box', count: 1 }];
    expect(changes.map(({ cost, refund }) => [cost, refund])).toEqual([
      [box, []],
      ...Array(3).fill([[], []]),
      [[], box],
    ]);
  });

  test('of a repair is the healed share, and of an upgrade or a replacement the new item’s', () => {
    const world = kitWorld();
    const [first, second] = hut(world).walls;
    world.damage(first, { amount: 30 });
    expect(ok(world.run([{ repair: { id: first, repair: { amount: 999 } } }])).cost).toEqual(logs(2));
    const rocks = [{ item: 'rock', count: 6 }];
    expect(ok(world.run([{ upgrade: { id: first, item: 'stone_wall' } }])).cost).toEqual(rocks);
    expect(ok(world.run([{ replace: { id: second, item: 'stone_wall' } }]))).toMatchObject({ cost: rocks, refund: [] });
  });

  test('refunds a whole piece’s inputs rounded down, and a damaged one’s scrap', () => {
    const world = kitWorld();
    const { walls, roof } = hut(world);
    world.damage(walls[1], { amount: 1 });
    const refunds = [walls[0], walls[1], roof].map((id) => ok(world.preview([{ salvage: { id } }])).refund);
    expect(refunds).toEqual([logs(4), logs(1), []]);
  });
});

describe('the commit hook', () => {
  test('never charges for a refusal, and lets no batch overspend', () => {
    const [world, bags] = [kitWorld(), { alice: 5 }];
    charge(world, bags);
    ok(world.place(deck(0), alice));
    expect(verdict(world.place(deck(0), alice))).toBe('occupied');
    const [digest, batch] = [world.digest(), [{ place: deck(2) }, { place: deck(4) }]];
    expect(world.run(batch, alice)).toEqual({ ok: false, reason: 'vetoed', message: 'Not enough wood.' });
    const both = () => world.transaction(() => batch.map(({ place }) => ok(world.place(place, alice))));
    expect(thrown(both)).toBe('vetoed: Not enough wood.');
    expect([bags.alice, world.digest()]).toEqual([3, digest]);
  });

  test('charges for a piece that the same step destroys, but not for a part that is rolled back', () => {
    const [world, bags] = [kitWorld(), { alice: 9 }];
    charge(world, bags);
    world.transaction(() => {
      world.remove(ok(world.place(deck(0), alice)).id);
      expect(() =>
        world.transaction(() => {
          world.place(deck(2), alice);
          throw new Error('no');
        }),
      ).toThrow('no');
    });
    expect([bags.alice, world.size]).toEqual([7, 0]);
  });

  test('hears each actor’s own part of a transaction, and so does `changed`', () => {
    const world = kitWorld();
    const heard: unknown[] = [];
    const note = ({ added, cost }: { added: Uint32Array; cost: Stack[] }, by: Actor | null) =>
      void heard.push([by?.id, [...added], cost]);
    world.hook('commit', note);
    world.on('changed', note);
    world.transaction(() => {
      for (const [index, by] of [alice, bob, alice].entries()) world.place(deck(2 * index), by);
      world.spawn(deck(20));
    });
    const parts = [
      ['alice', [1, 3, 4], logs(4)],
      ['bob', [2], logs(2)],
    ];
    expect(heard).toEqual([...parts, ...parts]);
  });

  test('hears of blasts and decay, but cannot stop them; it can stop an undo', () => {
    const world = kitWorld({ history: 5 });
    for (const x of [0, 40]) world.place(deck(x), alice);
    const hook = vi.fn(() => false);
    world.hook('commit', hook);
    expect([thrown(() => world.undo()), world.size, world.canRedo]).toEqual(['vetoed: This is not allowed.', 2, false]);
    world.explode({ center: [0, 1, 0], radius: 5, structureDamage: 999, barricadeDamage: 0 });
    world.advance(1e7);
    expect([world.size, hook.mock.calls.length]).toEqual([0, 3]);
  });

  test('comes before the journal, and a replica learns the price but pays nothing for a prediction', async () => {
    const world = kitWorld();
    charge(world, { alice: 2 });
    const { join, entries } = serve(world);
    const { replica } = join(alice, { predict: true });
    const changes = record(replica.world, 'changed');
    expect(await replica.place(deck(0))).toEqual({ ok: true, id: 1, cost: logs(2), refund: [] });
    expect([verdict(await replica.place(deck(2))), entries.length, replica.world.size]).toEqual(['vetoed', 1, 1]);
    expect(await replica.salvage(1)).toEqual({ ok: true, cost: [], refund: logs(2) });
    const partly = await replica.run([{ placeAll: { placements: [deck(0), deck(0)], partial: true } }]);
    expect(partly).toMatchObject({ skipped: [{}], cost: logs(2) });
    expect(changes.flatMap(({ cost }) => cost)).toEqual([]);
  });
});

describe('a condition', () => {
  test('refuses first, wherever a placement is tried, until it is removed', () => {
    const world = kitWorld();
    ok(world.place(deck(0)));
    const remove = world.condition(({ position }) => position[0] > 100 || 'Too near the road.');
    const snap = world.snap('deck', { origin: [30, 9, 0], direction: [0, -1, 0] });
    const results = [world.check(deck(0)), world.place(deck(2)), world.preview([{ place: deck(2) }]), snap?.verdict];
    expect(results).toEqual(Array(4).fill({ ok: false, reason: 'vetoed', message: 'Too near the road.' }));
    remove();
    expect(verdict(world.place(deck(2)))).toBe('ok');
  });

  test('gets the final placement, may read the world, and may not change it', () => {
    const world = kitWorld();
    ok(world.place(deck(0)));
    const seen: unknown[] = [];
    world.condition((placement, by) => {
      seen.push([
        placement.position[0],
        by?.id,
        verdict(world.check(placement)),
        thrown(() => world.remove(1)).slice(0, 4),
      ]);
      return true;
    });
    world.check(deck(2.03), alice);
    world.place(deck(2.03), alice);
    expect(seen).toEqual(Array(2).fill([2, 'alice', 'ok', 'busy']));
  });

  test('works on a replica’s world', () => {
    const { replica } = serve(kitWorld()).join(alice);
    replica.world.condition(() => false);
    expect(verdict(replica.world.check(deck(0)))).toBe('vetoed');
  });
});

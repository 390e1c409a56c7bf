import { Catalog, findRooms, type Placement, planRaid, World } from 'basewright';
import timber, { cottage } from 'basewright/kits/timber';
import { expect, test } from 'vitest';
import { must, ok } from '../core/support.js';
import { hut, ITEMS, kitWorld } from './support.js';

/** The hut, turned and far from the origin, with a box in a corner. */
function turnedHut(turn: number) {
  const plain = kitWorld();
  const ids = hut(plain);
  const box = ok(plain.place({ item: 'box', position: [0.6, 0.3, -0.6] })).id;
  const world = kitWorld();
  for (const placement of plain.arrange(plain.blueprint(plain.ids()), {
    about: [0, 0, 0],
    turn,
    offset: [903.3, 0, -77.7],
  })) {
    ok(world.place(placement));
  }
  return { world, box, ...ids };
}

test.each([0, 0.3, Math.PI / 4, 2])('a kit’s hut, turned by %f, is sealed until any part of it goes', (turn) => {
  const { world, box, door, walls, roof } = turnedHut(turn);
  const { rooms, leaks } = findRooms(world);
  expect([rooms, leaks]).toMatchObject([[{ sealed: true, storage: [box], volume: expect.closeTo(12, -1) }], []]);
  for (const id of [door, ...walls, roof]) {
    const broken = World.load(world.save());
    broken.remove(id);
    expect(findRooms(broken).leaks.map((leak) => leak.id)).toEqual([box]);
  }
});

test('a raid goes through the weakest piece, and its plan works', () => {
  const { world, box, walls, doorway, door, roof, deck } = turnedHut(0.3);
  const catalog = Catalog.empty().with(ITEMS.map((item) => ({ ...item, health: 20_000 })));
  world.setCatalog(catalog);
  for (const id of [...walls.slice(1), doorway, door, roof, deck]) world.repair(id, { amount: 20_000 });
  const { steps } = must(planRaid(world, box));
  expect(steps.map(({ id }) => id)).toEqual([walls[0]]);
  for (const { id, count, blast, shot } of steps) {
    for (let blow = 0; blow < count; blow++) blast ? world.explode(blast) : world.damage(id, must(shot));
  }
  expect(world.get(walls[0])).toBeUndefined();
});

test('the cottage has a sealed room, and a gap at its door once that is gone', () => {
  const world = new World({ catalog: Catalog.empty().with(timber.items) });
  ok(world.run([{ placeAll: { placements: cottage as Placement[] } }]));
  const largest = () => findRooms(world).rooms.reduce((a, b) => (a.volume > b.volume ? a : b));
  expect(largest().sealed).toBe(true);
  const door = must([...world.pieces()].find(({ item }) => item.endsWith('_door')));
  world.remove(door.id);
  const { gaps } = largest();
  expect(gaps.length).toBeGreaterThan(0);
  expect(largest().sealed).toBe(false);
});

/** All that works on stock pieces, tried on a house of Timber and on one of an artist's kit. */
import {
  billOfMaterials,
  Catalog,
  exportLosses,
  findRooms,
  findWeakPoints,
  init,
  type Kit,
  Owner,
  type Placement,
  planRaid,
  type Vec3,
  World,
} from 'basewright';
import timber, { cottage } from 'basewright/kits/timber';
import { Authority, Replica } from 'basewright/net';
import { beforeAll, describe, expect, test } from 'vitest';
import { at, escaping, place, worldOf } from './building.js';
import { HOUSE, INSIDE, prototype } from './prototype.js';

beforeAll(() => init());

interface Subject {
  name: string;
  kit: Kit;
  house: Placement[];
  inside: Vec3[];
  /** On the ground floor. */
  chest: Vec3;
  keys: Record<'foundation' | 'floor' | 'wall' | 'window' | 'pole' | 'door', string>;
  /** The side of a cell, the height of a storey, and the height of a floor's corners above its pivot. */
  sizes: [cell: number, storey: number, top: number];
}

const SUBJECTS: Subject[] = [
  {
    name: 'Timber',
    kit: timber,
    house: cottage,
    inside: [1.7, 4.2, 6.4].flatMap((y): Vec3[] => [
      [-3.1, y, -0.9],
      [1.1, y, 2.6],
    ]),
    chest: [-3, 0.52, -1],
    keys: {
      foundation: 'wood_foundation',
      floor: 'wood_floor',
      wall: 'wood_wall',
      window: 'wood_wall_window',
      pole: 'wood_pole',
      door: 'wood_door',
    },
    sizes: [2, 2.5, 0],
  },
  {
    name: 'Prototype Bits',
    kit: prototype,
    house: HOUSE,
    inside: INSIDE,
    chest: [10, 0.5, 6],
    keys: { foundation: 'floor', floor: 'floor', wall: 'wall', window: 'window', pole: 'pillar', door: 'door' },
    sizes: [4, 4, 0.5],
  },
];

const CHEST = {
  key: 'chest',
  health: 100,
  build: 'storage',
  form: { solids: [{ center: [0, 0.3, 0], size: [1, 0.6, 0.6] }] },
} as const;

describe.each(SUBJECTS)('$name', ({ kit, house, inside, chest, keys, sizes: [cell, storey, top] }) => {
  function built(): { world: World; door: number; storage: number } {
    const world = worldOf(kit);
    world.setCatalog(Catalog.stock().with([...kit.items, CHEST]));
    const ids = house.map((placement) => place(world, placement));
    const storage = place(world, { item: 'chest', position: chest });
    return { world, door: ids[house.findIndex(({ item }) => item === keys.door)], storage };
  }

  test('no ray leaves the house until its door is opened', () => {
    const { world, door } = built();
    expect(escaping(world, inside)).toEqual([]);
    expect(world.shelterAt(inside[0])).toMatchObject({ roofed: true, enclosed: true });
    world.use(door);
    expect(escaping(world, inside)).not.toEqual([]);
  });

  test('storage leaks once the door is gone', () => {
    const { world, door, storage } = built();
    expect(findRooms(world).leaks).toEqual([]);
    world.remove(door);
    expect(findRooms(world).leaks.map(({ id }) => id)).toEqual([storage]);
  });

  test('a raid plan, carried out, opens the way to the storage', () => {
    const { world, storage } = built();
    const steps = planRaid(world, storage, { weapons: ['charge'] })?.steps ?? [];
    expect(steps).not.toEqual([]);
    for (const { blast, count } of steps) for (let use = 0; blast && use < count; use++) world.explode(blast);
    const isReached = !world.get(storage) || findRooms(world).leaks.some(({ id }) => id === storage);
    expect(isReached).toBe(true);
  });

  test('a lone pole is the weak point of the floor on it', () => {
    const world = worldOf(kit);
    place(world, at(keys.foundation, 0, 0, 0));
    const pole = place(world, at(keys.pole, cell / 2, top, cell / 2));
    const wall = place(world, at(keys.wall, cell, top, cell / 2));
    const floor = place(world, at(keys.floor, cell, storey, 0));
    world.remove(wall);
    expect(findWeakPoints(world)).toContainEqual({ id: pole, falls: [floor] });
    expect(world.remove(pole)).toMatchObject({ removed: [pole, floor] });
  });

  test('the bill is the sum of the recipes', () => {
    const world = worldOf(kit);
    const sums = new Map<string, number>();
    for (const placement of house) {
      place(world, placement);
      const inputs = kit.items.find(({ key }) => key === placement.item)?.recipe?.inputs ?? {};
      for (const [item, count] of Object.entries(inputs)) sums.set(item, (sums.get(item) ?? 0) + count);
    }
    expect(new Map(billOfMaterials(world).supplies.map(({ item, count }) => [item, count]))).toEqual(sums);
  });

  test('drags fill a floor, ring it with walls, and run along one side', () => {
    const world = worldOf(kit);
    const drag = (from: Placement, to: Vec3): number => world.fill(from, to).map((each) => place(world, each)).length;
    expect(drag(at(keys.foundation, 0, 0, 0), [2 * cell, 0, cell])).toBe(6);
    expect(drag(at(keys.wall, 0, top, -cell / 2), [2.4 * cell, top, 1.4 * cell])).toBe(10);
    const above = top + storey;
    expect(drag(at(keys.wall, 0, above, -cell / 2), [2.4 * cell, above, -cell / 2])).toBe(3);
  });

  test.each([{ turn: 0.7 }, { mirror: 0 }, { mirror: 0.3, turn: 2 }])('a copy arranged by %o is closed too', (how) => {
    const { world, storage } = built();
    const probe = world.arrange([at('chest', ...inside[0])], { ...how, about: [0, 0, 0], offset: [300, 0, -70] });
    world.remove(storage);
    const placements = world.arrange(world.blueprint(world.ids()), { ...how, about: [0, 0, 0], offset: [300, 0, -70] });
    expect(world.run([{ placeAll: { placements } }])).toMatchObject({ ok: true, skipped: [] });
    expect(world.size).toBe(2 * house.length);
    expect(escaping(world, [probe[0].position])).toEqual([]);
  });

  test('a wall is replaced by one with a window, and each step is undone and redone', () => {
    const world = new World({ catalog: worldOf(kit).catalog, rules: kit.rules, history: 1000 });
    const ids = house.map((placement) => place(world, placement));
    const state = (): unknown => world.collectRecords();
    const before = state();
    const id = ids[house.findIndex(({ item }) => item === keys.wall)];
    expect(world.run([{ replace: { id, item: keys.window } }]).ok).toBe(true);
    expect(world.size).toBe(house.length);
    world.run([{ removeAll: { ids: ids.filter((_, index) => house[index].position[1] < 1) } }]);
    expect(world.size).toBe(0);
    world.undo();
    world.undo();
    expect(state()).toEqual(before);
    while (world.canUndo) world.undo();
    expect(world.size).toBe(0);
    for (const _ of house) world.redo();
    expect(state()).toEqual(before);
  });

  test('a blob carries the kit, and a game save says that it cannot', () => {
    const { world } = built();
    const loaded = World.load(world.save());
    expect(loaded.digest()).toBe(world.digest());
    expect(loaded.model(keys.door)).toEqual(world.model(keys.door));
    expect(escaping(loaded, inside)).toEqual([]);
    const lost = exportLosses(world, 'gameSave').filter(({ option }) => option === 'dropPieces');
    expect(new Set(lost.flatMap(({ pieces }) => [...pieces])).size).toBe(world.size);
  });

  test('a client that has never seen the kit builds the house', async () => {
    const world = worldOf(kit);
    const authority = new Authority(world, { requestsPerSecond: Number.POSITIVE_INFINITY });
    const replica = new Replica((message) => queueMicrotask(() => connection.receive(message)), { predict: true });
    const connection = authority.connect(Owner.player('ada'), (message) =>
      queueMicrotask(() => replica.receive(message)),
    );
    for (const placement of house) expect(await replica.place(placement)).toMatchObject({ ok: true });
    expect([...replica.world.pieces()]).toEqual([...world.pieces()]);
    expect(escaping(replica.world, inside)).toEqual([]);
  });
});

import { Catalog, World } from 'basewright';
import { describe, expect, test } from 'vitest';
import { must, ok, Site, thrown, withCustom } from './support.js';

describe('the catalog', () => {
  test('has 68 stock structures and 263 stock barricades', () => {
    const items = Catalog.stock().items();
    expect([items.filter((item) => item.construct).length, items.filter((item) => item.build).length]).toEqual([
      68, 263,
    ]);
    expect(Catalog.empty().items()).toEqual([]);
  });

  test('finds an item by key, GUID or legacy id', () => {
    const wall = must(Catalog.stock().get('wall_maple'));
    for (const name of [must(wall.guid), must(wall.guid).toUpperCase(), must(wall.legacyId)]) {
      expect(Catalog.stock().get(name)).toEqual(wall);
    }
    for (const name of ['nothing', 65_536, -1]) expect(Catalog.stock().get(name)).toBeUndefined();
  });

  test('gives tiers by material', () => {
    const tiers = ['wall_maple', 'wall_brick', 'wall_metal', 'door_vault'].map((key) => Catalog.stock().get(key)?.tier);
    expect(tiers).toEqual(['low', 'medium', 'high', 'vault']);
  });

  test("takes a game's own items without changing the original", () => {
    const catalog = Catalog.stock().with([{ key: 'ice', health: 7, construct: 'floor' }]);
    const site = new Site({ catalog });
    expect(site.get(site.put('ice')).maxHealth).toBe(7);
    expect(site.world.catalog).toBe(catalog);
    expect(Catalog.stock().get('ice')).toBeUndefined();
  });

  test('takes back every item that it lists', () => {
    expect(Catalog.empty().with(Catalog.stock().items()).items()).toEqual(Catalog.stock().items());
  });

  test.each([
    [{ key: 'x', health: 1 }, /construct.*or build/],
    [{ key: 'x', health: 0, build: 'bed' }, /health must be at least 1/],
    [{ key: 'x', health: 1.5, build: 'bed' }, /items\[0\].health must be a whole number/],
    [{ key: 'x', health: 1, construct: 'dome' }, /construct must be one of floor/],
    [{ key: 'x', health: 1, build: 'bed', guid: 'xyz' }, /guid: a GUID must have 32/],
    [{ key: 'x'.repeat(257), health: 1, build: 'bed' }, /^tooLarge: key/],
  ])('refuses the bad item %#', (item, message) => {
    expect(thrown(() => Catalog.stock().with([item as never]))).toMatch(message);
  });
});

describe('setCatalog', () => {
  const guid = '0123456789abcdef0123456789abcdef';

  test('resolves unknown keys and puts those pieces on the grid', () => {
    const site = new Site();
    site.front();
    const records = site.world.collectRecords();
    const world = World.fromRecords(records.map((it) => (it.id === 1 ? { ...it, item: `unknown:${guid}` } : it)));
    expect([world.get(1)?.maxHealth, world.links(1), [...world.floating()]]).toEqual([null, [], [2, 3, 4]]);

    world.setCatalog(Catalog.empty().with([{ key: 'slab', guid, health: 900, construct: 'floor' }]));
    expect(world.get(1)).toMatchObject({ item: 'slab', maxHealth: 900, health: 500 });
    expect([...world.floating()]).toEqual([]);
  });

  test('lets new definitions win, also when loading', () => {
    const site = new Site({ catalog: withCustom('floor_maple', { health: 100 }) });
    const id = site.put('custom');
    const catalog = withCustom('floor_maple', { health: 200 });
    expect(World.load(site.world.save()).get(id)?.maxHealth).toBe(100);
    expect(World.load(site.world.save(), { catalog }).get(id)?.maxHealth).toBe(200);
    site.world.setCatalog(catalog);
    expect(site.get(id)).toMatchObject({ maxHealth: 200, healthPercent: 50 });
  });

  test('keeps a piece whose item has changed kind, off the grid, and reports it', () => {
    const site = new Site();
    const { wall } = site.front();
    const catalog = Catalog.stock().with([{ key: 'wall_maple', health: 400, build: 'barricade' }]);
    const loaded = World.load(site.world.save(), { catalog });
    site.world.setCatalog(catalog);
    for (const world of [site.world, loaded]) {
      expect([world.get(wall)?.kind, world.links(wall)]).toEqual(['structure', []]);
      expect(world.problems).toEqual([{ message: expect.stringContaining('wall_maple'), pieces: [wall] }]);
    }
  });

  test('applies to pieces that undo brings back', () => {
    const site = new Site({ history: 5 });
    const floor = site.put('floor_maple');
    ok(site.world.remove(floor));
    site.world.setCatalog(Catalog.empty().with([{ key: 'floor_maple', health: 1000, construct: 'floor' }]));
    site.world.undo();
    expect(site.get(floor).maxHealth).toBe(1000);
  });
});

test('a misspelt field is told all the fields that there are', () => {
  const item = { key: 'wall', health: 1, from: {} };
  expect(thrown(() => Catalog.empty().with([item]))).toMatch(/from is not known.*health.*form, fits/);
});

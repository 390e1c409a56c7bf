import * as full from 'basewright';
import timber, { cottage } from 'basewright/kits/timber';
import { Authority } from 'basewright/net';
import { describe, expect, test, vi } from 'vitest';

await full.init();
// A second copy of the package, which like a game's client never loads the full wasm.
vi.resetModules();
const core = await import('basewright/core');
const { Replica } = await import('basewright/net');
const { loadKit, WorldView } = await import('basewright/three');
await core.init();

const ADA: full.Actor = { type: 'player', id: 'ada', position: [0, 0, 0] };
const FLOOR: full.Placement = { item: 'floor_maple', position: [0, 0, 0] };
const failing = (code: string, message = /./) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

function builtCottage({ Catalog, World }: typeof full | typeof core): full.World {
  const world = new World({ catalog: Catalog.empty().with(timber.items), rules: timber.rules, seed: 7 });
  expect(world.run([{ placeAll: { placements: cottage } }]).ok).toBe(true);
  return world;
}

function stockBlob(): Uint8Array {
  const world = new full.World();
  world.place(FLOOR);
  return world.save();
}

describe('basewright/core alone', () => {
  test('plays a game to the same results, blobs and digests as the full build', () => {
    const [small, large] = [core, full].map((entry) => {
      const world = builtCottage(entry);
      const before = world.save();
      const results = [
        world.raycast({ origin: [0.3, 20, 0.4], direction: [0, -1, 0] }),
        world.setData(2, { tags: ['home'] }),
        world.damage(1, { amount: 10_000 }),
        world.explode({ center: [1, 1, 1], radius: 4, structureDamage: 150, barricadeDamage: 150 }),
        world.advance(1e6),
      ];
      return { before, results, after: world.save(), digest: world.digest(), records: world.collectRecords() };
    });
    expect(small).toEqual(large);
    expect(small.after).not.toEqual(small.before);
    expect(core.World.load(large.after).save()).toEqual(large.after);
  });

  test('starts with an empty catalog', () => {
    const world = new core.World();
    expect(world.catalog.items()).toEqual([]);
    expect(world.save()).toEqual(new full.World({ catalog: full.Catalog.empty() }).save());
    expect(() => world.place(FLOOR)).toThrow(failing('unknownItem'));
    expect(() => core.Catalog.stock()).toThrow(failing('notInitialized', /"basewright"/));
  });

  test('refuses a blob that needs stock items', () => {
    expect(() => core.World.load(stockBlob())).toThrow(failing('unknownItem', /floor_maple/));
    expect(() => core.World.load(new full.World().save())).toThrow(failing('unknownItem', /stock catalog/));
    expect(() => core.World.load(stockBlob(), { catalog: core.Catalog.empty() })).toThrow(failing('unknownItem'));
  });

  test.each([
    [
      'those in use',
      () =>
        full.Catalog.stock()
          .items()
          .filter(({ key }) => key === FLOOR.item),
    ],
    ['all', () => full.Catalog.stock().items()],
  ])('opens it when given stock items, %s, and writes what both builds read', (_, items) => {
    const small = core.World.load(stockBlob(), { catalog: core.Catalog.empty().with(items()) });
    const large = full.World.load(stockBlob(), { catalog: full.Catalog.empty().with(items()) });
    expect(small.digest()).toBe(large.digest());
    expect(full.World.load(small.save()).digest()).toBe(large.digest());
    expect(core.World.load(small.save(), { catalog: small.catalog }).digest()).toBe(large.digest());
    expect(small.save()).toEqual(large.save());
  });

  test("is a replica of the full build's authority", async () => {
    const world = builtCottage(full);
    const replica = new Replica((message) => connection.receive(message));
    const connection = new Authority(world).connect(ADA, (message) => replica.receive(message));
    await expect.poll(() => replica.world.size).toBe(world.size);
    world.remove(1);
    await expect.poll(() => replica.world.ids()).toEqual(world.ids());
    expect(replica.world).toBeInstanceOf(core.World);
  });

  test('loads a kit and draws it with basewright/three', async () => {
    const bytes = new TextEncoder().encode(JSON.stringify(timber));
    expect((await loadKit([{ path: 'kit.json', bytes }])).catalog.items()).toHaveLength(timber.items.length);
    const view = new WorldView(builtCottage(core));
    await view.ready;
    expect(view.children).not.toEqual([]);
    // Neither has loaded the full wasm.
    expect(() => core.Catalog.stock()).toThrow(failing('notInitialized'));
  });
});

test('beside the full build, its worlds take either catalog and say what they cannot do', async () => {
  vi.resetModules();
  const [small, large] = [await import('basewright/core'), await import('basewright')];
  await Promise.all([small.init(), large.init()]);
  expect(new small.World().catalog.items()).toEqual([]);
  const world = new small.World({ catalog: large.Catalog.stock() });
  expect(world.place(FLOOR).ok).toBe(true);
  expect(() => large.findRooms(world.fork())).toThrow(failing('invalidArgument', /basewright\/core/));
  expect(large.World.load(world.save()).digest()).toBe(world.digest());
});

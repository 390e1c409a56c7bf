import { type Damage, type Item, type Vec3, World } from 'basewright';
import { describe, expect, test } from 'vitest';
import { alice, near, ok, record, Site, sorted, thrown, verdict, withCustom } from './support.js';

function lone(item: string, options = {}) {
  const site = new Site(options);
  return { site, world: site.world, id: site.spawn(item, [0, 10, 0]) };
}
const custom = (changes: Partial<Item>, options = {}) =>
  lone('custom', { catalog: withCustom('wall_maple', changes), ...options });

describe('damage', () => {
  test.each<[string, Damage, number]>([
    ['wall_maple', { amount: 99.9 }, 99],
    ['wall_brick', { amount: 101 }, 75],
    ['wall_metal', { amount: 101, times: 3 }, 151],
    ['door_vault', { amount: 100 }, 25],
    ['door_vault', { amount: 100, armor: false }, 100],
  ])('to %s by %j is %i', (item, damage, dealt) => {
    const { world, id, site } = lone(item);
    const [events, full] = [record(world, 'damaged'), site.get(id).health ?? 0];
    expect(world.damage(id, { ...damage, origin: 'axe' })).toEqual({
      ok: true,
      dealt,
      health: full - dealt,
      removed: [],
    });
    expect([events, site.get(id).healthPercent]).toEqual([
      [{ id, amount: dealt, origin: 'axe' }],
      Math.round((100 * (full - dealt)) / full),
    ]);
  });

  test('of 0 does nothing, and a negative one is a mistake', () => {
    const { world, id } = lone('wall_metal');
    const events = [record(world, 'damaged'), record(world, 'changed')];
    expect([ok(world.damage(id, { amount: 1.9 })).dealt, events]).toEqual([0, [[], []]]);
    expect(thrown(() => world.damage(id, { amount: -1 }))).toMatch(/damage.amount must not be negative/);
  });

  test('shows hooks the total after armor, at most 65,535, and lets them change it', () => {
    const { world, id } = lone('wall_metal');
    const seen: unknown[] = [];
    world.hook('damage', (request, by) => {
      seen.push({ ...request, by });
      request.amount = 7.9;
    });
    expect([100, 1e12].map((amount) => ok(world.damage(id, { amount, origin: 'axe' }, alice)).dealt)).toEqual([7, 7]);
    expect(seen).toEqual([50, 65_535].map((amount) => ({ id, amount, origin: 'axe', by: alice })));
  });

  test('never shows more than 100 percent', () => {
    const site = new Site();
    expect(
      site.get(ok(site.world.spawn({ item: 'wall_maple', position: [0, 0, 0], health: 65_535 })).id).healthPercent,
    ).toBe(100);
  });

  test('spares an item that cannot be damaged', () => {
    const { world, id } = custom({ canBeDamaged: false });
    expect(verdict(world.damage(id, { amount: 1 }))).toBe('invulnerable');
  });

  test('by light guns and melee only hurts vulnerable items, and each class has its multiplier', () => {
    const rules = { weapons: { light: 2, heavy: 3, melee: 4 } };
    const results = (flags: string[]) =>
      (['light', 'heavy', 'melee'] as const).map((weapon) => {
        const { world, id } = custom({ flags }, { rules });
        const result = world.damage(id, { amount: 10, weapon });
        return result.ok ? result.dealt : result.reason;
      });
    expect([results([]), results(['vulnerable'])]).toEqual([
      ['invulnerable', 30, 'invulnerable'],
      [20, 30, 40],
    ]);
  });

  test.each([
    [[], 10 - 2.125],
    [['copy_model_position'], 10],
  ])('destroys at 0, with drops, effect and ragdoll (flags %j)', (flags, y) => {
    const { world, id } = custom({ flags, effect: 'dust', drops: { item: 'log', min: 2, max: 2 } });
    const events = record(world, 'removed');
    expect(world.damage(id, { amount: 500, direction: [1, 0, -2] })).toEqual({
      ok: true,
      dealt: 400,
      health: 0,
      removed: [id],
    });
    expect(events).toMatchObject([
      {
        piece: { id },
        cause: 'damage',
        pickedUp: false,
        ragdoll: [500, 0, -1000],
        drops: [{ item: 'log', count: 2 }],
        effect: { id: 'dust', position: [0, y, 0] },
      },
    ]);
  });

  test('draws drops between their limits from the seed, which is saved', () => {
    const catalog = withCustom('wall_maple', { drops: { item: 'log', min: 1, max: 3 } });
    const counts = (world: World) => {
      const events = record(world, 'removed');
      for (let round = 0; round < 40; round++) world.damage(new Site(world).spawn('custom'), { amount: 999 });
      return events.map((event) => event.drops[0].count);
    };
    const first = counts(new World({ catalog, seed: 1 }));
    expect(sorted(new Set(first))).toEqual([1, 2, 3]);
    expect(counts(World.load(new World({ catalog, seed: 1 }).save(), { catalog }))).toEqual(first);
    expect(counts(new World({ catalog, seed: 2 }))).not.toEqual(first);
  });
});

describe('an explosion', () => {
  const blast = (center: Vec3, damage = 100, radius = 10) => ({
    center,
    radius,
    structureDamage: damage,
    barricadeDamage: damage / 2,
  });

  test('falls off with the distance to the nearest point, nearest first, through armor and hooks', () => {
    const site = new Site();
    const ids = [
      site.spawn('wall_metal', [0, 50, -6.25]),
      site.spawn('wall_maple', [0, 50, 2.75]),
      site.spawn('crate_maple', [5.5, 50, 0]),
      site.spawn('roof_maple', [0, 61, 0]),
    ];
    const events = record(site.world, 'damaged');
    expect(site.world.explode(blast([0, 50, 0]))).toEqual({ damaged: [ids[1], ids[2], ids[0]], removed: [] });
    expect(events.map(({ amount, origin }) => `${amount} ${origin}`)).toEqual([
      '75 explosion',
      '25 explosion',
      '20 explosion',
    ]);
    site.world.hook('damage', ({ id }) => id !== ids[1]);
    expect(site.world.explode(blast([0, 50, 0])).damaged).toEqual([ids[2], ids[0]]);
  });

  test('spares what is proof against it', () => {
    const { world } = custom({ flags: ['proof_explosion'] });
    expect(world.explode(blast([0, 10, 1])).damaged).toEqual([]);
  });

  test('is blocked by what still stands, but not by what it has destroyed', () => {
    const site = new Site();
    const [front, behind] = [site.spawn('wall_maple', [0, 50, 2]), site.spawn('wall_maple', [0, 50, 4])];
    expect(site.world.explode(blast([0, 50, 0])).damaged).toEqual([front]);
    expect(site.world.explode(blast([0, 50, 0], 500))).toEqual({ damaged: [front, behind], removed: [front] });
  });

  test('passes through an opening, but not through what fills it', () => {
    const site = new Site();
    site.room({ walls: ['doorway_maple'] });
    const crate = site.put('crate_maple', [0, 1, -1]);
    expect(site.world.explode(blast([0, 1, 6], 20)).damaged).toContain(crate);
    site.put('door_maple', [0, 1.4487, 3]);
    for (const x of [0, 1.25]) expect(site.world.explode(blast([x, 1, 6], 20)).damaged).not.toContain(crate);
  });

  test('does not slip through the seam between two roofs', () => {
    const site = new Site();
    const roofs = [site.spawn('roof_maple', [0, 50, 0]), site.spawn('roof_maple', [6, 50, 0])];
    site.spawn('crate_maple', [3, 48, 0]);
    expect(site.world.explode(blast([3, 52, 0])).damaged).toEqual(roofs);
  });

  test('reaches along the floor that it lies on', () => {
    const site = new Site();
    const floors = [0, 6, 12].map((x) => site.put('floor_maple', [x, 0, 0]));
    expect(site.world.explode(blast([0, 0.25, 0], 100, 12)).damaged).toEqual(floors);
  });
});

describe('repair', () => {
  test('adds the rounded amount up to the maximum, and reports what it really healed', () => {
    const { world, id } = lone('wall_maple');
    const events = record(world, 'repaired');
    ok(world.damage(id, { amount: 100 }));
    expect([
      world.repair(id, { amount: 5.3, times: 2 }),
      world.repair(id, { amount: 999 }),
      world.repair(id, { amount: 1 }),
    ]).toMatchObject([{ healed: 11, health: 311 }, { healed: 89, health: 400 }, { healed: 0 }]);
    expect(events).toEqual([
      { id, amount: 11 },
      { id, amount: 89 },
    ]);
  });

  test('can be changed or vetoed by hooks, and is refused for some items', () => {
    const { world, id } = lone('wall_maple', { rules: { weapons: { meleeRepair: 3 } } });
    ok(world.damage(id, { amount: 100 }));
    world.hook('repair', (request) => {
      request.amount *= 2;
      return request.amount < 50;
    });
    expect([world.repair(id, { amount: 5, melee: true }), world.repair(id, { amount: 30 })]).toMatchObject([
      { healed: 30 },
      { reason: 'vetoed' },
    ]);
    expect(verdict(custom({ flags: ['unrepairable'] }).world.repair(1, { amount: 1 }))).toBe('unrepairable');
  });
});

describe('salvage', () => {
  test.each<[string, Partial<Item>, number, string[]]>([
    ['the item at full health', { flags: ['unsalvageable'] }, 0, ['custom']],
    ['its salvage item when damaged', { salvageItem: 'scrap' }, 1, ['scrap']],
    ['else an ingredient', {}, 1, ['log_maple']],
    ['nothing of a damaged, unsalvageable one', { flags: ['unsalvageable'] }, 1, []],
  ])('returns %s', (_, changes, amount, items) => {
    const { world, id } = custom({ ...changes, drops: { item: 'log', min: 1, max: 1 } });
    const events = record(world, 'removed');
    ok(world.damage(id, { amount }));
    expect(world.salvage(id)).toEqual({ ok: true, returns: items.map((item) => ({ item, count: 1 })), removed: [id] });
    expect(events).toMatchObject([{ cause: 'salvage', pickedUp: true, drops: [], effect: null }]);
  });

  test('is refused for an unpickupable item, and by hooks', () => {
    const { world, id } = lone('wall_maple');
    world.hook('salvage', (request) => `not ${request.id}`);
    expect([world.salvage(id), custom({ flags: ['unpickupable'] }).world.salvage(1)]).toMatchObject([
      { reason: 'vetoed', message: 'not 1' },
      { reason: 'unpickupable' },
    ]);
  });
});

test('remove runs no hooks, and drops nothing', () => {
  const { world, id } = custom({ drops: { item: 'log', min: 1, max: 1 } });
  const events = record(world, 'removed');
  for (const name of ['damage', 'salvage'] as const) world.hook(name, () => false);
  expect(world.remove(id)).toEqual({ ok: true, removed: [id] });
  expect(events).toMatchObject([{ cause: 'removed', pickedUp: false, drops: [], ragdoll: near([0, 0, 0]) }]);
});

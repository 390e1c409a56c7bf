import { type Actor, Owner } from 'basewright';
import { describe, expect, test } from 'vitest';
import { alice, bob, ok, record, Site, thrown, verdict, withCustom } from './support.js';

const red = (actor: Actor): Actor => ({ ...actor, group: 'red' });

describe('owners', () => {
  test('have a type and an id that is not empty', () => {
    expect([Owner.player('1'), Owner.faction('red')]).toEqual([
      { type: 'player', id: '1' },
      { type: 'faction', id: 'red' },
    ]);
    expect(thrown(() => Owner.player(''))).toMatch(/^invalidArgument.*empty/);
    expect(
      [{ type: 'npc', id: 'x' }, { type: 'npc', id: '' }, { type: 'cat', id: 'x' }, null].map(Owner.isValid),
    ).toEqual([true, false, false, false]);
    expect([
      Owner.isPlayer(alice),
      Owner.isPlayer(null),
      Owner.equals(null, null),
      Owner.equals(alice, Owner.faction('alice')),
    ]).toEqual([true, false, true, false]);
  });

  test("a placed piece gets the actor's identity and group", () => {
    const site = new Site().at([0, 0, 0], 0, red(alice));
    const id = site.put('floor_maple');
    expect(site.get(id)).toMatchObject({ owner: alice, group: 'red' });
    expect([alice, Owner.faction('alice')].map((owner) => [...site.world.ownedBy(owner)])).toEqual([[id], []]);
  });

  test.each([
    ['its owner', alice, null, alice, 'ok'],
    ['a member of its group', alice, 'red', red(bob), 'ok'],
    ['a member of the owning faction', { type: 'faction', id: 'red' }, null, red(bob), 'ok'],
    ['a stranger, both in no group', alice, null, bob, 'notOwner'],
    ['another type with the same id', alice, null, { type: 'npc', id: 'alice' }, 'notOwner'],
    ['anybody, when it has no owner', null, null, red(alice), 'notOwner'],
  ] as const)('access for %s', (_, owner, group, by, result) => {
    const { world } = new Site();
    const { id } = ok(world.spawn({ item: 'floor_maple', position: [0, 0, 0], owner, group }));
    expect(
      [world.setData(id, { tags: ['x'] }, by), world.move(id, { yaw: 1 }, by), world.salvage(id, by)].map(verdict),
    ).toEqual(Array(3).fill(result));
  });

  test('anyone may damage or repair', () => {
    const site = new Site().at([0, 0, 0], 0, alice);
    const id = site.put('floor_maple');
    expect([site.world.damage(id, { amount: 9 }, bob), site.world.repair(id, { amount: 9 }, bob)].map(verdict)).toEqual(
      ['ok', 'ok'],
    );
  });

  test('setOwner changes owner and group together', () => {
    const site = new Site().at([0, 0, 0], 0, red(alice));
    const id = site.put('floor_maple');
    const events = record(site.world, 'ownerChanged');
    ok(site.world.setOwner(id, bob));
    expect([events, [...site.world.ownedBy(alice)], [...site.world.ownedBy(bob)]]).toEqual([
      [{ id, owner: bob, group: null }],
      [],
      [id],
    ]);
  });
});

test('reach is 16 m to place, move, repair and set data, 20 m to salvage, and no limit to damage', () => {
  const results = (metres: number) => {
    const site = new Site().at([0, 0, 0], 0, alice);
    const [{ world }, id, by] = [
      site,
      site.put('floor_maple', [0, 1, 0]),
      { ...alice, position: [metres, 1, 0] as const },
    ];
    const crate = site.placement('crate_maple', [0, 2, 0]);
    return [
      world.check(crate, by),
      world.move(id, { yaw: 1 }, by),
      world.repair(id, { amount: 1 }, by),
      world.setData(id, {}, by),
      world.damage(id, { amount: 1 }, by),
      world.salvage(id, by),
    ].map(verdict);
  };
  const far = Array(4).fill('outOfReach');
  expect([results(15.9), results(19), results(21)]).toEqual([
    Array(6).fill('ok'),
    [...far, 'ok', 'ok'],
    [...far, 'ok', 'outOfReach'],
  ]);
});

describe('a claim', () => {
  const claimed = () => {
    const site = new Site({ catalog: withCustom('crate_maple', { flags: ['bypass_claim'] }) });
    const claim = site.at([0, 0, 0], 0, red(alice)).put('claim', [0, 1.12, 0]);
    return { claim, as: (by?: Actor) => site.at([0, 0, 0], 0, by) };
  };

  test('keeps strangers 32 m away, by the body and not the pivot', () => {
    const { claim, as } = claimed();
    expect(as(bob).world.check(as(bob).placement('floor_maple', [34, 0, 0]), bob)).toMatchObject({
      reason: 'claimed',
      blockers: [claim],
    });
    expect(as(bob).check('floor_maple', [35.5, 0, 0])).toBe('ok');
  });

  test('lets in those with access, trusted callers, charges and flagged items', () => {
    const { as } = claimed();
    expect([
      as(red(bob)).check('floor_maple', [9, 0, 0]),
      as().check('floor_maple', [9, 0, 0]),
      as(bob).check('charge', [9, 0.05, 0]),
      as(bob).check('custom', [9, 0.75, 0]),
    ]).toEqual(Array(4).fill('ok'));
  });

  test("must be 64 m from a stranger's", () => {
    const { as } = claimed();
    expect([
      as(bob).check('claim', [63, 1.12, 0]),
      as(bob).check('claim', [65, 1.12, 0]),
      as(alice).check('claim', [9, 1.12, 0]),
    ]).toEqual(['claimed', 'ok', 'ok']);
  });

  test('stops moves into it, and ends with its flag', () => {
    const { claim, as } = claimed();
    const [{ world }, floor] = [as(), as(bob).put('floor_maple', [50, 0, 0])];
    expect(verdict(world.move(floor, { position: [20, 0, 0] }, bob))).toBe('claimed');
    ok(world.remove(claim));
    expect(verdict(world.move(floor, { position: [20, 0, 0] }, bob))).toBe('ok');
  });
});

describe('zones', () => {
  test.each([{ size: [10, 10, 10] as const }, { radius: 5 }])('forbid actors to build or damage in %j', (shape) => {
    const site = new Site();
    site.world.setZones([{ center: [0, 0, 0], ...shape, noBuild: true, noDamage: true }]);
    const asAlice = site.at([0, 0, 0], 0, alice);
    expect([asAlice.check('floor_maple', [7, 0, 0]), asAlice.check('floor_maple', [9, 0, 0])]).toEqual([
      'noBuildZone',
      'ok',
    ]);
    const id = site.put('floor_maple');
    expect([site.world.damage(id, { amount: 1 }, alice), site.world.damage(id, { amount: 1 })].map(verdict)).toEqual([
      'invulnerable',
      'ok',
    ]);
    expect(verdict(site.world.move(asAlice.put('floor_maple', [30, 0, 0]), { position: [0, 0, 7] }, alice))).toBe(
      'noBuildZone',
    );
  });

  test('that clip are out of bounds, with or without an actor', () => {
    const site = new Site();
    site.world.setZones([{ center: [0, 0, 0], radius: 5, clip: true }]);
    expect([site.check('floor_maple', [4, 0, 0]), site.check('floor_maple', [6, 0, 0])]).toEqual(['outOfBounds', 'ok']);
  });
});

test('a refusal names the first reason that applies', () => {
  const site = new Site({ bounds: { min: [-50, -50, -50], max: [50, 50, 50] } });
  site.put('floor_maple');
  const claim = site.at([0, 0, 0], 0, alice).put('claim', [9, 1.12, 0]);
  const zone = { center: [0, 0, 0] as const, radius: 1, noBuild: true };
  site.world.setZones([{ ...zone, clip: true }]);
  const by: Actor = { ...bob, position: [40, 0, 0] };
  const reliefs = [
    site.world.hook('place', () => false),
    () => site.world.setZones([zone]),
    () => delete by.position,
    () => site.world.setZones([]),
    () => site.world.remove(claim),
    () => {},
  ];
  const reasons = reliefs.map((relieve) => {
    const reason = verdict(site.world.place(site.placement('floor_maple', [0, 0, 0]), by));
    relieve();
    return reason;
  });
  expect(reasons).toEqual(['vetoed', 'outOfBounds', 'outOfReach', 'noBuildZone', 'claimed', 'occupied']);
});

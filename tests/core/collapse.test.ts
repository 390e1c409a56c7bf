import { describe, expect, test } from 'vitest';
import { alice, near, ok, QUARTER, record, Site, STOREY, sorted, thrown, verdict } from './support.js';

function furnished(options = {}) {
  const site = new Site(options).at([0, 0, 0], 0, alice);
  const room = site.room({ walls: ['doorway_maple'] });
  return {
    site,
    world: site.world,
    ...room,
    door: site.put('door_maple', [0, 1.4487, 3]),
    locker: site.put('crate_maple', [1, STOREY + 1, 0]),
  };
}

describe('collapse', () => {
  test('takes hosted barricades with their host', () => {
    const { world, walls, door, roof, locker } = furnished();
    const events = record(world, 'removed');
    expect([walls[0], roof].map((id) => ok(world.damage(id, { amount: 999 })).removed)).toEqual([
      [walls[0], door],
      [roof, locker],
    ]);
    expect(events.map((event) => event.cause)).toEqual(['damage', 'hostRemoved', 'damage', 'hostRemoved']);
  });

  test('leaves them, with no host, where dropHosted is off', () => {
    const { site, world, walls, door } = furnished({ rules: 'vanilla' });
    expect([ok(world.remove(walls[0])).removed, site.get(door).host]).toEqual([[walls[0]], null]);
    const doorway = site.put('doorway_maple', [0, STOREY / 2, 3]);
    expect(site.get(door).host).toBe(doorway);
  });

  test('brings down what has lost its last path to a floor, as wouldFall foretells', () => {
    const { site, world, floor } = furnished();
    const second = site.put('floor_maple', [6, 0, 0]);
    const adrift = site.spawn('roof_maple', [40, 20, 0]);
    expect(ok(world.remove(floor)).removed).toEqual([floor]);
    const [foretold, events] = [[...world.wouldFall([second])], record(world, 'removed')];
    expect(sorted(ok(world.salvage(second)).removed.slice(1))).toEqual(foretold);
    expect([[...world.ids()], events.filter((event) => event.cause === 'collapse').length]).toEqual([[adrift], 9]);
  });

  test('leaves what was floating already, also when it loses a neighbour', () => {
    const site = new Site();
    const roofs = [0, 6, 12].map((x) => site.spawn('roof_maple', [x, 20, 0]));
    expect(ok(site.world.remove(roofs[1])).removed).toEqual([roofs[1]]);
  });

  test('does not happen where it is off', () => {
    const { world, floor } = furnished({ rules: { collapse: false } });
    expect([[...world.wouldFall([floor])], ok(world.remove(floor)).removed]).toEqual([[], [floor]]);
  });
});

describe('moves', () => {
  test('update the region and links, carry hosted barricades, and start no collapse', () => {
    const { site, world, roof, locker, floor } = furnished();
    const events = record(world, 'moved');
    ok(world.move(roof, { position: [200, 10, 0], yaw: QUARTER }, alice));
    expect(site.get(locker)).toMatchObject({ position: near([200, 11, -1]), yaw: expect.closeTo(QUARTER), host: roof });
    expect([[...world.inRegion(33, 32)], world.inRegion(32, 32).includes(roof)]).toEqual([[roof], false]);
    expect(events[0]).toEqual({
      id: roof,
      position: [200, 10, 0],
      rotation: site.get(roof).rotation,
      scale: [1, 1, 1],
      links: world.links(roof),
    });
    expect(events.map((event) => event.id)).toEqual([roof, locker]);

    ok(world.setTransform(floor, { position: [0, 0, 50] }));
    expect([world.size, world.floating().length]).toEqual([12, 9]);
    ok(world.setTransform(floor, { position: [0, 0, 0] }));
    expect([...world.floating()]).toEqual([roof]);
  });

  test('as a request keep to hooks, bounds and the pivot rule, and cannot scale', () => {
    const { site, world, roof } = furnished();
    expect(
      [world.move(roof, { position: [0, 0.05, 0] }), world.move(roof, { position: [9999, 0, 0] })].map(verdict),
    ).toEqual(['occupied', 'outOfBounds']);
    expect(thrown(() => world.move(roof, { scale: [2, 2, 2] } as never))).toMatch(/^invalidArgument.*scale/);
    world.hook('move', (request) => {
      request.position = [request.position[0], 30, 0];
    });
    ok(world.move(roof, { position: [5, 5, 5] }));
    expect(site.get(roof).position).toEqual([5, 30, 0]);
  });

  test('as a direct change check only the bounds', () => {
    const { site, world, roof } = furnished();
    world.hook('move', () => false);
    ok(world.setTransform(roof, { position: [0, 0, 0], scale: [1, 2, 1] }));
    expect([site.get(roof).scale, verdict(world.setTransform(roof, { position: [0, 9999, 0] }))]).toEqual([
      [1, 2, 1],
      'outOfBounds',
    ]);
  });

  test('give a barricade its new host', () => {
    const { site, world, locker, floor } = furnished();
    ok(world.move(locker, { position: [0, 1, -1] }));
    expect(site.get(locker).host).toBe(floor);
  });
});

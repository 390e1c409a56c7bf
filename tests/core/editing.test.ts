import type { Command, Placement } from 'basewright';
import { describe, expect, test } from 'vitest';
import { alice, bob, must, near, ok, QUARTER, record, Site, STOREY, thrown, verdict } from './support.js';

function house(options = {}) {
  const site = new Site({ history: 9, ...options }).at([0, 0, 0], 0.4, alice);
  const room = site.room({ walls: ['doorway_maple', 'wall_ramp_maple'] });
  site.put('floor_maple_triangle', [0, 0, 6]);
  return {
    site,
    world: site.world,
    ...room,
    door: site.put('door_maple', [0, 1.4487, 3]),
    crate: site.put('crate_maple', [-1, 1, -1]),
  };
}

describe('a list of commands', () => {
  test('happens whole, as one step, or not at all', () => {
    const { site, world, roof } = house();
    const commands: Command[] = [{ remove: { id: roof } }, { place: site.placement('hole_maple', [0, STOREY, 0]) }];
    const digest = world.digest();
    expect([verdict(world.run([...commands, commands[1]])), world.digest()]).toEqual(['occupied', digest]);
    const price = { cost: expect.any(Array), refund: [] };
    expect(world.run(commands)).toEqual({ ok: true, added: [14], removed: [roof], skipped: [], ...price });
    expect([world.undo(), world.get(roof)?.item]).toEqual([true, 'roof_maple']);
  });

  test('can be previewed without hooks, events or changes', () => {
    const { world, floor } = house();
    const [digest, changes] = [world.digest(), record(world, 'changed')];
    const allow = world.hook('damage', () => false);
    const commands: Command[] = [{ damage: { id: floor, damage: { amount: 999 } } }];
    const foretold = world.preview(commands);
    expect([world.digest(), changes]).toEqual([digest, []]);
    allow();
    expect(world.run(commands)).toEqual(foretold);
  });

  test('names a misspelt command', () => {
    expect(thrown(() => house().world.run([{ destroy: 1 } as never]))).toMatch(/commands\[0\] must be one of place/);
  });
});

describe('placeAll', () => {
  test.each([{}, { turn: 1 }, { mirror: 0.3 }])('pastes a house, listed in any order, arranged by %j', (how) => {
    const { world } = house();
    const placements = world.arrange(world.blueprint(world.ids()).reverse(), { ...how, offset: [100, 0, 0] });
    expect([ok(world.run([{ placeAll: { placements } }])).added.length, world.floating().length]).toEqual([13, 0]);
  });

  test('skips what does not fit only if it may', () => {
    const { site, world } = house();
    const placements = [site.placement('floor_maple', [0, 0, 0]), site.placement('floor_maple', [6, 0, 0])];
    expect(verdict(world.run([{ placeAll: { placements } }]))).toBe('occupied');
    expect(world.run([{ placeAll: { placements, partial: true } }])).toMatchObject({
      added: [14],
      skipped: [{ refusal: { reason: 'occupied' } }],
    });
  });
});

test('a mirror puts the high end of a sloping wall on the other side', () => {
  const site = new Site();
  const [mirrored] = site.world.arrange([site.placement('wall_ramp_maple', [9, 9, 0])], { mirror: QUARTER });
  expect([mirrored.position, Math.cos(must(mirrored.yaw))]).toEqual([near([-9, 9, 0]), expect.closeTo(-1)]);
});

describe('replace', () => {
  test('changes the material, and keeps the owner and what rests on the piece', () => {
    const { site, world, floor, crate } = house();
    const [id] = ok(world.run([{ replace: { id: floor, item: 'floor_metal' } }])).added;
    expect([site.get(id), site.get(crate).host, world.size]).toMatchObject([{ health: 1300, owner: alice }, id, 13]);
  });

  test('goes by the rules for another shape, and needs access', () => {
    const { world, walls } = house();
    const results = [
      world.run([{ replace: { id: walls[0], item: 'wall_maple' } }]),
      world.run([{ replace: { id: walls[2], item: 'window_maple' } }], bob),
      world.run([{ replace: { id: walls[2], item: 'window_maple' } }], alice),
    ];
    expect(results.map(verdict)).toEqual(['obstructed', 'notOwner', 'ok']);
  });
});

describe('relocate', () => {
  test('moves structures together, keeping their ids and carrying what they host', () => {
    const { site, world, floor, crate } = house();
    const ids = [...world.pieces()].filter((piece) => piece.kind === 'structure').map((piece) => piece.id);
    const placements = world.arrange(world.blueprint(ids), { turn: QUARTER, offset: [2, 1, 0] });
    expect(world.run([{ relocate: { ids, placements } }], alice)).toMatchObject({ ok: true, added: [], removed: [] });
    expect(site.get(crate)).toMatchObject({
      host: floor,
      position: near(site.at([2, 1, 0], 0.4 + QUARTER).point([-1, 1, -1])),
    });
    expect(world.floating()).toHaveLength(0);
  });

  test('refuses a place that breaks the rules', () => {
    const { site, world, roof } = house();
    const digest = world.digest();
    expect([
      verdict(world.run([{ relocate: { ids: [roof], placements: [site.placement('roof_maple', [50, 9, 0])] } }])),
      world.digest(),
    ]).toEqual(['noSupport', digest]);
  });
});

describe('a drag', () => {
  const lay = (site: Site, placements: Placement[]) =>
    ok(site.world.run([{ placeAll: { placements, partial: true } }]));

  test('lays a rectangle of floors, and a ring or a run of walls with the pillars they lack', () => {
    const site = new Site().at([5, 0, 5], 0.7);
    expect(
      lay(site, site.world.fill(site.placement('floor_maple', [0, 0, 0]), site.point([13, 0, -7]))).added,
    ).toHaveLength(6);
    const first = site.placement('wall_maple', [0, STOREY / 2, 3]);
    expect(site.world.fill(first, site.point([12, 0, 2]))).toHaveLength(3);
    const ring = site.world.fill(first, site.point([12, 0, -8]));
    lay(site, [...ring, ...ring.flatMap((wall) => site.world.pillarsFor(wall, 'pillar_maple'))]);
    expect([site.world.size, site.world.pillarsFor(first, 'pillar_maple')]).toEqual([6 + 10 + 10, []]);
  });

  test('lays triangles edge to edge', () => {
    const site = new Site().at([0, 0, 0], 0.7);
    const laid = lay(site, site.world.fill(site.placement('floor_maple_triangle', [0, 0, 0]), site.point([-9, 0, 10])));
    expect([laid.added.length, laid.skipped, site.world.connected(1).length]).toEqual([12, [], 12]);
  });

  test('has a limit', () => {
    const site = new Site();
    expect(thrown(() => site.world.fill(site.placement('floor_maple', [0, 0, 0]), [4000, 0, 4000]))).toMatch(
      /^tooLarge/,
    );
  });
});

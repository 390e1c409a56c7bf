import { type Rules, World } from 'basewright';
import { describe, expect, test } from 'vitest';
import { alice, bob, DAY, ok, record, Site, thrown, withCustom } from './support.js';

function owned(rules?: Rules | 'vanilla', item = 'floor_metal') {
  const site = new Site({ rules, history: 9 }).at([0, 0, 0], 0, { ...alice, group: 'red' });
  const id = site.put(item);
  return { site, world: site.world, id, health: () => site.world.get(id)?.health };
}

describe('decay', () => {
  test('starts after the quiet time, and takes the maximum evenly, ignoring armor', () => {
    const { world, id, health } = owned();
    const [damaged, removed] = [record(world, 'damaged'), record(world, 'removed')];
    const healths = [7 * DAY, 1.5 * DAY, 1.5 * DAY - 1].map((seconds) => world.advance(seconds) && health());
    expect([healths, world.advance(1), world.time]).toEqual([[1300, 650, 1], { removed: [id] }, 10 * DAY]);
    expect([damaged[0], removed[0].cause]).toEqual([{ id, amount: 650, origin: 'decay' }, 'decay']);
  });

  test('takes all at once under vanilla rules', () => {
    const { world, id, health } = owned('vanilla');
    expect([world.advance(7 * DAY - 1).removed, health(), world.advance(1).removed]).toEqual([[], 1300, [id]]);
  });

  test('is put off by touching, for everything the actor has access to', () => {
    const { site, world, id, health } = owned();
    const other = site.at([50, 0, 0], 0, { type: 'npc', id: 'trader' }).put('floor_maple');
    world.advance(6 * DAY);
    world.touch({ ...bob, group: 'red' });
    expect([site.get(id).activeAt, world.advance(7 * DAY).removed, health()]).toEqual([6 * DAY, [other], 1300]);
    expect(world.advance(3 * DAY).removed).toEqual([id]);
  });

  test('lets repairs hold, and forgives a vetoed loss', () => {
    const { world, id, health } = owned({ decay: { after: 0, over: 1300 } });
    world.advance(100);
    ok(world.repair(id, { amount: 50 }));
    const allow = world.hook('damage', ({ origin }) => origin !== 'decay');
    world.advance(500);
    allow();
    world.advance(10);
    expect(health()).toBe(1240);
  });

  test.each(['all', 'onObstacles'] as const)('does not depend on the step (scope %s)', (scope) => {
    const catalog = withCustom('crate_maple', { drops: { item: 'log', min: 0, max: 9 } });
    const site = new Site({ catalog, rules: { decay: { after: 1000, over: 70_000, scope } } });
    site.world.setObstacles([{ center: [0, -5, 0], size: [4, 9, 4] }]);
    const { floor, walls } = site.at([0, 0, 0], 0, alice).room();
    site.world.advance(5000);
    site.at([0, 0, 0], 0, bob).put('custom', [0, 1, 0]);
    site.world.advance(30_000);
    site.at([0, 0, 0], 0, bob).put('floor_metal', [6, 0, 0]);
    ok(site.world.damage(walls[0], { amount: 100 }));
    const stepped = World.load(site.world.save());
    for (let second = 0; second < DAY / 2; second++) stepped.advance(1);
    expect(site.world.advance(DAY / 2).removed).toContain(floor);
    expect([stepped.size, stepped.digest()]).toEqual([1, site.world.digest()]);
  });

  test('takes floating pieces, but none without an owner, and none where it is off', () => {
    const site = new Site({ rules: { barricades: { decay: null } } });
    const spawn = (item: string, x: number, owner: typeof alice | null) =>
      ok(site.world.spawn({ item, position: [x, 30, 0], owner })).id;
    const ids = [spawn('roof_maple', 0, alice), spawn('roof_maple', 20, null), spawn('crate_maple', 40, alice)];
    expect(site.world.advance(1e9).removed).toEqual([ids[0]]);
    ok(site.world.setOwner(ids[1], bob));
    expect(site.world.advance(3 * DAY + 1).removed).toEqual([ids[1]]);
  });

  test('can be kept to bases that rest on an obstacle', () => {
    const site = new Site({ rules: { decay: { scope: 'onObstacles' } } });
    site.world.setObstacles([{ center: [0, 1, 0], size: [4, 2, 4] }]);
    const onRock = site.at([0, 2, 0], 0, alice).front();
    site.at([50, 0, 0], 0, alice).front();
    expect(site.world.advance(99 * DAY).removed).toEqual([onRock.floor, ...onRock.pillars, onRock.wall]);
  });

  test('is undone with its time, and then happens again', () => {
    const { world, health } = owned();
    world.advance(8 * DAY);
    const decayed = health();
    world.undo();
    expect([health(), world.time]).toEqual([1300, 0]);
    world.advance(8 * DAY);
    expect(health()).toBe(decayed);
  });

  test('cannot run backwards', () => {
    expect(thrown(() => new World().advance(-1))).toMatch(/^invalidArgument: seconds/);
  });
});

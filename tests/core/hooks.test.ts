import { Owner, World } from 'basewright';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { alice, ok, record, Site, thrown, verdict, withCustom } from './support.js';

const floor = (x = 0) => ({ item: 'floor_maple', position: [x, 0, 0] as const });

describe('hooks', () => {
  test('run in order, each seeing the changes of the last, until one vetoes', () => {
    const site = new Site();
    const seen: string[] = [];
    site.world.hook('place', (request) => {
      Object.assign(request, {
        position: [9, 0, 0],
        rotation: [0, 1, 0, 0],
        owner: Owner.faction('red'),
        group: 'red',
      });
    });
    const allow = site.world.hook('place', ({ position }, by) => `${by?.id} is at ${position[0]}`);
    site.world.hook('place', ({ item }) => void seen.push(item));
    expect([site.world.place(floor(), alice), seen]).toEqual([
      { ok: false, reason: 'vetoed', message: 'alice is at 9' },
      [],
    ]);
    allow();
    expect(site.get(site.put('floor_maple'))).toMatchObject({
      position: [9, 0, 0],
      yaw: Math.PI,
      owner: { id: 'red' },
      group: 'red',
    });
    expect(seen).toEqual(['floor_maple']);
  });

  test('have their changes validated', () => {
    const world = new World();
    let height = 99;
    world.hook('place', (request) => {
      request.position = [0, height, 0];
    });
    expect(verdict(world.place(floor()))).toBe('noGround');
    height = Number.NaN;
    expect([thrown(() => world.place(floor())), world.size]).toEqual([
      expect.stringMatching(/^invalidArgument.*position/),
      0,
    ]);
  });

  test('may read the world, but not command or free it', () => {
    const site = new Site({ history: 1 });
    const [{ world }, id] = [site, site.put('floor_maple')];
    let seen: unknown[] = [];
    world.hook('damage', () => {
      const commands = [
        () => world.remove(id),
        () => world.undo(),
        () => world.transaction(() => 1),
        () => world.setZones([]),
        () => world.free(),
      ];
      seen = [
        world.get(id)?.health,
        world.canUndo,
        World.load(world.save()).size,
        ...new Set(commands.map((command) => thrown(command).split(':')[0])),
      ];
    });
    expect([ok(world.damage(id, { amount: 5 })).health, seen]).toEqual([495, [500, true, 1, 'busy']]);
  });

  test('that throw stop the whole command, and the caller gets the error', () => {
    const site = new Site();
    const { wall } = site.front();
    const [digest, events, fault] = [site.world.digest(), record(site.world, 'damaged'), new RangeError('plugin')];
    const stop = site.world.hook('damage', ({ id }) => {
      if (id === wall) throw fault;
    });
    const blast = { center: [0, 1, 0] as const, radius: 9, structureDamage: 50, barricadeDamage: 50 };
    expect(() => site.world.explode(blast)).toThrow(fault);
    expect([site.world.digest(), events]).toEqual([digest, []]);
    stop();
    expect(site.world.explode(blast).damaged).toContain(wall);
  });

  test('cannot be async, or have a misspelt name', () => {
    const world = new World();
    world.hook('place', (async () => false) as never);
    expect([thrown(() => world.place(floor())), thrown(() => world.hook('plase' as never, () => true))]).toEqual([
      expect.stringMatching(/cannot be async/),
      expect.stringMatching(/must be one of place/),
    ]);
  });
});

describe('events', () => {
  test('fire in order once the command is complete, with the actor, and changed last', () => {
    const site = new Site();
    const { floor: id } = site.front();
    const heard: unknown[] = [];
    for (const name of ['damaged', 'removed', 'changed'] as const)
      site.world.on(name, (_, by) => heard.push(`${name} ${by?.id} ${site.world.size}`));
    ok(site.world.damage(id, { amount: 999 }, alice));
    expect(heard).toEqual(['damaged alice 0', ...Array(4).fill('removed alice 0'), 'changed alice 0']);
  });

  test('let listeners give commands, whose events wait their turn', () => {
    const world = new World();
    const heard: string[] = [];
    world.on('spawned', ({ piece }) => world.setData(piece.id, { tags: ['new'] }));
    for (const name of ['spawned', 'dataChanged', 'changed'] as const) world.on(name, () => heard.push(name));
    ok(world.place(floor()));
    expect([heard, world.get(1)?.data.tags]).toEqual([['spawned', 'changed', 'dataChanged', 'changed'], ['new']]);
  });

  test('reach the other listeners when one throws, which is logged', () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const world = new World();
    world.on('spawned', () => {
      throw new Error('plugin');
    });
    const events = record(world, 'spawned');
    expect([verdict(world.place(floor())), events.length, log.mock.calls.length]).toEqual(['ok', 1, 1]);
  });

  test('stop on unsubscribing, and start afresh on subscribing again', () => {
    const world = new World();
    const stale = vi.fn();
    world.on('spawned', stale)();
    ok(world.spawn(floor()));
    const events = record(world, 'spawned');
    ok(world.spawn(floor(20)));
    expect([stale.mock.calls, events.map(({ piece }) => piece.id)]).toEqual([[], [2]]);
  });
});

describe('a transaction', () => {
  test('is one change, with its net effect, and one undo', () => {
    const site = new Site({ history: 9 });
    const [{ world }, hurt, gone] = [site, site.put('floor_maple'), site.put('floor_maple', [6, 0, 0])];
    const [before, changes] = [[...world.pieces()], record(world, 'changed')];
    const added = world.transaction(() => {
      world.damage(hurt, { amount: 1 });
      world.remove(gone);
      world.remove(site.spawn('crate_maple'));
      expect(changes).toEqual([]);
      return site.put('floor_maple', [30, 0, 0]);
    });
    expect(changes).toEqual([
      {
        added: Uint32Array.of(added),
        updated: Uint32Array.of(hurt),
        removed: Uint32Array.of(gone),
        cost: expect.any(Array),
        refund: [],
      },
    ]);
    expect([world.undo(), [...world.pieces()]]).toEqual([true, before]);
  });

  test('that throws leaves no trace: no ids, random numbers, time, settings or events', () => {
    const site = new Site({ catalog: withCustom('floor_maple', { drops: { item: 'log', min: 0, max: 9 } }) });
    const { world } = site;
    const { floor: base } = site.front();
    const [digest, events] = [world.digest(), record(world, 'removed')];
    const fail = () => {
      world.damage(site.put('custom', [30, 0, 0]), { amount: 999 });
      world.remove(base);
      world.advance(9);
      world.setTerrain(null);
      throw new Error('stop');
    };
    expect(() => world.transaction(fail)).toThrow('stop');
    expect([world.digest(), events, world.floating().length]).toEqual([digest, [], 0]);
  });

  test('can be nested, and the inner one can fail alone', () => {
    const site = new Site();
    site.world.transaction(() => {
      site.put('floor_maple');
      expect(() => site.world.transaction(() => [site.put('floor_maple', [6, 0, 0]), site.put('floor_maple')])).toThrow(
        'occupied',
      );
    });
    expect([...site.world.ids()]).toEqual([1]);
  });

  test('cannot be async, or hold an undo', () => {
    const world = new World({ history: 1 });
    expect([thrown(() => world.transaction(async () => world.place(floor()))), world.size]).toEqual([
      expect.stringMatching(/cannot be async/),
      0,
    ]);
    expect(thrown(() => world.transaction(() => world.undo()))).toMatch(/^busy/);
  });
});

describe('history', () => {
  test('restores a collapse exactly, and tells listeners', () => {
    const site = new Site({ history: 99 });
    const { floor: base } = site.room();
    site.put('crate_maple', [0, 1, 0]);
    const [before, spawned] = [site.world.collectRecords(), record(site.world, 'spawned')];
    ok(site.world.remove(base));
    site.world.undo();
    expect([site.world.collectRecords(), spawned.length, site.world.floating().length]).toEqual([before, 11, 0]);
    expect([site.world.redo(), site.world.size, site.world.redo()]).toEqual([true, 0, false]);
  });

  test('never lowers the id counter, and forgets redo after a new command', () => {
    const site = new Site({ history: 9 });
    site.put('floor_maple');
    site.world.undo();
    expect([site.world.canRedo, site.put('floor_maple'), site.world.canRedo]).toEqual([true, 2, false]);
  });

  test.each([0, 2])('keeps %i steps, and no refusal', (history) => {
    const site = new Site({ history });
    for (const x of [0, 6, 12, 12]) site.world.place(floor(x));
    while (site.world.undo());
    expect(site.world.size).toBe(3 - history);
  });
});

import { Catalog, findRooms, Owner, planRaid, type Ray, readGameSave, World, writeGameSave } from 'basewright';
import { replay } from 'basewright/net';
import { describe, expect, test } from 'vitest';
import { alice, bob, must, ok, record, Site, thrown, verdict } from '../core/support.js';
import { hut, kitWorld, serve } from './support.js';

const carol = Owner.player('carol');
const atTheDoor: Ray = { origin: [0.2, 1, 5], direction: [0, 0, -1] };

describe('a door', () => {
  test('swings out of the way of rays, is saved so, and shuts again with undo', () => {
    const world = kitWorld({ history: 5 });
    const { door, walls } = hut(world, alice);
    const [digest, used] = [world.digest(), record(world, 'used')];
    expect([world.raycast(atTheDoor)?.id, world.use(door, alice)]).toEqual([door, { ok: true, open: true }]);
    expect(World.load(world.save()).raycast(atTheDoor)?.id).toBe(walls[0]);
    expect(world.raycast({ origin: [0.5, 1, 0.2], direction: [-1, 0, 0] })?.id).toBe(door);
    world.undo();
    expect([world.digest(), used.map(({ open }) => open)]).toEqual([digest, [true, false]]);
    expect(verdict(world.use(walls[0]))).toBe('notAllowed');
  });

  test('is locked by default if it is owned, and only a difference is stored', () => {
    const world = kitWorld();
    const { door } = hut(world, alice);
    const digest = world.digest();
    expect([world.use(door, bob), world.setLocked(door, false, bob)].map(verdict)).toEqual(['locked', 'notOwner']);
    ok(world.setLocked(door, false, alice));
    expect([world.use(door, bob), world.use(door, bob)].map(verdict)).toEqual(['ok', 'ok']);
    ok(world.setLocked(door, true, alice));
    expect(world.digest()).toBe(digest);
    world.setOwner(door, null);
    expect(world.get(door)).toMatchObject({ open: false, locked: false, guests: [] });
  });

  test('lets its guests in, and a faction that is one', () => {
    const world = kitWorld();
    const { door } = hut(world, alice);
    ok(world.setGuests(door, [bob, Owner.faction('red'), bob], alice));
    const results = [bob, carol, { ...carol, group: 'red' }].map((by) => world.use(door, by));
    expect([...results, world.salvage(door, bob)].map(verdict)).toEqual(['ok', 'locked', 'ok', 'notOwner']);
    expect(world.get(door)?.guests).toHaveLength(2);
    expect(thrown(() => world.setGuests(door, Array(257).fill(bob)))).toMatch(/^tooLarge/);
  });

  test('of the stock is open in a game save’s own byte', () => {
    const site = new Site().at([0, 0, 0], 0, Owner.player('7'));
    site.front('doorway_maple');
    site.world.use(ok(site.world.place(site.world.spots('door_maple', [0, 2, 3], 4)[0], site.by)).id);
    const { structures, barricades } = writeGameSave(site.world);
    const { world } = readGameSave({ structures, barricades });
    const door = () => must(world.collectRecords().find(({ item }) => item === 'door_maple'));
    const state = () => [door().open, Buffer.from(must(door().game?.stateBase64), 'base64')[16]];
    expect([state(), serve(world).join(bob).replica.world.get(door().id)?.open]).toEqual([[true, 1], true]);
    world.use(door().id);
    expect(state()).toEqual([false, 0]);
  });

  test('counts as shut for leaks and raids, unless asked', () => {
    const world = kitWorld();
    const { door } = hut(world);
    const box = ok(world.place({ item: 'box', position: [0.3, 0.3, -0.3] })).id;
    world.use(door);
    const leaks = [false, true].map((openDoors) => findRooms(world, undefined, { openDoors }).leaks.length);
    const steps = [false, true].map((openDoors) => planRaid(world, box, { openDoors })?.steps.length);
    expect([leaks, steps]).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });
});

describe('clients', () => {
  test('all see a door open and its lock, and a stranger learns only whether it is a guest', async () => {
    const world = kitWorld();
    const { door } = hut(world, alice);
    const { join, start, entries } = serve(world);
    const [owner, guest, stranger] = [alice, bob, carol].map((actor) => join(actor, { predict: true }));
    ok(await owner.replica.setGuests(door, [bob, Owner.player('a-quiet-friend'), Owner.faction('red')]));
    expect(await guest.replica.use(door)).toMatchObject({ ok: true, open: true });
    expect(verdict(await stranger.replica.use(door))).toBe('locked');
    expect(guest.replica.world.get(door)).toMatchObject({ open: true, locked: true, guests: [bob] });
    expect(stranger.replica.world.get(door)).toMatchObject({ open: true, locked: true, guests: [] });
    stranger.connection.update({ group: 'red' });
    expect(stranger.replica.world.get(door)?.guests).toEqual([carol]);
    expect(Buffer.concat([...guest.heard, ...stranger.heard]).includes('quiet')).toBe(false);

    const restored = World.load(start);
    for (const entry of entries) replay(restored, entry);
    expect(restored.digest()).toBe(world.digest());
  });

  test('may give the new commands only if `allow` names them', async () => {
    const world = kitWorld();
    const { door, walls } = hut(world, alice);
    const { replica } = serve(world, { allow: [] }).join(alice);
    const asked = [replica.use(door), replica.setLocked(door, false), replica.setGuests(door, [])];
    const results = await Promise.all([...asked, replica.upgrade(walls[0], 'stone_wall')]);
    expect(results.map(verdict)).toEqual(Array(4).fill('notAllowed'));
  });

  test('can neither read nor write a secret, not even an editor', async () => {
    const world = kitWorld();
    const { door } = hut(world, alice);
    const { join } = serve(world);
    const clients = [join(alice), join(bob, { editor: true })];
    ok(world.setData(door, { secret: 'open-sesame', tags: ['coded'] }));
    for (const { replica, heard } of [...clients, join(carol, { editor: true })]) {
      expect(verdict(await replica.setData(door, { secret: 'mine' }))).toBe('notAllowed');
      ok(await replica.setData(door, { extension: 'note' }));
      expect(Buffer.concat(heard).includes('sesame')).toBe(false);
    }
    for (const copy of [
      World.load(world.save()),
      World.fromRecords(world.collectRecords(), { catalog: world.catalog }),
    ]) {
      expect(copy.get(door)?.data).toEqual({
        tags: ['coded'],
        attributes: {},
        extension: 'note',
        secret: 'open-sesame',
      });
      expect(copy.digest()).toBe(world.digest());
    }
    world.setData(door, { secret: null });
    expect(world.get(door)?.data).not.toHaveProperty('secret');
  });
});

describe('a claim', () => {
  test('has its item’s radius, and lets guests build in it but not claim', () => {
    const world = kitWorld();
    const totem = ok(world.place({ item: 'totem', position: [0, 0, 0] }, alice)).id;
    const tries = () =>
      [
        world.check({ item: 'deck', position: [5, 0.2, 0] }, bob),
        world.check({ item: 'deck', position: [12, 0.2, 0] }, bob),
        world.check({ item: 'totem', position: [15, 0, 0] }, bob),
      ].map(verdict);
    expect(tries()).toEqual(['claimed', 'ok', 'claimed']);
    world.setGuests(totem, [bob], alice);
    expect(tries()).toEqual(['ok', 'ok', 'claimed']);
  });

  test('of the stock says its radius, and a copy of it is nothing new', () => {
    const claim = must(Catalog.stock().get('claim'));
    const world = new World({ catalog: Catalog.stock().with([claim]) });
    expect([claim.claimRadius, world.save()]).toEqual([32, new World().save()]);
  });

  test('keeps its pieces from decay, if they are touched', () => {
    const world = kitWorld();
    const totem = ok(world.place({ item: 'totem', position: [0, 0, 0] }, alice)).id;
    const [inside] = [5, 12].map((x) => ok(world.place({ item: 'deck', position: [x, 0.2, 0] }, alice)).id);
    for (let day = 0; day < 20; day++) {
      world.touchPieces(world.claimed(totem));
      world.advance(86_400);
    }
    expect([[...world.ids()], world.claimed(inside).length]).toEqual([[totem, inside], 0]);
  });
});

describe('an upgrade', () => {
  test('keeps the id, owner, data and share of health, for a replica and a journal too', async () => {
    const world = kitWorld();
    const [id] = hut(world, alice).walls;
    world.damage(id, { amount: 25 });
    world.setData(id, { tags: ['north'] });
    const { join, start, entries } = serve(world);
    const { replica } = join(alice);
    const events = [world, replica.world].map((each) => record(each, 'upgraded'));
    ok(await replica.upgrade(id, 'stone_wall'));
    const restored = World.load(start);
    replay(restored, entries[0]);
    for (const each of [world, replica.world, restored]) {
      expect(each.get(id)).toMatchObject({ item: 'stone_wall', health: 750, owner: alice, data: { tags: ['north'] } });
    }
    expect(events).toEqual(Array(2).fill([{ id, item: 'stone_wall', from: 'wall' }]));
  });

  test('names each refusal', () => {
    const world = kitWorld();
    const { walls, doorway, door, deck } = hut(world, alice);
    const results = [
      world.upgrade(walls[0], 'stone_wall', bob),
      world.upgrade(walls[0], 'stone_wall', { ...alice, position: [99, 0, 0] }),
      world.upgrade(walls[0], 'doorway', alice),
      world.upgrade(walls[0], 'roof'),
      world.upgrade(doorway, 'wall'),
      world.upgrade(deck, 'roof'),
    ];
    const reasons = ['notOwner', 'outOfReach', 'notAllowed', 'incompatible', 'incompatible', 'unstable'];
    expect(results.map(verdict)).toEqual(reasons);
    world.remove(door);
    expect(verdict(world.upgrade(doorway, 'wall'))).toBe('ok');
    world.hook('upgrade', ({ item }) => item !== 'stone_wall');
    expect(verdict(world.upgrade(doorway, 'stone_wall'))).toBe('vetoed');
  });

  test('works for stock pieces, and what they host stays', () => {
    const site = new Site();
    const { wall } = site.front('doorway_maple');
    const door = ok(site.world.place(site.world.spots('door_maple', [0, 2, 3], 4)[0])).id;
    ok(site.world.upgrade(wall, 'doorway_metal'));
    ok(site.world.upgrade(door, 'door_metal'));
    expect(site.get(door)).toMatchObject({ item: 'door_metal', host: wall, healthPercent: 100 });
  });
});

import {
  basesToCsv,
  billOfMaterials,
  billToCsv,
  findBases,
  findRooms,
  findWeakPoints,
  guessItems,
  init,
  planRaid,
  readGameSave,
  selectForPruning,
  World,
  writeGameSave,
} from 'basewright';
import { expect, test } from 'vitest';
import { hasData, readData } from '../support/data.js';
import { keep } from './keep.js';

await init();

test('without its door, a base leaks the crate but not the vault', () => {
  const { world, door, crate, locker } = keep();
  expect(findRooms(world).leaks).toEqual([]);
  world.remove(door);
  const { rooms, leaks } = findRooms(world);
  expect(leaks.map(({ id }) => id)).toEqual([crate]);
  expect(rooms.filter(({ sealed }) => sealed).map(({ storage }) => storage)).toEqual([[locker]]);
});

test.each([undefined, ['charge']])('a raid with %o changes nothing, and opens the way on a copy', (weapons) => {
  const { world, locker } = keep();
  const digest = world.digest();
  const plan = planRaid(world, locker, { weapons });
  expect(world.digest()).toBe(digest);
  expect(plan?.cost).toBe(plan?.steps.reduce((sum, { count }) => sum + count, 0));

  const copy = World.load(world.save());
  for (const { id, count, blast, shot } of plan?.steps ?? []) {
    for (let use = 0; use < count; use++) {
      if (blast) copy.explode(blast);
      if (shot) copy.damage(id, shot);
    }
  }
  expect(!copy.get(locker) || findRooms(copy).leaks.some(({ id }) => id === locker)).toBe(true);
});

test('the roof that a jetty hangs from is the weakest point', () => {
  const { world, jetty } = keep();
  expect(findWeakPoints(world).map(({ id }) => id)).toEqual(jetty.slice(0, 2));
});

test('names in a CSV stay text', () => {
  const { world, locker } = keep();
  world.setCatalog(world.catalog.with([{ key: 'locker', name: '@SUM(A1)', build: 'storage', health: 5 }]));
  world.setOwner(locker, { type: 'player', id: '=cmd|"x",y' });
  expect(billToCsv(billOfMaterials(world))).toContain("'@SUM(A1)");
  expect(basesToCsv(findBases(world), world.time)).not.toMatch(/(^|,)"?=/m);
});

test.skipIf(!hasData)('guesses change neither what is written back nor what is pruned', () => {
  const structures = readData('saves/large-modded/Structures.dat');
  const { world } = readGameSave({ structures });
  const doomed = () => [{ floating: true }, { unknown: true }].map((filter) => selectForPruning(world, filter).ids);
  const before = doomed();
  world.setCatalog(world.catalog.with(guessItems(world)));
  expect(doomed()).toEqual(before);
  expect(Buffer.compare(writeGameSave(World.load(world.save())).structures ?? Buffer.of(), structures)).toBe(0);
});

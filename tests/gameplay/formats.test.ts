/** The golden files use every section of version 2. They never change: what is new gets files of its own. */
import { readFileSync } from 'node:fs';
import { exportLosses, World, writeGameSave } from 'basewright';
import { replay } from 'basewright/net';
import { expect, test } from 'vitest';
import { alice, bob, Site, thrown } from '../core/support.js';
import { projectPath } from '../support/paths.js';
import { hut, kitWorld, serve } from './support.js';

const golden = (name: string): Buffer => readFileSync(projectPath(`tests/gameplay/golden/${name}`));

test('a blob of version 2 opens whole, and is written back the same', () => {
  const world = World.load(golden('world-v2.bwld'));
  expect(golden('world-v2.bwld').equals(world.save())).toBe(true);
  expect(world.get(7)).toMatchObject({ open: true, locked: false, guests: [bob], data: { secret: '1234' } });
  expect([world.rules.maxClaims, world.rules.overlap, world.stability(1), [...world.floating()]]).toEqual([
    2,
    'free',
    1,
    [8],
  ]);
  expect(world.catalog.get('wall')).toMatchObject({
    upgradesTo: ['stone_wall'],
    form: { solids: [{ size: [2, 3, 0.2] }] },
  });
});

test('journal entries of version 2 replay', () => {
  const world = World.load(golden('world-v2.bwld'));
  const { entries, digest } = JSON.parse(golden('journal-v2.json').toString());
  for (const entry of entries) replay(world, Buffer.from(entry, 'base64'));
  expect([world.digest(), world.floating().length, world.get(7)?.open]).toEqual([digest, 0, false]);
});

test('a world is written as version 1 until it uses something new, and again after that', () => {
  const { world } = new Site();
  const { id } = world.spawn({ item: 'door_maple', position: [0, 0, 0] }) as { id: number };
  const versions = [world.save()[4]];
  for (const _ of ['open', 'shut']) versions.push(world.use(id) && world.save()[4]);
  expect(versions).toEqual([1, 2, 1]);
});

test('a client of the first release is told to update before it is sent anything new, and only then', () => {
  const [plain, kit] = [new World(), kitWorld()];
  const { heard } = serve(plain).join(alice);
  // Such a client takes a notice of kind 6 as the end of its connection, and shows the text.
  const isTold = (message: Uint8Array) => message[2] === 6 && Buffer.from(message).includes('update Basewright');
  plain.spawn({ item: 'door_maple', position: [0, 0, 0] });
  expect(heard.some(isTold)).toBe(false);
  heard.length = 0;
  plain.use(1);
  expect([heard.findIndex(isTold), serve(kit).join(alice).heard.findIndex(isTold)]).toEqual([0, 1]);
});

test('a game save cannot hold a kit’s piece, and says so', () => {
  const world = kitWorld();
  hut(world);
  expect(thrown(() => writeGameSave(world, { lossy: true }))).toMatch(/^notRepresentable: .*kit/);
  expect(JSON.stringify(exportLosses(world, 'regionFiles'))).toMatch(/kit/);
});

import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { dirname, join } from 'node:path';
import { Catalog, init } from 'basewright';
import timber from 'basewright/kits/timber';
import type { Player } from 'basewright/server';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { HUT, HUT_FILES, writeHut } from './hut-kit.js';
import { Client, newWorldPath, start } from './support.js';

await init();

const keysOf = (items: readonly { key: string }[]): string[] => items.map(({ key }) => key).sort();
const withModel = (model: string): string => JSON.stringify({ ...HUT, items: [{ ...HUT.items[1], model }] });

test('a kit gives a new world its items and rules, and they outlast a restart without it', async () => {
  const world = newWorldPath();
  const first = await start({ world, kit: writeHut() });
  const { replica } = await Client.join(first);
  expect(keysOf(replica.world.catalog.items())).toEqual(keysOf(HUT.items));
  expect(replica.world.rules.reach).toBe(21);
  expect(await replica.place({ item: 'Slab', position: [0, 0.2, 0] })).toMatchObject({ ok: true });
  await first.close();

  const second = await start({ world });
  expect(second.world.get(1)).toMatchObject({ item: 'Slab', maxHealth: 100 });
  expect((await fetch(new URL('kit', second.url))).status).toBe(204);
});

test('a catalog is all that a new world has, and a kept world gains it', async () => {
  const world = newWorldPath();
  const first = await start({ world, catalog: Catalog.empty().with(HUT.items) });
  expect(keysOf(first.world.catalog.items())).toEqual(keysOf(HUT.items));
  await first.close();
  const second = await start({ world, kit: timber });
  expect(keysOf(second.world.catalog.items())).toEqual(keysOf([...HUT.items, ...timber.items]));
});

test('only the files that the kit names are served, and only to those who may join', async () => {
  const authenticate = (request: IncomingMessage, player: Player) => (request.headers.cookie ? null : player);
  const { url } = await start({ kit: writeHut(), token: 'sesame', authenticate });
  const get = (path: string, headers = {}) => fetch(new URL(path, url), { headers });
  const zip = new Uint8Array(await (await get('kit?token=sesame')).arrayBuffer());
  expect(Object.keys(unzipSync(zip)).sort()).toEqual(Object.keys(HUT_FILES).sort());

  const refused = await Promise.all([
    get('kit'),
    get('kit?token=barley'),
    get('kit?token=sesame', { cookie: 'banned' }),
    get('kit?token=sesame', { origin: 'https://game.example' }),
    get('kit/notes.txt?token=sesame'),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([401, 401, 401, 403, 404]);
});

test.each([
  ['a typing mistake', { 'hut.json': '{ "items": [ }' }, /hut\.json is not valid JSON/],
  ['no items', { 'hut.json': '{}' }, /lists no "items"/],
  ['a flat solid', { 'hut.json': HUT_FILES['hut.json'].replace('[3,0.2,3]', '[3,0,3]') }, /hut\.json: .*Slab/],
  ['a missing model', { 'models/slab.gltf': null }, /"Slab" names models\/slab\.gltf, which is not in/],
  ['a missing buffer', { 'data/slab mesh.bin': null }, /slab\.gltf names data\/slab mesh\.bin/],
  ['a model that is none', { 'hut.json': withModel('notes.txt') }, /notes\.txt is not/],
  ['a model above its folder', { 'hut.json': withModel('../other.gltf') }, /outside the kit's folder/],
])('a kit with %s stops the start, and makes no world', async (_, changes, message) => {
  const world = newWorldPath();
  await expect(start({ world, kit: writeHut(changes) })).rejects.toThrow(message);
  expect(existsSync(world)).toBe(false);
});

test('a link in the kit’s folder does not lead out of it', async () => {
  const kit = writeHut({ 'data/slab mesh.bin': null });
  const outside = join(dirname(kit), '../diary');
  writeFileSync(outside, 'Dear diary');
  symlinkSync(outside, join(dirname(kit), 'data/slab mesh.bin'));
  await expect(start({ kit })).rejects.toThrow("outside the kit's folder");
});

import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type NamedFile, World } from 'basewright';
import { formOf, loadKit } from 'basewright/three';
import type { Mesh, MeshStandardMaterial, Object3D } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/paths.js';
import { CUBE, glb, gltf, json, PNG } from './gltf.js';

const kitOf = (models: Record<string, string | undefined>, path = 'kit.json'): NamedFile =>
  json(path, {
    name: 'Test',
    rules: { reach: 7 },
    items: Object.entries(models).map(([key, model]) => ({ key, health: 10, build: 'barricade', model })),
  });

const textured = (path: string, bin = 'cube.bin', image = 'my%20atlas.png'): NamedFile =>
  json(path, gltf([{ name: 'Cube', mesh: 0, scale: [2, 3, 4] }], { bin, image }));

const PACK = glb('pack.glb', [
  { name: 'Wall.001', mesh: 0, translation: [10, 0, 0], scale: [4, 4, 1] },
  { name: 'Centimetres', children: [2], translation: [0, 0, 30], scale: [0.01, 0.01, 0.01] },
  { name: 'Corner Post', mesh: 0, translation: [500, 0, 0], scale: [20, 300, 20] },
]);

const FILES = [
  kitOf({ a: 'a.gltf', b: 'b 100%.gltf', wall: 'pack.glb#Wall.001', post: 'pack.glb#Corner Post', bare: undefined }),
  textured('a.gltf'),
  textured('b 100%.gltf'),
  PACK,
  { path: 'cube.bin', bytes: CUBE },
  { path: 'my atlas.png', bytes: PNG },
];

const without = (path: string): NamedFile[] => FILES.filter((file) => file.path !== path);

async function host(files: NamedFile[]): Promise<{ url: string; requests: string[] }> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? '').replace(/^\/kits\/|\?.*/g, '');
    const file = files.find((each) => each.path === path);
    requests.push(path);
    response.writeHead(file ? 200 : 404).end(file?.bytes);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/kits/kit.json?v=2`, requests };
}

test('a kit loads from a URL, which is asked for each file once, and again from the files that it gave', async () => {
  const { url, requests } = await host(FILES);
  const { kit, catalog, rules, items, files } = await loadKit(url);
  expect(requests.sort()).toEqual(FILES.map(({ path }) => path).sort());
  expect(kit.name).toBe('Test');
  expect(catalog.items()).toHaveLength(5);
  expect(new World({ catalog, rules }).rules.reach).toBe(7);
  expect(Object.keys(items)).toEqual(['a', 'b', 'wall', 'post']);
  expect(Object.keys((await loadKit(files)).items)).toEqual(Object.keys(items));
});

test('in Node, a kit loads from a file: URL', async () => {
  const folder = scratchFolder();
  for (const { path, bytes } of FILES) writeFileSync(join(folder, path), bytes);
  const { items } = await loadKit(pathToFileURL(join(folder, 'kit.json')));
  expect(formOf(items.b.object).solids).toEqual([{ center: [0, 0, 0], size: [2, 3, 4] }]);
});

test('one node of a file keeps its scale, but not its place in the layout', async () => {
  const { items } = await loadKit(FILES);
  expect(formOf(items.wall.object).solids).toEqual([{ center: [0, 0, 0], size: [4, 4, 1] }]);
  expect(formOf(items.post.object).solids).toEqual([{ center: [0, 0, 0], size: [0.2, 3, 0.2] }]);
});

test('models that name one image share it', async () => {
  const { items } = await loadKit(FILES);
  const imageOf = (object: Object3D) => ((object.children[0] as Mesh).material as MeshStandardMaterial).map?.source;
  expect(imageOf(items.a.object)).toBeDefined();
  expect(imageOf(items.a.object)).toBe(imageOf(items.b.object));
});

test('files in memory are found in any letter case, with either slash, among clutter', async () => {
  const kit = kitOf({ a: '.\\models\\A.gltf' }, 'Drop\\My Kit\\KIT.JSON');
  const { items } = await loadKit([
    { path: kit.path, bytes: Buffer.concat([Buffer.from('\ufeff'), kit.bytes]) },
    kitOf({}, '__MACOSX/Drop/My Kit/._KIT.JSON'),
    json('Drop/package.json', { name: 'game' }),
    textured('drop/my kit/Models/a.GLTF', 'data/Cube.bin', '..\\..\\Textures\\Tür 100%.png'),
    { path: '/Drop/My Kit/Models/Data/cube.BIN', bytes: CUBE },
    { path: 'Drop/textures/tür 100%.PNG'.normalize('NFD'), bytes: PNG },
  ]);
  expect(Object.keys(items)).toEqual(['a']);
});

test('buffers and images may be inside the file', async () => {
  const inline = (bytes: Uint8Array): string => `data:;base64,${Buffer.from(bytes).toString('base64')}`;
  const { files } = await loadKit([kitOf({ a: 'a.gltf' }), textured('a.gltf', inline(CUBE), inline(PNG))]);
  expect(files.map(({ path }) => path)).toEqual(['kit.json', 'a.gltf']);
});

test.each<[string, NamedFile[], RegExp]>([
  ['a missing model', without('a.gltf'), /"a", a\.gltf: Cannot read a\.gltf: it is not among the files/],
  ['a missing buffer', without('cube.bin'), /"a", a\.gltf: Cannot read cube\.bin/],
  ['a missing image', without('my atlas.png'), /"a", a\.gltf: Cannot read my atlas\.png/],
  ['a short buffer', [...without('cube.bin'), { path: 'cube.bin', bytes: CUBE.slice(9) }], /cube\.bin is cut short/],
  ['a model that is no glTF', [kitOf({ a: 'a.glb' }), { path: 'a.glb', bytes: PNG }], /"a", a\.glb: /],
  ['a model cut short', [kitOf({ a: 'pack.glb' }), { ...PACK, bytes: PACK.bytes.slice(0, 99) }], /"a", pack\.glb: /],
  ['a missing node', [kitOf({ a: 'pack.glb#Roof' }), PACK], /"a", pack\.glb#Roof: .*no node "Roof".*Wall\.001/],
  ['an empty model', [kitOf({ a: 'a.glb' }), glb('a.glb', [{ name: 'Empty' }])], /"a", a\.glb: It has no mesh/],
  ['no kit file', without('kit.json'), /no kit file/],
  ['two kit files', [...FILES, kitOf({}, 'old.json')], /several kit files: kit\.json, old\.json/],
  ['bad JSON', [{ path: 'kit.json', bytes: Buffer.from('{ "items": [,] }') }], /^kit\.json: .*JSON/],
  ['no items', [json('kit.json', [])], /^kit\.json: a kit needs a list of "items"/],
  ['a bad item', [json('kit.json', { name: 'x', items: [{ key: 'a' }] })], /^kit\.json: .*health/],
  ['bad rules', [json('kit.json', { name: 'x', items: [], rules: { reach: 'far' } })], /^kit\.json: .*reach/],
])('%s is named in the error', async (_, files, message) => {
  await expect(loadKit(files)).rejects.toMatchObject({
    code: 'invalidArgument',
    message: expect.stringMatching(message),
  });
});

test("a model that the server doesn't have is named, with the server's answer", async () => {
  const { url } = await host(without('a.gltf'));
  await expect(loadKit(url)).rejects.toThrow('The model of "a", a.gltf: Cannot read a.gltf: the server answered 404');
});

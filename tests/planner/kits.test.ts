import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Catalog, type Vec3, World } from 'basewright';
import timber, { cottage } from 'basewright/kits/timber';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND } from '../cli/run.js';
import { HUT_FILES, writeHut } from '../server/hut-kit.js';
import { newWorldPath, startProcess } from '../server/support.js';
import { dataPath, hasData } from '../support/data.js';
import { projectPath, scratchFolder } from '../support/paths.js';
import type { Driver } from './support/driver.js';
import { openWorld, scratchFile, usePlanner } from './support/site.js';

const site = usePlanner();

/** Whether the made-up kit's models, and not their solids, are in the picture. */
async function showsModels(user: Driver): Promise<boolean> {
  await user.settle();
  return user.look(async ({ stage }) => {
    const picture = await stage?.snapshot();
    const context = new OffscreenCanvas(160, 90).getContext('2d');
    if (!picture || !context) throw new Error('There is no picture.');
    context.drawImage(await createImageBitmap(picture), 0, 0, 160, 90);
    const { data } = context.getImageData(0, 0, 160, 90);
    return data.some((red, at) => at % 4 === 0 && Math.min(red, data[at + 2]) > data[at + 1] + 80);
  });
}

/** Lays two by two floors, and gives the height of their tops. */
async function layFloors(user: Driver, name: string, to: Vec3): Promise<number> {
  await user.press(name, '.palette');
  await user.drag([0, 0, 0], to);
  return user.read(({ planner }) => planner.site.value.origin[1]);
}

test('Timber is offered by New, and a house of it is dragged, swapped, repeated and billed', async () => {
  const user = await site.visit();
  const fetched: string[] = [];
  user.page.on('request', (request) => fetched.push(request.url()));
  await user.press('New');
  await user.screenshot('new');
  await user.press(/^Timber/);
  await user.opened('Timber plan');
  expect(await user.groups()).toMatchObject({
    'Foundations and floors': expect.arrayContaining(['Foundation', 'Floor']),
    Walls: expect.arrayContaining(['Wall', 'Doorway']),
    'Roofs, stairs and slopes': expect.arrayContaining(['Stairs']),
    'Poles and beams': expect.arrayContaining(['Wood beam']),
    'Doors and windows': expect.arrayContaining(['Wood door']),
  });
  expect(await user.read(({ planner }) => planner.module.value)).toEqual({ edge: 2, storey: 2.5 });

  await user.press('Stone');
  const top = await layFloors(user, 'Foundation', [2, 0, 2]);
  await user.press('Wood', '.materials');
  await user.press('Wall', '.palette');
  expect(await user.page.getByText('Add pillars').count()).toBe(0);
  await user.drag([0, top, -0.9], [2.8, top, 2.8], () => user.screenshot('timber-room'));
  await user.press('Doorway', '.palette');
  await user.click([0, top + 1.25, 3.05]);
  await user.press('Wood door', '.palette');
  await user.click([0, top + 1, 3]);
  await user.press('Floor', '.palette');
  // From the marker in the air over the room.
  await user.drag([0, top + 2.76, 2], [2, top + 2.76, 0]);
  await user.screenshot('timber-house');
  const house = { stone_foundation: 4, wood_wall: 7, wood_doorway: 1, wood_door: 1, wood_floor: 4 };
  expect(await user.tally()).toEqual(house);
  await expect
    .poll(() => user.page.getByRole('region', { name: 'Materials' }).innerText())
    .toMatch(/stone.*wood|wood.*stone/is);

  await user.keys('Escape', '[');
  const hidden = await user.read(({ planner, stage }) =>
    [...planner.world.pieces()].filter(({ id }) => stage?.view.isCutAway(id)).map(({ item }) => item),
  );
  expect(hidden).toEqual(Array(4).fill('wood_floor'));
  await user.press('Plan view');
  await user.screenshot('timber-plan');
  await user.keys(']', 'Control+a');
  await user.press('Orbit');
  await user.press('Prefab');
  await user.press('Keep');
  await user.press(/^Prefab 1/);
  await user.click([-6, 0, 2]);
  expect(await user.size()).toBe(34);

  await user.press('Export');
  expect(await user.dialog()).toMatch(/cannot hold a kit’s pieces/);
  expect(await user.button(/^Game save/).count()).toBe(0);
  await user.keys('Escape');
  expect(World.load((await user.download('Save')).bytes).digest()).toBe(await user.digest());
  expect(fetched.filter((url) => /GLTFLoader/.test(url))).toEqual([]);

  await user.press('New');
  await user.press(/^Stock pieces/);
  await user.opened('New plan');
  expect(Object.keys(await user.groups())).not.toContain('Prefabs');
  expect(await user.page.locator('.hotbar button').first().getAttribute('aria-label')).toBe('Maple Floor');
});

test('a copy of the cottage stands as deep in the ground as the cottage does', async () => {
  const world = new World({ catalog: Catalog.empty().with(timber.items), rules: timber.rules });
  for (const placement of cottage) world.place(placement);
  const user = await site.visit();
  await openWorld(user, world);
  await user.keys('Control+a', 'Control+c', 'Control+v', '-', '-');
  await user.hover([-12, 0, 4]);
  expect(await user.preview()).toMatchObject({ ghosts: cottage.length, refused: 0 });
});

test('a dropped kit is drawn with its models, unmirrored, also after a reload and from a saved file', async () => {
  const user = await site.visit();
  const folder = dirname(writeHut());
  await user.drop(folder);
  await user.opened('Hut plan');
  expect(await user.groups()).toEqual({
    'Foundations and floors': ['Slab'],
    Walls: ['Panel', 'Arch'],
    'Doors and windows': ['Leaf'],
  });
  const top = await layFloors(user, 'Slab', [3, 0, 3]);
  await user.press('Panel', '.palette');
  await user.drag([0, top, -1.4], [3, top, -1.4]);
  await user.keys('Escape');
  expect(await user.tally()).toEqual({ Slab: 4, Panel: 2 });
  expect(await showsModels(user)).toBe(true);
  expect(await user.read(({ stage }) => stage?.view.matrixWorld.determinant())).toBe(1);
  const digest = await user.digest();
  const corners = () => user.read(({ stage }) => stage?.view.getObjectsByProperty('name', 'corner').length);
  await user.hover([0, top + 1.5, -1.4]);
  expect(await corners()).toBe(0);
  await user.press('Solids, corners and slots');
  await user.hover([0, top + 1.5, -1.4]);
  expect(await corners()).toBe(4);

  await user.saved();
  await user.reload();
  expect(await showsModels(user)).toBe(true);
  const file = await user.download('Save');
  const names = ['Hut plan.bwld', ...Object.keys(HUT_FILES).map((path) => `kit/${path}`)];
  expect(Object.keys(unzipSync(file.bytes)).sort()).toEqual(names.sort());
  await user.press('Share');
  await expect.poll(() => user.dialog()).toMatch(/leaves out the kit’s models/);
  const address = await user.link();
  await user.page.close();

  const friend = await site.visit({ address });
  expect(await friend.notices()).toMatch(/without its models/);
  expect([await friend.digest(), await showsModels(friend)]).toEqual([digest, false]);
  await friend.drop(folder);
  await friend.press('Use it here');
  await friend.saved();
  await friend.reload();
  expect([await friend.digest(), await showsModels(friend)]).toEqual([digest, true]);
  await friend.choose('Open', scratchFile(file.name, file.bytes));
  await friend.opened('Hut plan 2');
  expect([await friend.digest(), await showsModels(friend)]).toEqual([digest, true]);
});

test('a bad kit says what is wrong, and changes nothing', async () => {
  const user = await site.visit();
  const digest = await user.digest();
  const kit = HUT_FILES['hut.json'];
  const faults: [string, RegExp][] = [
    [dirname(writeHut({ 'hut.json': kit.slice(0, -2) })), /cannot be opened\. hut\.json: .*JSON/],
    [dirname(writeHut({ 'hut.json': kit.replace('[3,0.2,3]', '[3,0,3]') })), /hut\.json: .*Slab.*solids/],
    [dirname(writeHut({ 'data/slab mesh.bin': null })), /"Slab".*slab mesh\.bin/],
    [dirname(writeHut({ 'models/leaf.gltf': 'no model' })), /"Leaf", models\/leaf\.gltf/],
    [dirname(writeHut({ 'hut.json': null })), /without a kit file/],
    [writeHut(), /not among the files/],
  ];
  for (const [path, message] of faults) {
    await user.drop(path);
    await expect.poll(() => user.page.locator('.notice').last().innerText()).toMatch(message);
  }
  expect(await user.read(({ library }) => library.name)).toBe('Example base');
  expect(await user.digest()).toBe(digest);

  const files = Object.entries(HUT_FILES).map(([path, content]) => [
    `Hut-main/${path}`,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  await user.drop(scratchFile('Hut.zip', zipSync(Object.fromEntries(files))));
  await user.opened('Hut plan');
});

test('the command line opens the planner with a kit', async () => {
  const child = spawn(process.execPath, [COMMAND, 'planner', '--kit', writeHut(), '--port', '0']);
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  const user = await site.visit({ address: line.match(/http:\S+/)[0] });
  await user.opened('Hut plan');
  await layFloors(user, 'Slab', [3, 0, 3]);
  expect(await showsModels(user)).toBe(true);
});

test('whoever joins a server with a kit builds with its models', async () => {
  const { url } = await startProcess(newWorldPath(), '--kit', writeHut(), '--token', 'sesame');
  const user = await site.visit({ address: url });
  await user.press('Not now');
  await layFloors(user, 'Slab', [3, 0, 3]);
  await expect.poll(async () => (await (await fetch(new URL('health', url))).json()).pieces).toBe(4);
  await expect.poll(() => showsModels(user)).toBe(true);
  expect((await user.download('Save')).name).toBe('Copy of a shared world.zip');
});

test.skipIf(!hasData)('an artist’s kit builds a room with a door and a window, on a phone', async () => {
  const folder = scratchFolder();
  cpSync(dataPath('kit'), folder, { recursive: true });
  cpSync(projectPath('tests/kits/prototype.json'), join(folder, 'prototype.json'));
  const profile = await site.profile({ viewport: { width: 390, height: 780 } });
  const user = await site.visit({ profile });
  await user.choose('Open', ...readdirSync(folder).map((name) => join(folder, name)));
  await user.opened('Prototype Bits plan');
  await user.press('Floor', '.hotbar');
  await user.drag([0, 0, 0], [4, 0, 4]);
  await user.press('Wall', '.hotbar');
  await user.drag([0, 0.5, -1.8], [5, 0.5, 5]);
  for (const [item, x, y] of [
    ['Doorway', 0, 2.5],
    ['Window', 4, 2.5],
    ['Door', 0, 1.8],
  ] as const) {
    await user.press(item, '.hotbar');
    await user.click([x, y, 6.1]);
  }
  expect(await user.tally()).toEqual({ floor: 4, wall: 6, doorway: 1, window: 1, door: 1 });
  expect(await user.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await user.screenshot('artist-on-a-phone');
});

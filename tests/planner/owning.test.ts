import { join } from 'node:path';
import { findBases, readGameSave, type Vec3, World } from 'basewright';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { decode, type FileKind } from '../formats/save-files.js';
import { ADA, BOB, CAT, floor, MOD_GUID, type Parts, stored } from '../formats/states.js';
import { realSave } from '../formats/support.js';
import { dataPath, hasData } from '../support/data.js';
import type { Driver } from './support/driver.js';
import {
  CAVE,
  CLAN_NAME,
  folderOf,
  GROUND,
  levelFiles,
  METAL_BAR,
  mapFiles,
  SIGN,
  today,
  yesterday,
} from './support/saves.js';
import { scratchFile, usePlanner } from './support/site.js';

const site = usePlanner();

const panel = (user: Driver) => () => user.page.locator('.side-panel').innerText();
const listed = (user: Driver, name: string) => () =>
  user.page.getByRole('list', { name, exact: true }).getByRole('listitem').allInnerTexts();
const groundAt = (user: Driver, point: Vec3) => () =>
  user.read(({ planner }, [x, , z]) => planner.world.groundHeight(x, z), point);

/** How many pieces have each colour of the legend. */
const colored = (user: Driver) => () =>
  user.read(({ planner }) => {
    const { pieces = new Map(), legend = [] } = planner.coloring.value ?? {};
    const used = [...pieces.values()];
    return Object.fromEntries(legend.map(({ color, label }) => [label, used.filter((it) => it === color).length]));
  });

async function doJob(user: Driver, job: string): Promise<void> {
  if ((await user.button('Server', '.rail').getAttribute('aria-expanded')) === 'false')
    await user.press('Server', '.rail');
  await user.press(job, '.server > .segmented');
}

async function openSave(user: Driver, name: string, parts: Parts): Promise<void> {
  await user.drop(folderOf(name, levelFiles(parts)));
  await user.press('Done');
}

async function exported(user: Driver, kind: FileKind) {
  await user.press('Export');
  const files = unzipSync((await user.download(/^Game save/)).bytes);
  await user.press('Done');
  return decode(kind, files[kind === 'structures' ? 'Structures.dat' : 'Barricades.dat']);
}

test('only a save has the Server panel, which shows what things hold, with players’ text as text', async () => {
  const user = await site.visit();
  const loadedParts = () => user.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(await user.button('Server', '.rail').count()).toBe(0);
  await user.drop(folderOf('Isle', mapFiles()));
  await expect.poll(() => user.notices()).toMatch(/Open that save first/);
  await openSave(user, 'Yesterday', yesterday());
  expect(String(await loadedParts())).not.toMatch(/ServerPanel/);
  await doJob(user, 'Bases');
  await expect.poll(panel(user)).toContain(CLAN_NAME);
  expect(String(await loadedParts())).toMatch(/ServerPanel/);

  await doJob(user, 'Inside');
  await expect.poll(panel(user)).toMatch(/Stored items\s9\s.*on vehicles\s1\s.*don’t parse\s1\s/s);
  await user.press(/^Vehicle 9/);
  await expect.poll(listed(user, 'On vehicles')).toEqual([expect.stringMatching(/Metal Bar\s× 1/)]);
  await user.press(/^Metal Bar/, '.side-panel');
  await expect
    .poll(listed(user, 'Whose'))
    .toEqual([expect.stringMatching(`${BOB}\\s+6 in 2`), expect.stringMatching(`${ADA}\\s+3 in 1`)]);
  await user.fill('Item', 'no such thing');
  await expect.poll(panel(user)).toContain('no such thing');
  expect(await listed(user, 'Whose')()).toEqual([]);

  await user.press('Words on signs');
  await user.fill('Words', 'OUT keep');
  await user.press(/keep out/, '.side-panel');
  expect(await user.page.locator('.side-panel :is(img[src=x], b)').count()).toBe(0);
  await user.press('Details');
  expect(await user.page.getByRole('region', { name: 'Contents' }).innerText()).toBe(SIGN);
});

test('a clean-up takes whole bases and spares those kept, and a hand-over takes the locks along', async () => {
  const user = await site.visit();
  await openSave(user, 'Yesterday', yesterday());
  const digest = await user.digest();
  await doJob(user, 'Clean up');
  await user.fill('Owned by', 'Bob');
  await expect.poll(panel(user)).toContain('“Bob” is none');
  await user.fill('Owned by', `${BOB}`);
  await expect.poll(panel(user)).toContain('2 pieces in 1 base and 1 barricade on vehicles will go');
  await user.fill('Owned by', '');
  await user.fill('Days idle', '-30');
  await expect.poll(panel(user)).toContain('cannot be negative');
  await user.fill('Days idle', '30');
  await expect.poll(panel(user)).toContain('5 pieces in 2 bases and 1 barricade on vehicles will go');
  await user.fill('Keep', 'Nite Owls');
  await expect.poll(() => user.page.locator('.side-panel .callout').innerText()).toContain('Nite Owls');
  expect(await user.page.getByRole('button', { name: 'Remove them', disabled: false }).count()).toBe(0);
  await user.fill('Keep', '');
  await user.choose('Keep list from a file', scratchFile('keep.txt', `\ufeff${CLAN_NAME.toUpperCase()}\r\n\r\n`));
  await expect.poll(colored(user)).toEqual({ Kept: 3, 'Will go': 2 });
  expect(await user.digest()).toBe(digest);
  await user.press('Remove them');
  await expect.poll(() => user.size()).toBe(10);
  expect((await exported(user, 'barricades')).vehicles[0].rows).toEqual([]);
  await user.press('Undo');
  expect(await user.digest()).toBe(digest);

  await doJob(user, 'Hand over');
  await user.fill('From', `${BOB}`);
  await user.fill('To', 'Cat');
  await expect.poll(() => user.page.locator('.side-panel .callout').innerText()).toContain('Cat');
  await user.fill('To', `${CAT}`);
  await user.press('Hand them over');
  await expect.poll(() => user.notices()).toContain(`${CAT} now owns 3 more pieces`);
  expect((await exported(user, 'barricades')).vehicles[0].rows).toMatchObject([
    { owner: CAT, state: stored(CAT, [METAL_BAR]) },
  ]);
});

test('a raid is coloured and undone from a backup, and a base is pasted into another save', async () => {
  const user = await site.visit();
  await openSave(user, 'Today', today());
  await doJob(user, 'Compare');
  await user.choose('Its files or zip', scratchFile('notes.txt', 'no save'));
  await expect.poll(() => user.notices()).toMatch(/notes\.txt/);
  const backups = Object.entries(levelFiles(yesterday())).map(([name, bytes]) => scratchFile(`${name}~`, bytes));
  await user.choose('Its files or zip', backups[0]);
  await expect.poll(panel(user)).toContain('Only one of the two saves has a file of barricades');
  await user.press('Stop');
  await user.choose('Its files or zip', backups[0], backups[1]);
  await expect.poll(panel(user)).toContain('1 built · 1 destroyed · 1 damaged · 1 looted · 2 items lost');
  await expect.poll(colored(user)).toMatchObject({ Built: 1, Damaged: 1, Looted: 1 });
  await user.press(new RegExp(`${ADA}`), '.side-panel');
  await user.press('Restore this base');
  await expect.poll(() => user.page.locator('.side-panel [role=status]').innerText()).toBe('1 built');

  await user.click([3, GROUND + 1.25, 5]);
  await doJob(user, 'Transfer');
  await user.press('Copy the whole base');
  await openSave(user, 'New map', { version: 17 });
  await user.keys('Control+v');
  await user.fill('Move x', '200');
  await expect.poll(panel(user)).toMatch(/To be added\s7/);
  await user.press('Paste', '.side-panel');
  await expect.poll(panel(user)).toMatch(/There already\s7/);
  const { version, rows } = await exported(user, 'barricades');
  expect(version).toBe(17);
  expect(rows.map(({ owner, position, state }) => [owner, position[0], state])).toEqual(
    yesterday()
      .barricades.slice(0, 3)
      .map(({ owner, position, state }) => [owner, position[0] + 200, state]),
  );
});

test('a mod’s pieces keep their shape and their id in a save that came without the mod', async () => {
  const user = await site.visit();
  const files = levelFiles({ structures: [floor(ADA, [3, 1, 3], { asset: MOD_GUID })] });
  const deck = `GUID ${MOD_GUID}\nType Structure\nConstruct Floor\nID 50003\nHealth 500`;
  await user.drop(folderOf('Modded', { ...files, 'Items/Deck/Deck.dat': deck }));
  await user.press('Done');
  await user.keys('Control+a', 'Control+c');
  await openSave(user, 'Plain', { structures: [floor(BOB, [7, 1, 3])] });
  await user.keys('Control+v');
  await expect.poll(panel(user)).toMatch(/all the same\s1\s.*brings 1 mod item/s);
  await user.press('Paste', '.side-panel');
  await expect.poll(listed(user, 'Collisions')).toEqual([expect.stringMatching(/^Deck\s+Reaches into Maple Floor/)]);
  expect((await exported(user, 'structures')).rows).toContainEqual(
    expect.objectContaining({ asset: MOD_GUID, owner: ADA, health: 40 }),
  );
});

test('a map gives the ground and its picture, is kept, and lets a base in a cave be edited', async () => {
  const user = await site.visit();
  await openSave(user, 'Yesterday', yesterday());
  await user.drop(join(folderOf('Isle', mapFiles()), 'Landscape'));
  await expect.poll(() => user.notices()).toMatch(/only a part of a map/);
  await user.drop(folderOf('Torn', { ...mapFiles(), 'Map.png': 'no picture' }));
  await expect.poll(() => user.notices()).toContain('Torn/Map.png is not a picture');
  await user.drop(scratchFile('Isle.zip', zipSync({ Isle: mapFiles() })));
  await expect.poll(() => user.notices()).toContain('now has the map Isle');
  await expect.poll(groundAt(user, CAVE)).toBeCloseTo(GROUND, 1);
  await user.saved();
  await user.reload();
  await expect.poll(groundAt(user, CAVE)).toBeCloseTo(GROUND, 1);
  await expect.poll(() => colorAt(user, [12, GROUND, 12])).toBe('red');
  expect(await colorAt(user, [12, GROUND, -8])).toBe('blue');

  await user.press('Floor', '.palette');
  await user.click([12, GROUND, 14]);
  await expect.poll(() => user.size()).toBe(13);
  expect((await user.pieces()).at(-1)?.position[1]).toBeCloseTo(GROUND, -0.5);

  await doJob(user, 'Bases');
  await user.press(`${CAT}`, '.side-panel');
  await expect.poll(groundAt(user, CAVE)).toBeNull();
  const rows = new TextDecoder().decode((await user.download('CSV')).bytes).split('\r\n');
  expect(rows.filter((row) => row.endsWith(',yes'))).toEqual([expect.stringContaining(`${CAT}`)]);
  await user.press('Floor', '.palette');
  await user.click([CAVE[0] + 6, CAVE[1], CAVE[2] - 6]);
  await expect.poll(async () => (await user.pieces()).at(-1)?.position).toEqual([CAVE[0] + 6, CAVE[1], CAVE[2] - 6]);
  await doJob(user, 'Bases');
  await user.press(new RegExp(`${ADA}`), '.side-panel');
  await expect.poll(groundAt(user, CAVE)).toBeCloseTo(GROUND, 1);
  await user.keys('Control+z', 'Control+z');
  await expect.poll(() => user.size()).toBe(12);
  expect(World.load((await user.download('Save')).bytes).terrain).toBeNull();
});

/** Which of red and blue is much the stronger where a point of the world is drawn. */
async function colorAt(user: Driver, point: Vec3): Promise<string> {
  await user.page.evaluate((place) => Object.assign(globalThis, { place }), await user.screen(point));
  const [red, , blue] = await user.look(async ({ stage }) => {
    const picture = await createImageBitmap((await stage?.snapshot()) as Blob);
    const box = stage?.renderer.domElement.getBoundingClientRect() as DOMRect;
    const { x, y } = Reflect.get(globalThis, 'place');
    const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.drawImage(picture, box.x - x, box.y - y, box.width, box.height);
    return [...context.getImageData(0, 0, 1, 1).data];
  });
  return red > 2 * blue ? 'red' : blue > 2 * red ? 'blue' : 'neither';
}

test('a server’s folder brings its map, and its own grenade is used in a raid', async () => {
  const user = await site.visit();
  const within = (folder: string, files: object) =>
    Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]);
  const server = [
    ...within('Level/Isle', levelFiles(yesterday())),
    ...within('Maps/Isle', mapFiles()),
    ['Maps/Other/Level.dat', new Uint8Array(10)],
  ];
  await user.drop(folderOf('Server', Object.fromEntries(server)));
  await expect.poll(() => user.dialog()).toMatch(/Map\sIsle/);
  await user.press('Done');
  const satchel = 'ID 50001\nType Throwable\nExplosive\nRange 6\nStructure_Damage 5000\nBarricade_Damage 5000';
  await user.drop(folderOf('Mod', { 'Satchel/Satchel.dat': satchel, 'Satchel/English.dat': 'Name <i>Satchel' }));
  await expect.poll(() => user.notices()).toContain('1 mod weapon');
  await user.click([3, GROUND + 2.25, 3]);
  await user.press('Defense');
  await user.press('Raid');
  await user.page.getByText('Weapons and prices').click();
  await user.fill('Price of <i>Satchel', '0.01');
  await user.page.getByLabel('Break the target open too').check();
  await expect.poll(listed(user, 'Steps')).toEqual([expect.stringContaining('<i>Satchel')]);
});

test.skipIf(!hasData)('the real base in a cave is seen, picked and edited under the real map', async () => {
  const cave = findBases(readGameSave(realSave('current')).world)[1];
  const user = await site.visit();
  await user.drop(dataPath('saves/current'), dataPath('server'));
  await user.press('Done');
  await expect.poll(groundAt(user, cave.center)).toBeGreaterThan(cave.center[1] + 9);
  await doJob(user, 'Bases');
  await user.page.locator('.bases tbody .link').nth(1).click();
  await expect.poll(() => user.notices()).toMatch(/lies under the ground/);
  await user.click(cave.center);
  const [picked] = await user.selection();
  expect(cave.pieces).toContain(picked);
  const size = await user.size();
  await user.keys('Delete', 'Delete');
  await expect.poll(() => user.size()).toBeLessThan(size);
});

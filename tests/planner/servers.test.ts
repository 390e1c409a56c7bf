import { readFileSync } from 'node:fs';
import { readGameSave, readRegionFiles, type Vec3, World } from 'basewright';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { dataPath, hasData, readData } from '../support/data.js';
import type { Driver } from './support/driver.js';
import { openWorld, scratchFile, usePlanner } from './support/site.js';
import { shed } from './support/worlds.js';

const site = usePlanner();

/** Removes whatever is in the middle of the view, and puts it back. */
async function editAtTheCentre(user: Driver): Promise<void> {
  const size = await user.size();
  const point = await user.read(({ planner }): Vec3 | undefined => {
    const [id = 0] = planner.world.within(planner.target.value, 30);
    return planner.world.get(id)?.position;
  });
  if (!point) throw new Error('The camera is not on a base.');
  await user.keys('x');
  await user.click(point);
  expect(await user.size()).toBeLessThan(size);
  await user.keys('Control+z', 'v');
  expect(await user.size()).toBe(size);
}

describe.skipIf(!hasData)('a server’s files', () => {
  test('a dropped folder opens with its mod items, and a dropped config sets the rules', async () => {
    const user = await site.sharedTab();
    await user.drop(dataPath('saves/current'));
    await expect.poll(() => user.dialog()).toMatch(/Structures\s+1,063.*Barricades\s+985.*Mod items loaded/s);
    await user.press('Done');
    const expected = JSON.parse(readFileSync(dataPath('saves/current/expected.json'), 'utf8'));
    const unknown = (await user.pieces()).filter(({ item }) => item.startsWith('unknown:'));
    expect(unknown).toHaveLength(expected.structures.unknownAsset + expected.barricades.unknownAsset);
    await user.screenshot('modded-save');

    await user.drop(scratchFile('Config.txt', 'Structures\n{\nArmor_Lowtier_Multiplier 0.25\n}\n'));
    await expect.poll(() => user.notices()).toMatch(/the rules in Config\.txt/);
    expect(await user.read(({ planner }) => planner.world.rules.structures?.armor?.low)).toBe(0.25);
  });

  test('a damaged save offers recovery', async () => {
    const user = await site.sharedTab();
    await user.drop(scratchFile('Barricades.dat', readData('saves/small-vanilla/Barricades.dat').slice(0, 30_000)));
    await expect.poll(() => user.dialog()).toMatch(/This save is damaged.*Barricades\.dat/s);
    await user.screenshot('damaged-save');
    await user.press('Recover');
    await expect.poll(() => user.dialog()).toMatch(/^Opened/);
    const { world } = readGameSave(
      { barricades: readData('saves/small-vanilla/Barricades.dat').slice(0, 30_000) },
      { recover: true },
    );
    expect(await user.size()).toBe(world.size);
  });

  test('a planned base is pasted into a zipped save, given an owner, and exported', async () => {
    const profile = await site.profile();
    const [structures, barricades] = ['Structures.dat', 'Barricades.dat'].map((name) =>
      readData('saves/small-vanilla', name),
    );
    const zip = zipSync({ 'Level/PEI': { 'Structures.dat': structures, 'Barricades.dat': barricades } });
    await profile.route('**/input/Server.zip', (route) => route.fulfill({ body: Buffer.from(zip) }));
    const user = await site.visit({ profile, address: '?open=input/Server.zip' });
    await user.press('Done');
    const name = await user.read(({ library }) => library.name);

    await openWorld(user, shed());
    await user.keys('Control+a', 'Control+c');
    await user.press('Plans');
    await user.press(new RegExp(`^${name}`));
    await user.opened(name);
    await user.keys('-', '-', '-', 'Control+v');
    await user.page.mouse.click(330, 520);
    await user.fill('Owner', '76561198000000001');

    await user.press('Export');
    const files = unzipSync((await user.download(/^Game save/)).bytes);
    expect(files['Barricades.dat']).toEqual(barricades);
    const { world } = readGameSave({ structures: files['Structures.dat'] });
    expect([world.size, world.ownedBy({ type: 'player', id: '76561198000000001' }).length]).toEqual([795 + 8, 8]);
    await user.press('Done');

    await user.press('Export');
    await user.press(/^Region files/);
    await expect.poll(() => user.dialog()).toMatch(/Not everything fits.*627/s);
    await user.screenshot('export-losses');
    const regions = unzipSync((await user.download('Export without it')).bytes);
    expect(readRegionFiles(Object.entries(regions).map(([path, bytes]) => ({ path, bytes }))).world.size).toBe(795 + 8);
  });

  test('the large modded save opens with guessed shapes, and can be toured and edited', async () => {
    const user = await site.sharedTab();
    await user.drop(dataPath('saves/large-modded'));
    await expect.poll(() => user.dialog(), { timeout: 60_000 }).toMatch(/Opened 60,948 pieces.*guessed shape/s);
    await user.press('Done');
    await user.press('Map');
    await user.page.locator('.side-panel .list button').first().waitFor();
    await user.screenshot('large-modded');

    const target = () => user.settle().then(() => user.read(({ planner }) => planner.target.value));
    const first = await target();
    await user.page.locator('.side-panel .list button').nth(9).click();
    const second = await target();
    expect(second).not.toEqual(first);
    await editAtTheCentre(user);
    await user.page.getByLabel('Map of the world').click({ position: { x: 20, y: 20 } });
    expect((await target())[0]).toBeLessThan(second[0]);
  });
});

test('a million pieces open behind a progress bar, and can be edited', async () => {
  const world = new World();
  // Ten thousand yards of a hundred floors each.
  for (let yard = 0; yard < 10_000; yard++) {
    const [x, z] = [(yard % 100) * 80 - 4000, Math.floor(yard / 100) * 80 - 4000];
    const cells = Array.from(
      { length: 100 },
      (_, cell): Vec3 => [x + (cell % 10) * 6, 0.5, z + Math.floor(cell / 10) * 6],
    );
    world.run(cells.map((position) => ({ spawn: { item: 'floor_pine', position } })));
  }
  const file = scratchFile('Million.bwld', world.save());
  world.free();

  const user = await site.visit();
  user.page.setDefaultTimeout(100_000);
  await user.drop(file);
  await user.page.locator('[role=progressbar][aria-valuenow]').waitFor();
  await user.opened('Million');
  expect(await user.size()).toBe(1_000_000);
  await editAtTheCentre(user);
  await user.screenshot('million');
});

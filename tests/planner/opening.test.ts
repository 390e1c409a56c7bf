import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { World, writeGameSave } from 'basewright';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { planName } from '../../web/planner/panels/files/naming.js';
import { dataPath, hasData } from '../support/data.js';
import { scratchFolder } from '../support/paths.js';
import { scratchFile, usePlanner } from './support/site.js';
import { shed } from './support/worlds.js';

const site = usePlanner();

test.each([
  ['Servers/Island/Level/PEI', 'Island, PEI'],
  ['PEI/Structures (region files)', 'PEI'],
  ['backups/May.zip/Structures', 'May'],
  ['Structures of doom.zip', 'Structures of doom'],
  ['Structures.zip', 'Game save opened Mar 4, 2025'],
  ['Structures (1).dat', 'Game save opened Mar 4, 2025'],
  ['.', 'Game save opened Mar 4, 2025'],
])('a save at %s is called %s', (name, expected) => {
  expect(planName({ name, format: 'gameSave' }, new Date(2025, 2, 4))).toBe(expected);
});

test('a plan is duplicated, and a killed tab keeps its last edit and a name that was not confirmed', async () => {
  const profile = await site.profile();
  await profile.addInitScript(() => {
    navigator.storage.persist = async () => Reflect.set(globalThis, 'askedToPersist', true);
  });
  const user = await site.visit({ profile });
  const size = await user.size();
  await user.press('Plans');
  await user.press('Duplicate Example base');
  await user.button('Delete Example base (copy)').waitFor();
  await user.screenshot('duplicate');
  await user.press(/^Example base \(copy\)/);
  await user.opened('Example base (copy)');
  expect(await user.size()).toBe(size);

  // From here on, whatever waits for a timer is lost with the tab.
  await user.page.evaluate('globalThis.setTimeout = () => 1');
  await user.keys('Control+a', 'Delete');
  await expect.poll(() => user.size()).toBe(0);
  expect(await user.page.evaluate('globalThis.askedToPersist')).toBe(true);
  await user.page.getByLabel('Plan name').fill('Empty lot ');
  await user.saved();
  const devtools = await profile.newCDPSession(user.page);
  await Promise.race([user.page.waitForEvent('crash'), devtools.send('Page.crash').catch(() => {})]);

  const later = await site.visit({ profile });
  await later.opened('Empty lot');
  expect(await later.size()).toBe(0);
  await later.press('Plans');
  await later.press(/^Example base/);
  await later.opened('Example base');
  expect(await later.size()).toBe(size);
});

test('a cut link, an empty folder and a backup each get a plain message', async () => {
  const user = await site.visit({ address: '#name=My+fo' });
  expect(await user.notices()).toMatch(/link is incomplete/);
  const folder = join(scratchFolder(), 'Empty');
  mkdirSync(folder);
  for (const empty of [folder, scratchFile('Empty.zip', zipSync({ Empty: {} }))]) {
    await user.drop(empty);
    const notice = user.page.locator('.notice', { hasText: /no plan, save or kit/ });
    await notice.getByRole('button').click();
  }

  const world = World.load(shed().save());
  world.spawn({ item: 'locker', position: [0, 1, 0] });
  const { structures = '', barricades = '' } = writeGameSave(world, { lossy: true });
  await user.drop(scratchFile('Structures.dat~', structures), scratchFile('Barricades.dat', barricades));
  await expect.poll(() => user.dialog()).toMatch(/lacks Structures\.dat, but the game’s backup/);
  await user.screenshot('use-backup');
  await user.press('Use the backup');
  await expect.poll(() => user.dialog()).toMatch(/^Opened 9 pieces.*read instead/s);
  await user.press('Done');

  await user.drop(scratchFile('Structures.dat~', structures), scratchFile('Structures.dat', structures.slice(0, 20)));
  await user.press('Recover');
  await expect.poll(() => user.dialog()).toMatch(/^Opened 8 pieces.*came from the backup/s);
  expect(await user.dialog()).not.toMatch(/lost/);
});

test.skipIf(!hasData)('the report counts each guessed or unknown piece once', async () => {
  const user = await site.visit();
  await user.drop(dataPath('saves/current/Structures.dat'), dataPath('saves/current/Barricades.dat'));
  await expect.poll(() => user.dialog()).toMatch(/guessed shape/);
  const guessed = await user.read(({ planner: { world } }) => {
    return [...world.pieces()].filter(({ item }) => world.catalog.get(item)?.flags?.includes('guessed')).length;
  });
  const unknown = (await user.pieces()).filter(({ item }) => item.startsWith('unknown:')).length;
  const report = (await user.dialog()).replaceAll(',', '');
  expect(report).toMatch(new RegExp(`hatched\\s+${guessed}\\s.*boxes\\s+${unknown - guessed}\\s`, 's'));
});

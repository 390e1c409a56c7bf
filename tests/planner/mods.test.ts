import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { billOfMaterials, billToCsv, findBases, readModFiles, World } from 'basewright';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Client, newWorldPath, startProcess } from '../server/support.js';
import { dataPath, hasData } from '../support/data.js';
import type { Driver } from './support/driver.js';
import { scratchFile, usePlanner } from './support/site.js';

const site = usePlanner();

const MOD = {
  'Resin/Resin.dat': 'Type Supply\nID 50001',
  'Resin/English.dat': 'Name Resin',
  'Panel/Panel.dat':
    'Type Supply\nID 50002\nBlueprints 1\nBlueprint_0_Supply_0_ID 50001\nBlueprint_0_Supply_0_Amount 4',
  'Deck/Deck.dat':
    'Type Structure\nConstruct Floor\nID 50003\nHealth 500\nBlueprints 1\nBlueprint_0_Supply_0_ID 50002\nBlueprint_0_Supply_0_Amount 3',
  'Unused/Unused.dat': 'Type Structure\nConstruct Wall\nID 50004\nHealth 500',
};

const bill = async (user: Driver): Promise<string> =>
  new TextDecoder().decode((await user.download('CSV', '.side-panel')).bytes);

/** All that depends on the items: they themselves, the bill, and the bases' costs, which the worker adds up. */
async function costs(user: Driver, panel = 'Bases') {
  await user.page.getByRole('region', { name: 'Materials' }).waitFor();
  const csv = await bill(user);
  await user.press(panel);
  const cells = user.page.locator('.bases tbody td:last-child');
  await cells.first().waitFor();
  const bases = await cells.allInnerTexts();
  await user.press('Details');
  return { csv, bases, items: await user.read(({ planner }) => JSON.stringify(planner.world.catalog.items())) };
}

test('a mod’s items and ingredients outlast a reload and a link, and reach the analysis', async () => {
  const files = Object.entries(MOD).map(([path, text]) => ({ path, bytes: strToU8(text) }));
  const world = new World({ catalog: readModFiles(files).catalog });
  for (const x of [0, 6]) world.place({ item: 'deck', position: [x, 0.5, 0] });
  expect(billOfMaterials(world).supplies).toMatchObject([{ name: 'Resin', count: 24 }]);

  const user = await site.visit();
  await user.press('Start my own');
  await user.drop(scratchFile('Mod.zip', zipSync(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])))));
  await expect.poll(() => user.notices()).toMatch(/2 mod items/);
  // Before any piece uses them.
  await user.saved();
  await user.reload();
  await user.press(/^deck$/i, '.palette');
  await user.drag([0, 0, 0], [6, 0, 0]);
  const first = await costs(user);
  expect(first).toMatchObject({ csv: billToCsv(billOfMaterials(world)), bases: ['24'] });

  await user.saved();
  await user.reload();
  expect(await costs(user)).toEqual(first);
  await user.press('Share');
  const address = await user.link();
  await user.page.close();
  expect(await costs(await site.visit({ address }))).toEqual(first);
});

test.skipIf(!hasData)('a real modded save has one bill: opened, in the analysis, and after a reload', async () => {
  const user = await site.sharedTab();
  await user.drop(dataPath('saves/current'));
  await user.press('Done');
  const first = await costs(user, 'Server');
  const world = World.load((await user.download('Save')).bytes);
  expect(billToCsv(billOfMaterials(world))).toBe(first.csv);
  const largest = billOfMaterials(world, findBases(world)[0].pieces).supplies.reduce(
    (sum, { count }) => sum + count,
    0,
  );
  expect(Number.parseInt(first.bases[0].replaceAll(',', ''), 10)).toBe(largest);
  await user.saved();
  await user.reload();
  expect(await costs(user, 'Server')).toEqual(first);
});

test('a journal with changes is not passed over in silence', async () => {
  const world = newWorldPath();
  const server = await startProcess(world);
  await (await Client.join(server)).place(0);
  const journal = `${world}.journal`;
  const zip = zipSync({ 'a/world.bwld': readFileSync(world), 'a/world.bwld.journal': readFileSync(journal) });

  const user = await site.sharedTab();
  for (const files of [[world, journal], [dirname(world)], [scratchFile('Backup.zip', zip)]]) {
    await user.drop(...files);
    await expect.poll(() => user.dialog()).toMatch(/journal holds later changes.*basewright planner world\.bwld/s);
    await user.press('Done');
  }
  await user.drop(journal);
  await expect.poll(() => user.notices()).toMatch(/holds a server’s latest changes/);
});

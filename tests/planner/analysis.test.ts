import { Catalog, World } from 'basewright';
import { expect, test } from 'vitest';
import { keep } from '../analysis/keep.js';
import { hut, ITEMS } from '../gameplay/support.js';
import { dataPath, hasData } from '../support/data.js';
import type { Driver } from './support/driver.js';
import { usePlanner } from './support/site.js';

const site = usePlanner();
const listed = (user: Driver, name: string) =>
  user.page.getByRole('list', { name }).getByRole('listitem').allInnerTexts();
const show = (user: Driver, view: string) => user.page.getByLabel('Analysis').getByText(view).click();

test('leaks, a raid and the weak points are drawn, and none of them changes the plan', async () => {
  const { world, door } = keep();
  world.remove(door);
  const digest = world.digest();
  const user = await site.open(world);

  await user.press('Defense');
  await expect.poll(() => listed(user, 'Leaks')).toEqual([expect.stringContaining('Pine Crate')]);
  await user.screenshot('leaks');

  await show(user, 'Raid');
  await expect.poll(() => listed(user, 'Steps')).not.toEqual([]);
  await user.screenshot('raid');
  await user.press('Next step');
  await user.page.getByRole('heading', { name: /^Step 1 of/ }).waitFor();
  await user.screenshot('raid-step');

  await show(user, 'Supports');
  await expect.poll(() => listed(user, 'Weak points')).toHaveLength(2);
  await user.screenshot('weak-points');
  expect(await user.digest()).toBe(digest);
});

test('a kit that has no weapons is raided with the stock ones', async () => {
  const world = new World({ catalog: Catalog.empty().with(ITEMS) });
  hut(world);
  const user = await site.open(world);
  await user.press('Defense');
  await show(user, 'Raid');
  await expect.poll(() => listed(user, 'Steps')).toHaveLength(1);
});

test.skipIf(!hasData)('a server’s bases can be sorted, given away, removed and exported', async () => {
  const user = await site.sharedTab();
  await user.drop(dataPath('saves/small-vanilla'));
  await user.press('Done');
  await user.press('Server');
  await user.press(/^Idle/, '.side-panel');
  await user.page.getByLabel('Select this base').first().check();
  const [selected, size] = [await user.selection(), await user.size()];
  await user.screenshot('bases');
  const rows = Number.parseInt(await user.page.getByText(/^\d+ bases, 1 selected/).innerText(), 10);
  const csv = new TextDecoder().decode((await user.download('CSV')).bytes);
  expect(csv.trim().split('\r\n')).toHaveLength(rows + 1);

  await user.press('Change owner…');
  await user.fill('Player', '42');
  await user.press('Change owner');
  const owned = () => user.read(({ planner }) => [...planner.world.ownedBy({ type: 'player', id: '42' })]);
  await expect.poll(owned).toEqual(selected);
  await user.press('Remove…');
  await user.press('Remove', 'dialog');
  await expect.poll(() => user.size()).toBe(size - selected.length);
});

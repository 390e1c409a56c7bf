import { readFileSync } from 'node:fs';
import { World } from 'basewright';
import { expect, test } from 'vitest';
import { projectPath } from '../support/paths.js';
import type { Driver } from './support/driver.js';
import { openWorld, scratchFile, usePlanner } from './support/site.js';
import { SHED, shed } from './support/worlds.js';

const site = usePlanner();
const golden = (name: string): string => readFileSync(projectPath('tests/planner/golden', name), 'utf8').trim();
const SHED_TALLY = { floor_maple: 1, pillar_maple: 4, wall_maple: 1, window_maple: 1, roof_maple: 1 };

async function planNames(user: Driver): Promise<string[]> {
  await user.press('Plans');
  await user.page.locator('dialog strong').first().waitFor();
  const names = await user.page.locator('dialog strong').allInnerTexts();
  await user.keys('Escape');
  return names.sort();
}

async function removeAt(user: Driver, place: keyof typeof SHED): Promise<void> {
  await user.keys('x');
  await user.click(SHED[place]);
}

test('two tabs keep both of their versions, and a crashed tab keeps its edits', async () => {
  const profile = await site.profile();
  const first = await site.visit({ profile });
  await openWorld(first, shed());
  await first.fill('Plan name', 'Shed');
  await first.saved();
  const second = await site.visit({ profile });
  await second.opened('Shed');

  await removeAt(second, 'roof');
  await second.saved();
  await first.page.bringToFront();
  await removeAt(first, 'wall');
  await first.opened('Shed (copy)');
  expect(await first.notices()).toMatch(/changed in another tab/);
  await first.saved();

  // A crash gives the page no chance to save on the way out.
  const devtools = await profile.newCDPSession(first.page);
  await Promise.race([first.page.waitForEvent('crash'), devtools.send('Page.crash').catch(() => {})]);
  await second.reload();
  expect(await second.tally()).toEqual({ ...SHED_TALLY, roof_maple: undefined });
  expect(await planNames(second)).toEqual(['Example base', 'Shed', 'Shed (copy)']);
  await second.press('Plans');
  await second.screenshot('plans');
  await second.press(/^Shed \(copy\)/);
  await second.opened('Shed (copy)');
  expect(await second.tally()).toEqual({ ...SHED_TALLY, wall_maple: undefined });

  await second.press('Plans');
  await second.press('Delete Shed (copy)');
  await second.press('Delete');
  await second.opened('Shed');
  await expect.poll(() => second.page.locator('dialog strong').allInnerTexts()).toEqual(['Shed', 'Example base']);
});

test('a full store is reported, and the unsaved plan is not left without asking', async () => {
  const profile = await site.profile();
  // Before the first write, as the browser remembers for a while how much room it found.
  const devtools = await profile.newCDPSession(await profile.newPage());
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(site.url).origin, quotaSize: 1 });
  const user = await site.visit({ profile });
  const digest = await user.digest();
  await expect.poll(() => user.notices()).toMatch(/storage is full/);
  expect(await user.page.locator('.save-state').innerText()).toBe('Not saved');

  await user.press('New');
  await user.press(/^Stock pieces/);
  await expect.poll(() => user.dialog()).toMatch(/This plan is not saved/);
  expect(World.load((await user.download('Save it as a file')).bytes).digest()).toBe(digest);
  await user.press('Cancel');
  expect(await user.digest()).toBe(digest);
});

test('a link carries the plan to another browser, beside the plans that are there', async () => {
  const name = '<img src=x onerror=alert(1)> & ö';
  const sender = await site.visit();
  await sender.fill('Plan name', name);
  await sender.press('Share');
  const link = await sender.link();
  await sender.screenshot('share');
  const digest = await sender.digest();
  await sender.page.close();

  const friend = await site.visit();
  await friend.page.goto(link.slice(0, -40));
  await expect.poll(() => friend.notices()).toMatch(/incomplete or damaged/);
  await friend.page.goto(link);
  await friend.opened(name);
  expect(await friend.digest()).toBe(digest);
  await expect.poll(() => friend.page.url()).toBe(site.url);
  expect(await planNames(friend)).toEqual([name, 'Example base']);

  const crowd = new World();
  for (let index = 0; index < 6000; index++) {
    crowd.spawn({ item: 'locker', position: [Math.sin(index) * 4000, 1, Math.sin(index * index) * 4000] });
  }
  await openWorld(friend, crowd);
  await friend.press('Share');
  await expect.poll(() => friend.dialog()).toMatch(/Too large for a link/);
});

test('links, plans and prefabs of version 1 still open', async () => {
  const user = await site.visit({ address: golden('link-v1.txt') });
  await user.opened('Linked shed');
  expect(await user.tally()).toEqual(SHED_TALLY);

  await user.page.evaluate(
    async (records: Record<string, unknown>) => {
      const opening = indexedDB.open('basewright');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const transaction = opening.result.transaction('planner', 'readwrite');
      for (const [key, value] of Object.entries(records)) {
        const bytes = typeof value === 'string' && Uint8Array.from(atob(value), (character) => character.charCodeAt(0));
        transaction.objectStore('planner').put(bytes || value, key);
      }
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    },
    JSON.parse(golden('store-v1.json')),
  );
  await user.reload();
  await user.press('Plans');
  await user.press(/^Stored shed/);
  await user.opened('Stored shed');
  expect(await user.tally()).toEqual(SHED_TALLY);
  await user.press(/^Shed prefab/);
  await user.click([-8, 0, -8]);
  expect((await user.tally()).roof_maple).toBe(2);
});

test('a wrong file and a lost context each get a message, and the plan is kept', async () => {
  const user = await site.visit();
  const digest = await user.digest();
  await user.drop(scratchFile('holiday.jpg', 'not a base'));
  await expect.poll(() => user.notices()).toMatch(/holiday\.jpg/);
  await user.drop(scratchFile('Cut.bwld', shed().save().slice(0, -9)));
  await expect.poll(() => user.notices()).toMatch(/Cut\.bwld/);

  const context = await user.page.evaluateHandle(() =>
    globalThis.basewright?.stage?.renderer.getContext().getExtension('WEBGL_lose_context'),
  );
  await context.evaluate((extension) => extension?.loseContext());
  expect(await user.page.getByRole('alert').innerText()).toMatch(/Your plan is kept/);
  await context.evaluate((extension) => extension?.restoreContext());
  await user.page.getByRole('alert').waitFor({ state: 'detached' });
  expect(await user.look(async ({ stage }) => (await stage?.snapshot())?.size)).toBeGreaterThan(30_000);
  expect(await user.digest()).toBe(digest);
});

test('without WebGL it says so, and plans can still be saved', async () => {
  const profile = await site.profile();
  await profile.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  const user = await site.visit({ profile });
  expect(await user.page.getByRole('alert').innerText()).toMatch(/WebGL/);
  expect(World.load((await user.download('Save')).bytes).digest()).toBe(await user.digest());
});

import { expect, test } from 'vitest';
import type { Driver } from './support/driver.js';
import { touchScreen } from './support/fingers.js';
import { folderOf, levelFiles, yesterday } from './support/saves.js';
import { usePlanner } from './support/site.js';

const site = usePlanner();

const SCREENS = [
  ['phone', touchScreen(390, 780)],
  ['phone on its side', touchScreen(844, 390)],
  ['upright tablet', touchScreen(768, 1024)],
  ['tablet', touchScreen(1024, 768)],
  ['small window', { viewport: { width: 1100, height: 640 } }],
  ['laptop', { viewport: { width: 1200, height: 700 } }],
] as const;

/** Whatever covers something else, leaves the window, or spills out of its bar. */
function layoutFaults(): string[] {
  const parts = '.top-bar > *, .palette, .side-panel, .rail, .status-bar > *, .scene .card, .notice';
  const shown = [...document.querySelectorAll(parts)]
    .map((part) => ({ name: part.ariaLabel ?? part.className, box: part.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0 && box.height > 0);
  const faults = shown.flatMap(({ name, box }, at) => {
    const covered = shown
      .slice(0, at)
      .filter(({ box: other }) => Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1)
      .filter(({ box: other }) => Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1);
    const { clientWidth, clientHeight } = document.documentElement;
    const leaves = box.left < 0 || box.top < 0 || box.right > clientWidth + 1 || box.bottom > clientHeight + 1;
    return [
      ...covered.map((other) => `${name} covers ${other.name}`),
      ...(leaves ? [`${name} leaves the window`] : []),
    ];
  });
  const bars = [...document.querySelectorAll('.top-bar, .palette, .side-panel, .rail, .status-bar')];
  const spilling = bars.filter((bar) => bar.scrollWidth > bar.clientWidth + 1);
  return [...faults, ...spilling.map(({ className }) => `${className} is cut off`)];
}

async function show(user: Driver, tab: string): Promise<void> {
  if ((await user.button(tab, '.rail').getAttribute('aria-expanded')) === 'false') await user.press(tab, '.rail');
}

test.for(SCREENS)('nothing overlaps: %s', async ([name, screen]) => {
  const user = await site.visit({ profile: await site.profile(screen) });
  async function check(state: string): Promise<void> {
    expect.soft(await user.page.evaluate(layoutFaults), state).toEqual([]);
    await user.screenshot(`screens/${name}, ${state}`);
  }
  await check('first visit');

  if (await user.button('Hide the palette').isVisible()) await user.press('Hide the palette');
  await user.press('Got it');
  await user.press('Show the palette');
  await user.page.getByLabel('Colour by').selectOption('health');
  await user.page.locator('canvas').first().focus();
  await user.keys('Control+a');
  await show(user, 'Details');
  await user.keys('Control+c');
  await user.page.locator('.notice').waitFor();
  await check('selection');

  await show(user, 'Bases');
  await user.page.locator('.bases-head').waitFor();
  await check('bases');

  await user.press('New');
  await user.press(/^Timber/);
  await user.opened('Timber plan');
  await user.press('Bases', '.rail');
  await user.keys('1');
  await user.drag([0, 0, 0], [3, 0, 3]);
  expect(await user.size()).toBeGreaterThan(0);
  await check('timber');
  await user.keys('v', 'Control+a');
  const rows = await Promise.all(['Move', 'Delete'].map(async (name) => (await user.button(name).boundingBox())?.y));
  expect(rows[1]).toBe(rows[0]);
  await user.keys('/');
  await check('palette');
});

test('every job of a server’s save fits a phone', async () => {
  const user = await site.visit({ profile: await site.profile(SCREENS[0][1]) });
  await user.press('Got it');
  await user.press('Plans');
  await user.choose(/folder/i, folderOf('Save', levelFiles(yesterday())));
  await user.press('Done');
  await show(user, 'Server');
  const jobs = user.page.getByRole('group', { name: 'Job' }).getByRole('button');
  await expect.poll(() => jobs.count()).toBe(8);
  for (const job of await jobs.all()) {
    await job.click();
    await user.page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
    const name = await job.innerText();
    expect.soft(await user.page.evaluate(layoutFaults), name).toEqual([]);
    await user.screenshot(`screens/phone, ${name}`);
  }
});

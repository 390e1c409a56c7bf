import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Driver } from './support/driver.js';
import { hostCopy } from './support/host.js';
import { usePlanner } from './support/site.js';

const site = usePlanner();

/** Turns a built planner into a next version as a build would: every script has a new name, and the old are gone. */
function publishNext(folder: string): void {
  const scripts = readdirSync(join(folder, 'assets')).filter((name) => name.endsWith('.js'));
  const renamed = (text: string): string => scripts.reduce((all, name) => all.replaceAll(name, `next-${name}`), text);
  for (const file of ['index.html', 'sw.js', ...scripts.map((name) => `assets/${name}`)]) {
    const text = readFileSync(join(folder, file), 'utf8');
    rmSync(join(folder, file));
    writeFileSync(join(folder, renamed(file)), renamed(text).replace('BUILD = {"version":"', '$&next-'));
  }
}

const runsNext = (user: Driver): Promise<boolean> =>
  user.page.evaluate(() => document.scripts[0].src.includes('/next-'));

test('an open tab hears of a new version, works on, and has it after a reload, offline too', async () => {
  const host = await hostCopy();
  const profile = await site.profile({ serviceWorkers: 'allow' });
  const user = await site.visit({ profile, address: host.url });
  await user.page.waitForFunction(() => navigator.serviceWorker.controller);
  await user.saved();
  const digest = await user.digest();
  expect(await user.notices()).toBe('');

  await profile.setOffline(true);
  publishNext(host.folder);
  await profile.setOffline(false);
  await expect.poll(() => user.notices()).toMatch(/new version/);
  // The exporter has not been loaded yet, and the host no longer has it.
  await user.press('Export');
  expect((await user.download(/^3D model/)).name).toBe('Example base.glb');
  expect(await runsNext(user)).toBe(false);

  await user.reload();
  expect(await runsNext(user)).toBe(true);
  await expect.poll(() => user.page.evaluate(() => caches.keys())).toEqual([expect.stringContaining(' next-')]);
  expect(await user.notices()).toBe('');

  await host.close();
  await user.reload();
  expect(await runsNext(user)).toBe(true);
  expect(await user.digest()).toBe(digest);
});

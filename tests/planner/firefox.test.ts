import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newWorldPath, startProcess } from '../server/support.js';
import { resultPath } from '../support/paths.js';
import { FirefoxUser } from './support/firefox.js';
import { hostCopy } from './support/host.js';

test('in Firefox a room is built, undone, kept, analysed, saved, opened and shared, and a server is joined', async () => {
  const host = await hostCopy();
  const user = await FirefoxUser.start(host.folder);
  const count = async (item: string): Promise<number> => (await user.items()).filter((each) => each === item).length;
  await user.visit(host.url);
  await user.press('Start my own');
  await user.opened('New plan');
  await user.point([0, 0, 0], [6, 0.5, 6]);
  await user.press('Wall');
  await user.point([0, 0.75, -2.8], [8, 0.75, 8]);
  expect([await count('floor_maple'), await count('wall_maple')]).toEqual([4, 8]);
  const digest = await user.digest();
  await user.press('Undo');
  expect(await count('wall_maple')).toBe(0);
  await user.press('Redo');
  await user.settle();
  // A blank picture would pack into a few kilobytes.
  expect(await user.pictureSize()).toBeGreaterThan(30_000);
  await user.page.screenshot({ path: resultPath('planner', 'firefox.png') });

  await user.page.waitForSelector('.save-state.saved');
  await user.visit(host.url);
  expect(await user.digest()).toBe(digest);
  await user.press('Bases');
  await expect.poll(() => user.text('.side-panel tbody')).toContain(`${(await user.items()).length}`);

  await user.press('Save');
  await expect.poll(() => statSync(join(host.folder, 'New plan.bwld')).size).toBeGreaterThan(0);
  await user.visit(`${host.url}?open=New%20plan.bwld`);
  await user.opened('New plan 2');
  expect(await user.digest()).toBe(digest);

  await user.press('New');
  await user.press('Timber');
  await user.opened('Timber plan');
  await user.press('Foundation');
  await user.point([0, 0, 0], [2, 0, 2]);
  await user.press('Share');
  const link = await user.page
    .locator('dialog input')
    .map(({ value }) => value)
    .wait();
  await user.visit(link);
  await user.opened('Timber plan 2');
  expect(await count('wood_foundation')).toBe(4);

  const server = await startProcess(newWorldPath());
  await user.visit(server.url);
  await user.page.waitForSelector('.shared-badge.connected');
  await user.page.keyboard.press('Escape');
  await user.press('Floor');
  await user.point([0, 0, 0]);
  await expect.poll(async () => (await (await fetch(new URL('health', server.url))).json()).pieces).toBe(1);
});

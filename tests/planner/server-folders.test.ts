import { expect, test } from 'vitest';
import { projectPath } from '../support/paths.js';
import type { Driver } from './support/driver.js';
import { usePlanner } from './support/site.js';

const site = usePlanner();

async function dropFolder(name: string): Promise<Driver> {
  const user = await site.sharedTab();
  await user.drop(projectPath('tests/formats/inputs', name));
  return user;
}

test('a dropped server opens on its live map, with the rules of its mode', async () => {
  const user = await dropFolder('commands-name-map-and-mode');
  await expect.poll(() => user.dialog()).toMatch(/^Opened 3 pieces/);
  const opened = await user.read(({ library, planner }) => [library.name, planner.world.rules.structures.decay?.after]);
  expect(opened).toEqual(['commands-name-map-and-mode, Russia', 1_000_000]);
});

test.each([
  ['mod-reuses-stock-guid', /^Opened 3 pieces.*Sandbag_Pile\.dat loses the GUID/s],
  ['server-named-rocket', /^Opened 3 pieces/],
])('the folder %s opens with its report', async (name, report) => {
  const user = await dropFolder(name);
  await expect.poll(() => user.dialog()).toMatch(report);
});

test('the backup of a missing save is offered', async () => {
  const user = await dropFolder('save-missing-backup-present');
  await expect.poll(() => user.dialog()).toMatch(/lacks Barricades\.dat/);
  await user.press('Use the backup');
  await expect.poll(() => user.dialog()).toMatch(/^Opened 5 pieces/);
});

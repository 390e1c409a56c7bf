import { type Piece, type Vec3, World } from 'basewright';
import { expect, test } from 'vitest';
import { dataPath, hasData } from '../support/data.js';
import type { Driver } from './support/driver.js';
import { scratchFile, usePlanner } from './support/site.js';
import { offset, STOREY } from './support/worlds.js';

const site = usePlanner();

async function only(user: Driver, item: string): Promise<Piece> {
  const [piece, ...others] = (await user.pieces()).filter((piece) => piece.item === item);
  if (!piece || others.length > 0) throw new Error(`Expected one ${item} in ${JSON.stringify(await user.tally())}`);
  return piece;
}

test('a two-storey house is built, damaged, repaired and saved, and is the same after a reload', async () => {
  const user = await site.visit();
  await user.press('Start my own');
  await user.opened('New plan');
  await user.click([0, 0, 0]);
  const floor = (await only(user, 'floor_maple')).position;
  const at = (x: number, y: number, z: number): Vec3 => offset(floor, x, y, z);

  await user.press('Wall', '.palette');
  await user.page.getByLabel('Add pillars').uncheck();
  await user.hover(at(0, 0.25, -2.8));
  expect(await user.preview()).toMatchObject({ ghosts: 0, refused: 1 });
  expect(await user.note()).toMatch(/pillar/);
  await user.screenshot('refused-wall');
  await user.click(at(0, 0.25, -2.8));
  expect(await user.size()).toBe(1);

  await user.page.getByLabel('Add pillars').check();
  await user.hover(at(0, 0.25, 2.8));
  expect(await user.preview()).toMatchObject({ ghosts: 3, refused: 0 });
  await user.screenshot('ghost-wall');
  // The far walls come first, so that none hides the next one's edge.
  for (const [storey, front] of ['Doorway', 'Window'].entries()) {
    const top = storey * STOREY + 0.25;
    await user.press('Wall', '.palette');
    for (const edge of [at(0, top, 2.8), at(-2.8, top, 0), at(2.8, top, 0)]) await user.click(edge);
    await user.press(front, '.palette');
    await user.click(at(0, top, -2.8));
    await user.press('Roof', '.palette');
    await user.click(at(0, top + STOREY, 0));
  }
  await user.press('Door', '.palette');
  await user.click(at(0, 1.5, -3));
  expect(await user.tally()).toEqual({
    floor_maple: 1,
    pillar_maple: 8,
    wall_maple: 6,
    doorway_maple: 1,
    window_maple: 1,
    roof_maple: 2,
    door_maple: 1,
  });
  expect((await only(user, 'door_maple')).host).toBe((await only(user, 'doorway_maple')).id);

  const health = async (): Promise<unknown[]> =>
    (await user.pieces()).filter((piece) => piece.health !== piece.maxHealth).map(({ item, health }) => [item, health]);
  await user.press('Damage');
  await user.click(at(3.25, 2, 0));
  await user.click(at(3.25, 2, 0));
  expect(await health()).toEqual([['wall_maple', 200]]);
  await user.screenshot('damaged-house');
  await user.press('Repair');
  await user.click(at(3.25, 2, 0));
  expect(await health()).toEqual([['wall_maple', 300]]);

  const digest = await user.digest();
  const file = await user.download('Save');
  expect(file.name).toBe('New plan.bwld');
  expect(World.load(file.bytes).digest()).toBe(digest);
  await user.reload();
  expect(await user.digest()).toBe(digest);
});

test.skipIf(!hasData)('a server’s save opens on its largest base, takes a wall, and loads again', async () => {
  const user = await site.visit();
  await user.drop(dataPath('saves/small-vanilla/Structures.dat'), dataPath('saves/small-vanilla/Barricades.dat'));
  await expect.poll(() => user.dialog()).toMatch(/Structures\s+795 \(version 7\)\s+Barricades\s+627 \(version 16\)/);
  await user.screenshot('import-report');
  await user.press('Done');
  await user.screenshot('small-vanilla');

  // The highest free edge near the middle of the view is one that nothing hides.
  await user.press('Wall', '.palette');
  const spot = await user.read(({ planner }) => {
    const spots = planner.world.spots('wall_maple', planner.target.value, 40);
    return spots.sort((a, b) => b.position[1] - a.position[1])[0]?.position;
  });
  if (!spot) throw new Error('The camera is not on a base.');
  await user.click(offset(spot, 0, -2, 0));
  const added = (await user.pieces()).slice(795 + 627).map(({ item }) => item);
  expect(added.filter((item) => item !== 'pillar_maple')).toEqual(['wall_maple']);

  const digest = await user.digest();
  const file = await user.download('Save');
  await user.choose('Open', scratchFile('Again.bwld', file.bytes));
  await user.opened('Again');
  expect(await user.digest()).toBe(digest);
});

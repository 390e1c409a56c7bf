import { type Vec3, World } from 'basewright';
import { expect, test } from 'vitest';
import { keep } from '../analysis/keep.js';
import { openWorld, usePlanner } from './support/site.js';
import { FLOOR, SHED, STOREY, shed } from './support/worlds.js';

const site = usePlanner();
const ADA = { type: 'player', id: '76561198000000001' } as const;

function floors(to: Vec3): World {
  const world = new World();
  world.run([{ placeAll: { placements: world.fill({ item: 'floor_maple', position: [0, FLOOR, 0] }, to) } }]);
  return world;
}

test('a wall goes only where it is aimed, and says why it cannot', async () => {
  const user = await site.open(floors([0, FLOOR, 0]));
  await user.press('Wall', '.palette');
  const edge: Vec3 = [0, FLOOR + 0.25, 2.4];
  await user.click(edge, 2);
  expect((await user.tally()).wall_maple).toBe(1);
  for (const taken of [edge, [0, FLOOR + 2, 2.75] satisfies Vec3]) {
    await user.hover(taken);
    expect(await user.preview()).toMatchObject({ ghosts: 0, refused: 1 });
    expect(await user.note()).toMatch(/taken|already/);
  }

  await user.hover([-12, 0, 0]);
  expect(await user.preview()).toMatchObject({ ghosts: 0, refused: 1 });
  await user.press('Door', '.palette');
  await user.hover([0, FLOOR + 0.25, 0]);
  expect([await user.note(), (await user.preview()).refused]).toEqual([expect.stringMatching(/doorway/), 1]);
});

test('nothing is built on a storey that is cut away', async () => {
  const user = await site.open(shed());
  await user.keys('[', '5');
  await user.click([0, FLOOR + STOREY - 0.3, -3.2]);
  await user.keys('2', 'c');
  await user.click([0, FLOOR + STOREY, -3]);
  expect(await user.notices()).toMatch(/cut away/);
  expect(await user.size()).toBe(8);
});

test('a drag from the middle of a corner floor encloses all floors, and R turns a swap', async () => {
  const user = await site.open(floors([12, FLOOR, 12]));
  await user.press('Wall', '.palette');
  await user.drag([0.3, FLOOR + 0.25, 0.8], [11, FLOOR + 0.25, 10.5]);
  expect((await user.tally()).wall_maple).toBe(12);

  await user.press('Doorway', '.palette');
  const yawAt = async (x: number) =>
    (await user.pieces()).find(({ position }) => `${position.map(Math.round)}` === `${[x, 3, -3]}`)?.yaw ?? Number.NaN;
  const before = await yawAt(6);
  await user.hover([6, FLOOR + 2, -3.25]);
  await user.keys('r');
  await user.click([6, FLOOR + 2, -3.25]);
  expect((await user.tally()).doorway_maple).toBe(1);
  expect(Math.cos((await yawAt(6)) - before)).toBeCloseTo(-1);
});

test('first floors sit level on a slope, out of the ground', async () => {
  const heights = Float32Array.from({ length: 121 }, (_, index) => ((index % 11) - 5) * 2);
  const world = new World({ terrain: { origin: [-50, -50], cellSize: 10, columns: 11, heights } });
  const user = await site.open(world);
  const clearances = () =>
    user.read(({ planner: { world } }) =>
      [...world.pieces()].map(({ position: [x, y, z] }) => y - (world.groundHeight(x + 3, z) ?? 0)),
    );
  await user.press('Floor', '.palette');
  await user.click([7, 1.4, 1]);
  expect(await clearances()).toEqual([expect.closeTo(0, 1)]);
  await user.keys('Control+z');
  await user.drag([-6, -1.2, 0], [6, -0.6, 6]);
  expect(new Set((await user.pieces()).map(({ position }) => position[1].toFixed(3))).size).toBe(1);
  expect(await user.size()).toBe(6);
  expect(Math.min(...(await clearances()))).toBeCloseTo(0, 1);
});

test('Repeat goes the way that the view has it, and tells what it left out', async () => {
  const user = await site.open(shed());
  await user.read(({ stage }) => {
    stage?.rig.controls.rotate(Math.PI / 2, 0);
    stage?.invalidate();
  });
  const before = await user.screen([0, FLOOR, 0]);
  await user.keys('Control+a');
  await user.press('Repeat');
  await user.press('Right');
  const copy = (await user.pieces()).findLast(({ item }) => item === 'floor_maple');
  const after = await user.screen(copy?.position ?? [0, 0, 0]);
  expect(after.x - before.x).toBeGreaterThan(Math.abs(after.y - before.y));

  const world = shed();
  world.place({ item: 'doorway_maple', position: [0, FLOOR + STOREY / 2, 3] });
  const [{ position, yaw }] = world.slots(9);
  world.place({ item: 'door_maple', position, yaw });
  await openWorld(user, world, 'Hut');
  await user.keys('Control+a');
  await user.press('Repeat');
  await user.press('Up');
  expect((await user.tally()).door_maple).toBe(2);
  await user.press('Right');
  await expect.poll(() => user.notices()).toMatch(/pieces? left out/);
});

test('cut pieces keep their owner, and time shows what it would take', async () => {
  const world = shed();
  for (const id of world.ids()) world.setOwner(id, ADA, 'clan');
  const user = await site.open(world);
  await user.keys('Control+a', 'Control+x', 'Control+v');
  await user.click([6, 0, 0]);
  const owners = (await user.pieces()).map(({ owner, group }) => ({ owner, group }));
  expect(owners).toEqual(Array(8).fill({ owner: ADA, group: 'clan' }));

  await user.press('Let time pass');
  await user.press('A week');
  expect(await user.page.getByRole('timer').innerText()).toBe('Day 8, 00:00');
  expect(await user.notices()).toMatch(/not an undo step/);
  await user.saved();
  await user.reload();
  await user.press('Let time pass');
  await user.hover(SHED.roof);
  await user.button('A week').hover();
  expect((await user.preview()).warning).toBe(8);
  await user.press('A week');
  expect(await user.size()).toBe(0);
  await user.keys('Control+z');
  expect([await user.size(), await user.page.getByRole('timer').innerText()]).toEqual([8, 'Day 8, 00:00']);
});

test('bases that are filtered out stay, owners must fit a game save, and a selection’s bill says so', async () => {
  const world = new World({ rules: 'vanilla', terrain: null });
  world.spawn({ item: 'floor_maple', position: [0, 0, 0], owner: ADA });
  world.spawn({ item: 'floor_maple', position: [90, 0, 0], owner: { type: 'player', id: '42' } });
  const user = await site.open(world, 'Pair');
  await user.keys('Control+a');
  expect((await user.download('CSV')).name).toBe('Pair materials (selection).csv');
  await user.fill('Owner', 'Ada');
  await user.fill('Group', '9'.repeat(300));
  expect(await user.notices()).toMatch(/needs a Steam ID.*too long/s);

  await user.press('Bases');
  await user.page.getByText('2 bases, 2 selected').waitFor();
  await user.fill('Owner', '42');
  await user.press('Remove…');
  await user.press('Remove', 'dialog');
  await expect.poll(async () => (await user.pieces()).map(({ owner }) => owner)).toEqual([ADA]);
});

test('a raid on one target is not shown for another', async () => {
  const user = await site.open(keep().world);
  await user.press('Defense');
  await user.page.getByLabel('Analysis').getByText('Raid').click();
  await user.page.getByRole('list', { name: 'Steps' }).waitFor();
  const stepsAtOnce = await user.page
    .getByLabel('Target')
    .first()
    .evaluate(async (select: HTMLSelectElement) => {
      select.selectedIndex = select.options.length - 1;
      select.dispatchEvent(new Event('change', { bubbles: true }));
      await Promise.resolve();
      return document.querySelectorAll('[aria-label=Steps]').length;
    });
  expect(stepsAtOnce).toBe(0);
  await user.page.getByRole('list', { name: 'Steps' }).waitFor();
});

import { Catalog, type Placement, type Vec3, World } from 'basewright';
import timber from 'basewright/kits/timber';
import { expect, test } from 'vitest';
import { Client, startProcess } from '../server/support.js';
import type { Driver } from './support/driver.js';
import { scratchFile, usePlanner } from './support/site.js';
import { FLOOR, STOREY, shed } from './support/worlds.js';

const site = usePlanner();

const PORCH: Placement[] = [
  { item: 'wood_foundation', position: [0, 1, 0] },
  { item: 'wood_doorway', position: [0, 1, 1] },
  { item: 'wood_wall', position: [0, 3.5, 1] },
];
const [DOORWAY, WALL, DOOR] = [2, 3, 4];
const ON: Record<string, Vec3> = { door: [0, 2, 1], wall: [0, 4.75, 1.05], top: [0, 6.26, 1] };

function buildPorch(): World {
  const world = new World({ catalog: Catalog.empty().with(timber.items), rules: timber.rules });
  for (const placement of PORCH) world.place(placement);
  const door = world.snap('wood_door', { origin: [0, 2, 3], direction: [0, 0, -1] });
  if (!door || !world.place(door.placement).ok) throw new Error('The door does not fit.');
  world.damage(WALL, { amount: 50, armor: false });
  return world;
}

const piece = (user: Driver, id: number) => user.read(({ planner }, wanted) => planner.world.get(wanted), id);

async function openDoorAndUpgradeWall(user: Driver): Promise<void> {
  await user.press('Open or shut');
  await user.hover(ON.wall);
  expect(await user.note()).toMatch(/doesn.t open/);
  await user.hover(ON.door);
  expect(await user.note()).toBe('Open Wood door');
  await user.click(ON.door);
  await user.keys('v');
  await user.click(ON.wall);
  await user.press('Upgrade');
}

/** Pastes the wall onto its own top, and gives what the pointer's note said of that and what came of it. */
async function stackWall(user: Driver): Promise<{ shown: string; stability: number }> {
  await user.keys('Control+c', 'Control+v');
  await user.hover(ON.top);
  const shown = await user.note();
  await user.click(ON.top);
  await expect.poll(() => user.selection()).toEqual([DOOR + 1]);
  return { shown, stability: (await user.read(({ planner }, id) => planner.world.stability(id), DOOR + 1)) ?? 0 };
}

test('a door opens, upgrades keep the pieces, and stability shows on them and on the ghost', async () => {
  const user = await site.open(buildPorch());
  await openDoorAndUpgradeWall(user);
  expect(await piece(user, DOOR)).toMatchObject({ open: true });
  expect(await piece(user, WALL)).toMatchObject({ item: 'stone_wall', healthPercent: 75 });
  expect(await user.selection()).toEqual([WALL]);
  await user.keys('Control+a');
  await user.press('Material');
  await user.press('Stone', '.scene');
  expect(await user.tally()).toEqual({ stone_foundation: 1, stone_doorway: 1, stone_wall: 1, wood_door: 1 });
  expect(await user.selection()).toEqual([1, DOORWAY, WALL, DOOR]);
  await user.keys('Control+z', 'Control+z', 'Control+z');
  expect(await piece(user, DOOR)).toMatchObject({ open: false });

  await user.page.getByLabel('Colour by').selectOption('stability');
  expect(await user.read(({ stage }) => stage?.view.colorBy)).toBe('stability');
  await user.press('Wall', '.palette');
  await user.hover(ON.top);
  const shown = await user.note();
  await user.screenshot('stability');
  await user.click(ON.top);
  const stability = await user.read(({ planner }) => planner.world.stability(Math.max(...planner.world.ids())));
  expect(stability).toBeLessThan(0.9);
  expect(shown).toBe(`Stability ${Math.round((stability ?? 0) * 100)}%`);

  await user.press('Floor', '.palette');
  const before = await user.pieces();
  let dragged = '';
  await user.drag([0, 3.76, 0], [0, 3.76, -2], async () => (dragged = await user.note()));
  const lowest = await user.read(
    ({ planner: { world } }, from) =>
      Math.min(...Array.from(world.ids().slice(from), (id) => world.stability(id) ?? 1)),
    before.length,
  );
  expect(dragged).toBe(`2 pieces. Lowest stability ${Math.round(lowest * 100)}%`);

  await user.press('World');
  const rule = () => user.read(({ planner }) => planner.world.rules.stability ?? null);
  await user.page.getByLabel('Graded stability').uncheck();
  expect([await rule(), await user.page.getByLabel('Legend').innerText()]).toEqual([
    null,
    expect.stringMatching(/off/),
  ]);
  await user.page.getByLabel('Graded stability').check();
  expect(await rule()).toEqual(timber.rules?.stability);
});

test('stock pieces can have stability too, which outlasts a change of preset', async () => {
  const user = await site.open(shed());
  await user.press('World');
  await user.page.getByLabel('Graded stability').check();
  await user.press('Vanilla');
  await user.press('Details');
  await user.click([0, FLOOR + STOREY + 0.25, 0]);
  expect(await user.page.getByRole('region', { name: 'Selected piece' }).innerText()).toMatch(/Stability\s+\d\d%/);
});

test.each([
  ['plan', []],
  ['survival', ['--allow', 'use', '--allow', 'upgrade']],
])('doors and upgrades reach a server in %s mode', async (mode, flags) => {
  const porch = buildPorch();
  for (const id of porch.ids()) porch.setOwner(id, { type: 'player', id: 'ada' });
  const asAda = "export default () => {}; export const authenticate = () => ({ type: 'player', id: 'ada' });";
  const plugin = scratchFile('ada.mjs', asAda);
  const server = await startProcess(
    scratchFile('porch.bwld', porch.save()),
    '--mode',
    mode,
    '--plugin',
    plugin,
    ...flags,
  );
  const { world } = (await Client.join(server)).replica;
  const user = await site.visit({ address: server.url });
  await user.press('Not now');
  await openDoorAndUpgradeWall(user);
  await expect.poll(() => world.get(WALL)).toMatchObject({ item: 'stone_wall', healthPercent: 75 });
  expect(world.get(DOOR)?.open).toBe(true);
  expect(await user.read(({ planner }, id) => planner.world.stability(id), WALL)).toBe(world.stability(WALL));

  const { shown, stability } = await stackWall(user);
  expect(shown).toBe(`1 piece. Stability ${Math.round(stability * 100)}%`);
});

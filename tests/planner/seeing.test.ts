import { expect, test } from 'vitest';
import { withPixels } from '../support/pixels.js';
import type { Driver } from './support/driver.js';
import { scratchFile, usePlanner } from './support/site.js';
import { FLOOR, SHED, shed } from './support/worlds.js';

const site = usePlanner();

/** Two for each pillar, and three for each other piece. */
const SHED_LOGS = 20;

async function selectedItems(user: Driver): Promise<string[]> {
  const ids = await user.selection();
  return (await user.pieces()).filter(({ id }) => ids.includes(id)).map(({ item }) => item);
}

test('the first visit shows the example and a hint, and every view of it looks different', async () => {
  const user = await site.visit();
  expect(await user.page.getByRole('region', { name: 'Welcome' }).innerText()).toMatch(/Pick a piece/);
  expect(await user.read(({ planner }) => [planner.world.size > 100, planner.world.floating().length])).toEqual([
    true,
    0,
  ]);
  await expect.poll(() => user.page.locator('span.thumbnail').count(), { timeout: 60_000 }).toBe(0);
  await user.screenshot('first-visit');
  await user.press('Got it');

  const colourBy = (mode: string) => () => user.page.getByLabel('Colour by').selectOption(mode);
  const views: Record<string, () => Promise<unknown>> = {
    material: async () => {},
    health: colourBy('health'),
    owner: colourBy('owner'),
    support: colourBy('support'),
    'x-ray': () => colourBy('material')().then(() => user.press('X-ray')),
    'cut-away': () => user.press('X-ray').then(() => user.page.getByLabel('Storeys shown').press('Home')),
    'ghosted-storeys': () => user.press('Ghost the storeys above'),
    plan: () => user.press('Ghost the storeys above').then(() => user.press('Plan view')),
    dark: () =>
      user
        .press('Orbit')
        .then(() => user.keys(']', ']', ']'))
        .then(() => user.press('Dark theme')),
    fly: () => user.press('Fly'),
  };
  const pictures = new Set<string | undefined>();
  for (const [name, show] of Object.entries(views)) {
    await show();
    await user.screenshot(`view-${name}`);
    pictures.add(await user.look(async ({ stage }) => (await stage?.snapshot())?.text()));
  }
  expect(pictures.size).toBe(Object.keys(views).length);

  await user.keys('?');
  await expect.poll(() => user.dialog()).toMatch(/Undo\s+Ctrl\+Z/);
  await user.screenshot('shortcuts');
  await user.keys('Escape');
  const unnamed = await user.page.locator('body').ariaSnapshot();
  expect(unnamed).not.toMatch(/- (button|textbox|searchbox|slider|combobox|checkbox|spinbutton)(:|$| \[)/m);
});

test('the cameras move as asked, and the cut-away lets the pointer through', async () => {
  const user = await site.open(shed());
  const target = () =>
    user.settle().then(() => user.read(({ stage }) => stage?.view.toWorld(stage.rig.target) ?? [0, 0, 0]));

  await user.press('Plan view');
  const [centre, east, north] = [
    await user.screen([0, 0, 0]),
    await user.screen([6, 0, 0]),
    await user.screen([0, 9, 6]),
  ];
  expect(east.x - centre.x).toBeCloseTo(centre.y - north.y, 1);
  expect(east.x).toBeGreaterThan(centre.x);
  await user.click(SHED.roof);
  expect(await selectedItems(user)).toEqual(['roof_maple']);
  await user.keys('[');
  await user.click(SHED.roof);
  expect(await selectedItems(user)).toEqual(['floor_maple']);

  await user.press('Measure');
  await user.drag([-2, FLOOR, -1.5], [2, FLOOR, 1.5]);
  expect(Number.parseFloat(await user.note())).toBeCloseTo(5, 1);
  await user.screenshot('measure');

  await user.press('Orbit');
  const before = await user.screen(SHED.wall);
  await user.page.mouse.move(600, 300);
  await user.page.mouse.down({ button: 'right' });
  await user.page.mouse.move(700, 300);
  await user.page.mouse.up({ button: 'right' });
  expect(Math.abs((await user.screen(SHED.wall)).x - before.x)).toBeGreaterThan(20);

  await user.press('Fly');
  const [, height = 0] = await target();
  await user.page.keyboard.down('e');
  await user.page.waitForFunction((from) => (globalThis.basewright?.planner.target.value[1] ?? 0) > from + 3, height);
  await user.page.keyboard.up('e');
  await user.keys('c', 'v', 'Control+a', 'f');
  expect((await target()).map((value) => Math.round(value) + 0)).toEqual([0, 1, 0]);

  // With no pointer at all, Enter acts on the middle of the view.
  await user.keys('x');
  await user.button('Undo').hover();
  await user.page.locator('canvas').press('Enter');
  expect(await user.size()).toBeLessThan(8);
});

test('the bill of materials follows the plan, and the plan exports as CSV, PNG and glTF', async () => {
  const user = await site.open(shed());
  const logs = async (): Promise<number> =>
    Number(/Maple Log\s+(\d+)/.exec(await user.page.locator('.side-panel').innerText())?.[1]);
  await expect.poll(logs).toBe(SHED_LOGS);
  await user.keys('x');
  await user.click(SHED.roof);
  await expect.poll(logs).toBeLessThan(SHED_LOGS);

  const csv = await user.download('CSV');
  expect(new TextDecoder().decode(csv.bytes)).toMatch(/Maple Pillar.*4/);

  await user.press('Export');
  await user.screenshot('export');
  const png = await withPixels(user.page, () => user.download(/^Picture/));
  expect(new TextDecoder().decode(png.bytes.subarray(1, 4))).toBe('PNG');
  // A blank picture would pack into a few kilobytes.
  expect(png.bytes.length).toBeGreaterThan(30_000);

  await user.press('Export');
  const { bytes } = await user.download(/^3D model/);
  const length = new DataView(bytes.buffer).getUint32(12, true);
  const { nodes } = JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + length))) as {
    nodes: { mesh?: number }[];
  };
  expect(nodes.filter(({ mesh }) => mesh !== undefined)).toHaveLength(7);
});

test('the ground can be hills or an image, which has north at the top', async () => {
  const user = await site.open(shed());
  const heights = () =>
    user.read(({ planner }) => [100, 0, -100].map((z) => planner.world.groundHeight(0, z) ?? Number.NaN));
  await user.press('World');
  await user.press('New hills');
  await expect.poll(heights).not.toEqual([0, 0, 0]);
  await user.keys('-', '-', '-', '-');
  await user.screenshot('hills');

  await user.choose('Import an image', scratchFile('notes.png', 'not a picture'));
  await expect.poll(() => user.notices()).toMatch(/notes\.png is not an image/);

  const png = await user.page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 65, height: 65 });
    const context = canvas.getContext('2d');
    for (let row = 0; context && row < 65; row++) {
      context.fillStyle = `hsl(0 0% ${100 - (row * 100) / 64}%)`;
      context.fillRect(0, row, 65, 1);
    }
    return canvas.toDataURL().split(',')[1] ?? '';
  });
  await user.fill('Width, m', '400');
  await user.choose('Import an image', scratchFile('slope.png', Buffer.from(png, 'base64')));
  await expect.poll(async () => (await heights()).map((height) => Math.round(height) + 0)).toEqual([10, 0, -10]);
});

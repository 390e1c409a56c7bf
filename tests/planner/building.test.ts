import type { Vec3 } from 'basewright';
import { expect, test } from 'vitest';
import { openWorld, usePlanner } from './support/site.js';
import { FLOOR, offset, SHED, STOREY, shed } from './support/worlds.js';

const site = usePlanner();

test('a new user builds a 3 × 3 base of two storeys in under 40 clicks and drags', async () => {
  const user = await site.visit();
  await user.press('Start my own');
  await user.opened('New plan');
  await user.drag([-6, 0, -6], [6, 0.5, 6], () => user.screenshot('dragging-floors'));
  const heights = (await user.pieces()).map(({ position }) => position[1]);
  const at = (x: number, y: number, z: number): Vec3 => [x, (heights[0] ?? 0) + y, z];

  for (const storey of [0, 1]) {
    const top = storey * STOREY + 0.25;
    await user.press('Wall', '.palette');
    await user.drag(at(-6, top, -8.8), at(8.5, top, 8.5), () => user.screenshot('dragging-a-room'));
    await user.press('Window', '.palette');
    for (const wall of [at(-6, top + 2, -9.25), at(6, top + 2, -9.25), at(9.25, top + 2, 0)]) await user.click(wall);
    await user.press('Roof', '.palette');
    await user.drag(at(-6, top + STOREY - 0.25, -6), at(6, top + STOREY - 0.25, 6));
    if (storey === 0) {
      await user.press('Stairs', '.palette');
      await user.click(at(0, top + STOREY, 0));
    }
  }
  await user.press('Doorway', '.palette');
  for (const wall of [at(0, 2, -9.25), at(9.25, 2, -6)]) await user.click(wall);
  await user.press('Door', '.palette');
  for (const opening of [at(0, 1.5, -9), at(9, 1.5, -6)]) await user.click(opening);

  expect(await user.tally()).toEqual({
    floor_maple: 9,
    pillar_maple: 24,
    wall_maple: 16,
    window_maple: 6,
    doorway_maple: 2,
    door_maple: 2,
    stairs_maple: 1,
    roof_maple: 17,
  });
  expect(user.gestures).toBeLessThan(40);
  await user.screenshot('three-by-three');
});

test('the palette, the hotbar and the eyedropper each choose what is built', async () => {
  const user = await site.visit();
  await openWorld(user, shed());
  const last = async () => (await user.pieces()).at(-1);

  await user.keys('/');
  await user.page.keyboard.type('metal tri floor');
  await expect.poll(() => user.page.locator('.palette .tile img').count()).toBe(1);
  await user.keys('Enter');
  await user.click([0, 0, -5]);
  expect((await last())?.item).toBe('floor_metal_triangle');

  await user.press('Pine');
  await user.keys('1');
  await user.click([6, 0, 0]);
  expect(await last()).toMatchObject({ item: 'floor_pine', position: [6, FLOOR, 0] });

  await user.keys('i');
  await user.click(SHED.wall);
  await user.hover(offset(SHED.roof, 0, 0, -2.9));
  await user.keys('r', 'Shift+1');
  await user.click(offset(SHED.roof, 0, 0, -2.9));
  const wall = (await user.pieces()).findLast(({ item }) => item === 'wall_maple');
  expect(wall?.position).toEqual([0, FLOOR + STOREY * 1.5, -3]);
  expect(Math.abs(wall?.yaw ?? 0)).toBeCloseTo(Math.PI);
  expect(await user.page.locator('.hotbar button').first().getAttribute('aria-label')).toBe('Maple Wall');

  // The wall and its two pillars were one step.
  const size = await user.size();
  await user.keys('Control+z');
  expect(await user.size()).toBe(size - 3);
  await user.press('Redo');
  expect(await user.size()).toBe(size);
});

test('each edit of a selection is previewed, and is one undo step', async () => {
  const user = await site.open(shed());
  const original = await user.pieces();
  const windowAt = async (): Promise<number[][]> =>
    (await user.pieces())
      .filter(({ item }) => item === 'window_maple')
      .map(({ position }) => position.map((value) => Math.round(value) + 0));
  const undo = async (): Promise<void> => {
    await user.keys('Control+z');
    expect(await user.pieces()).toEqual(original);
    await user.keys('Control+a');
  };
  await user.keys('-', '-');

  await user.click(SHED.wall);
  expect(await user.selection()).toHaveLength(1);
  await user.click([3.35, 3, -3.35]);
  await user.press('Same item');
  expect(await user.selection()).toHaveLength(4);
  await user.click(SHED.wall, 2);
  expect(await user.selection()).toHaveLength(8);
  await user.keys('Escape');
  await user.press('Box select');
  await user.drag([-9, 9, -3], [12, 0, -3]);
  expect(await user.selection()).toHaveLength(8);

  await user.button('Turn').hover();
  expect(await user.preview()).toMatchObject({ ghosts: 8 });
  await user.press('Turn');
  expect(await windowAt()).toEqual([[0, 3, -3]]);
  await undo();

  await user.press('Mirror');
  expect(await windowAt()).toEqual([[-3, 3, 0]]);
  await undo();

  await user.press('Material');
  await user.press('Brick', '.scene');
  expect(await user.tally()).toEqual({
    floor_maple: 1,
    pillar_brick: 4,
    wall_brick: 1,
    window_brick: 1,
    roof_maple: 1,
  });
  await undo();

  await user.press('Repeat');
  await user.fill('Copies', '2');
  await user.button('Up').hover();
  expect(await user.preview()).toMatchObject({ ghosts: 14 });
  await user.screenshot('repeat');
  await user.press('Up');
  expect(await windowAt()).toEqual([
    [3, 3, 0],
    [3, 7, 0],
    [3, 11, 0],
  ]);
  await undo();

  await user.press('Move');
  await user.click([-14, 0, -4]);
  expect((await user.pieces()).map(({ id }) => id)).toEqual(original.map(({ id }) => id));
  expect((await windowAt()).map(([x, , z]) => [x, z])).toEqual([[-9, -6]]);
  await undo();

  // The copy joins the original, and shares its pillars.
  await user.keys('Control+c', 'Control+v', 'h');
  await user.hover([0, 0, -6]);
  await user.screenshot('paste');
  await user.click([0, 0, -6]);
  expect(await windowAt()).toEqual([
    [3, 3, 0],
    [-3, 3, -6],
  ]);
  expect((await user.tally()).pillar_maple).toBe(6);
  await undo();

  await user.press('Prefab');
  await user.page.keyboard.type('Shed');
  await user.keys('Enter', 'Delete');
  expect(await user.size()).toBe(0);
  await user.button(/^Shed/).waitFor();
  await user.saved();
  await user.reload();
  await user.press(/^Shed/);
  await user.click([0, 0, 0]);
  expect(await user.size()).toBe(8);
});

test('what would fall is shown first; blasts, salvage and time take their toll', async () => {
  const user = await site.open(shed());

  await user.press('Remove');
  await user.hover(SHED.floor);
  expect(await user.note()).toBe('Remove Maple Floor. 7 other pieces would fall');
  await user.screenshot('would-fall');
  await user.click(SHED.floor);
  expect(await user.size()).toBe(0);
  await user.keys('Control+z', 'v');
  await user.click(SHED.floor);
  await user.keys('Delete');
  expect([await user.size(), (await user.preview()).warning]).toEqual([8, 8]);
  await user.press('Cancel');

  await user.press('Detonate');
  await user.fill('Radius, m', '2');
  await user.hover(SHED.wall);
  expect(await user.note()).toBe('Destroys 1 piece');
  await user.screenshot('detonate');
  await user.click(SHED.wall);
  await user.press('Salvage');
  await user.click(SHED.roof);
  expect(await user.tally()).toEqual({ floor_maple: 1, pillar_maple: 4, window_maple: 1 });

  await user.keys('v');
  await user.click([3.25, 1, 0]);
  await user.fill('Owner', '76561198000000001');
  await user.fill('Tags', 'east, weak');
  expect(await user.page.getByRole('region', { name: 'Selected piece' }).innerText()).toMatch(
    /Maple Window.*400 \/ 400.*At its corners\s+3 pieces/s,
  );
  expect((await user.pieces()).at(-1)).toMatchObject({
    owner: { id: '76561198000000001' },
    data: { tags: ['east', 'weak'] },
  });
  await user.screenshot('inspector');
  await user.press('Let time pass');
  await user.press('A week');
  await user.press('A day');
  expect((await user.pieces()).at(-1)?.healthPercent).toBe(67);

  await user.press('World');
  await user.press('Vanilla');
  await user.settle();
  await user.press('Remove');
  await user.click(SHED.floor);
  expect(await user.tally()).toEqual({ pillar_maple: 4, window_maple: 1 });
});

test('a tablet builds with one finger and moves the camera with two', async () => {
  const profile = await site.profile({ viewport: { width: 1024, height: 768 }, hasTouch: true, isMobile: true });
  const user = await site.visit({ profile });
  const devtools = await profile.newCDPSession(user.page);
  async function swipe(from: { x: number; y: number }[], to: { x: number; y: number }[]): Promise<void> {
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: from });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: to });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await user.settle();
  }
  await user.button('Start my own').tap();
  await user.opened('New plan');
  await swipe([await user.screen([0, 0, 0])], [await user.screen([6, 0.5, 6])]);
  const { x, y } = await user.screen([-6, 0, 0]);
  await user.page.touchscreen.tap(x, y);
  await user.page.touchscreen.tap(x, y);
  expect(await user.tally()).toEqual({ floor_maple: 5 });

  const distance = (): Promise<number | undefined> => user.read(({ stage }) => stage?.rig.distance);
  const before = (await distance()) ?? 0;
  await swipe(
    [
      { x: 560, y: 400 },
      { x: 640, y: 400 },
    ],
    [
      { x: 520, y: 400 },
      { x: 680, y: 400 },
    ],
  );
  expect(await distance()).toBeLessThan(before * 0.9);
  expect(await user.size()).toBe(5);
  await user.screenshot('tablet');
});

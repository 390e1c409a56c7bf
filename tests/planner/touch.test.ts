import { expect, test } from 'vitest';
import { TOOL_GROUPS } from '../../web/planner/panels/bars/tools.js';
import { Fingers, type Point, touchScreen } from './support/fingers.js';
import { openWorld, usePlanner } from './support/site.js';
import { SHED, shed } from './support/worlds.js';

const site = usePlanner();

test('a phone opens a shared link and builds, and every tap shows its verdict before it acts', async () => {
  const author = await site.visit();
  await openWorld(author, shed(), 'Shed');
  await author.press('Share');
  const address = await author.link();
  const digest = await author.digest();
  await author.page.close();

  const user = await site.visit({ address, profile: await site.profile(touchScreen(390, 780)) });
  const fingers = new Fingers(user);
  await user.opened('Shed');
  // A panel under the view crops the picture, and doesn't shrink it.
  const width = async () => Math.abs((await user.screen([3, 2, 0])).x - (await user.screen([-3, 2, 0])).x);
  const before = await width();
  await fingers.press('Palette');
  await user.page.waitForFunction(() => {
    const canvas = globalThis.basewright?.stage?.canvas;
    return canvas && Math.abs(canvas.width / canvas.height - canvas.clientWidth / canvas.clientHeight) < 0.02;
  });
  expect((await width()) / before).toBeCloseTo(1, 1);
  await fingers.press('Floor', '.palette');
  await user.page.locator('.palette').waitFor({ state: 'detached' });

  // A tap somewhere else moves the ghost, and so does a button.
  for (const spot of [
    [6, 0, 0],
    [0, 0, -6],
  ] as const) {
    await fingers.tap([...spot]);
    expect(await user.preview()).toMatchObject({ ghosts: 1, refused: 0 });
  }
  await fingers.press('Turn');
  expect(await user.note()).toMatch(/Tap again/);
  expect(await user.digest()).toBe(digest);
  await user.screenshot('phone-preview');
  await fingers.tap([0.8, 0, -6.8]);
  expect((await user.pieces()).slice(8)).toMatchObject([{ position: [0, 0.5, -6].map((at) => expect.closeTo(at)) }]);

  await fingers.press('Maple Door', '.hotbar');
  await fingers.tap([6, 0, 0]);
  expect(await user.preview()).toMatchObject({ ghosts: 0, refused: 1 });
  expect(await user.note()).toBe('Point at an empty doorway.');
  expect(await user.page.locator('.pointer-note').boundingBox()).toSatisfy(
    ({ x, width }) => x >= 0 && x + width <= 390,
  );

  await fingers.press('Remove');
  await fingers.tap(SHED.roof);
  expect(await user.note()).toMatch(/Remove Maple Roof.*Tap again/s);
  expect(await user.size()).toBe(9);
  await fingers.tap(SHED.roof);
  expect(await user.tally()).toEqual({ floor_maple: 2, pillar_maple: 4, wall_maple: 1, window_maple: 1 });

  const hint = user.page.locator('.hint');
  for (const tool of [...TOOL_GROUPS.flat().map(({ label }) => label), 'Select']) {
    await fingers.press(tool, '.tools');
    expect(await hint.innerText()).not.toMatch(/click|scroll|shift/i);
    expect(await hint.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight), tool).toBe(0);
  }

  // A button shows its edit first, too. Another button takes the preview over.
  const built = await user.digest();
  await fingers.tap(SHED.wall);
  await fingers.press('Material');
  for (const material of ['brick', 'metal']) {
    await fingers.press(new RegExp(material, 'i'), '.scene');
    expect(await user.page.locator('.tapped-note').innerText()).toBe(
      `Change 1 piece to ${material}\nTap again to confirm`,
    );
  }
  expect([await user.digest(), (await user.preview()).ghosts]).toEqual([built, 1]);
  await user.screenshot('phone-button-preview');
  await fingers.press(/Metal/, '.scene');
  expect((await user.tally()).wall_metal).toBe(1);

  await fingers.press('Repeat');
  const rows = await Promise.all(['Up', 'Back'].map(async (name) => (await user.button(name).boundingBox())?.y));
  expect(rows[1]).toBe(rows[0]);

  await fingers.press('Let time pass');
  for (const clock of ['Day 1, 00:00', 'Day 2, 00:00', 'Day 2, 00:00']) {
    await fingers.press('A day');
    expect(await user.page.getByRole('timer').innerText()).toBe(clock);
  }

  // The toolbar has slid to its end, and slides back to the tool that the hotbar takes up.
  await fingers.press('Maple Wall', '.hotbar');
  await expect.poll(async () => (await user.button('Build', '.tools').boundingBox())?.x).toBeGreaterThanOrEqual(0);
});

test('on a tablet, an owner goes to the piece that it was typed for, not to the next one tapped', async () => {
  const user = await site.visit({ profile: await site.profile(touchScreen(1024, 768)) });
  const fingers = new Fingers(user);
  await openWorld(user, shed());
  await fingers.press('Details');
  await fingers.tap(SHED.wall);
  await user.page.getByLabel('Owner', { exact: true }).tap();
  await user.page.keyboard.type('76561198000000001');
  await fingers.tap(SHED.roof);
  await user.page.getByRole('region', { name: 'Selected piece' }).getByText('Maple Roof').waitFor();
  expect((await user.pieces()).filter(({ owner }) => owner)).toMatchObject([
    { item: 'wall_maple', owner: { id: '76561198000000001' } },
  ]);
});

test('two fingers zoom, pan and turn the camera, and build nothing though a piece is held', async () => {
  const user = await site.visit({ profile: await site.profile(touchScreen(390, 780)) });
  const fingers = new Fingers(user);
  await fingers.press('Start my own');
  await user.opened('New plan');
  const pair = (x: number, reach: number, angle = 0): Point[] =>
    [-reach, reach].map((side) => ({ x: x + side * Math.cos(angle), y: 400 + side * Math.sin(angle) }));
  const camera = () =>
    user.read(({ stage }) => ({
      distance: stage?.rig.distance ?? Number.NaN,
      azimuth: stage?.rig.controls.azimuthAngle ?? Number.NaN,
    }));

  const start = await camera();
  await fingers.swipe(pair(170, 40), pair(170, 60), pair(170, 80));
  const zoomed = await camera();
  expect(zoomed.distance).toBeLessThan(start.distance * 0.9);
  expect(zoomed.azimuth).toBeCloseTo(start.azimuth);

  const before = await user.screen([0, 0, 0]);
  await fingers.swipe(pair(130, 60), pair(160, 60), pair(190, 60));
  expect((await user.screen([0, 0, 0])).x - before.x).toBeGreaterThan(30);

  await fingers.swipe(pair(170, 60), pair(170, 60, 0.25), pair(170, 60, 0.5));
  expect((await camera()).azimuth - start.azimuth).toBeCloseTo(0.5, 1);

  // Fingers seldom land together: the first has begun a drag by the time the second comes.
  await fingers.swipe(pair(120, 60).slice(0, 1), pair(190, 60).slice(0, 1), pair(190, 60), pair(190, 40));
  expect(await user.size()).toBe(0);
  await fingers.swipe([{ x: 100, y: 400 }], [{ x: 280, y: 480 }]);
  expect(await user.size()).toBeGreaterThan(1);
});

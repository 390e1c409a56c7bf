import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { resultPath } from '../support/paths.js';
import type { Pixel } from './page/studio.js';
import { visit } from './visit.js';

let page: Page;

visit('index.html', 'studio', (opened) => {
  page = opened;
});

const difference = (a: Pixel, b: Pixel): number => Math.hypot(...a.map((value, channel) => value - b[channel]));

test.each([
  ['right', null],
  ['left', null],
  ['left', 2],
] as const)('the pixels of every shape are those that picking hits: %s-handed, cut at %s', async (hand, height) => {
  const { covered, differing } = await page.evaluate(
    ([handedness, cut]) => {
      studio.open('gallery', handedness).view.cutaway = cut === null ? null : { height: cut };
      return studio.draw().comparePicking();
    },
    [hand, height] as const,
  );
  await page.locator('canvas').screenshot({ path: resultPath('three', `shapes-${hand}-${height}.png`) });
  expect(covered).toBeGreaterThan(1500);
  expect(differing / covered).toBeLessThan(0.005);
});

test('the materials look different from each other, and glass is seen through', async () => {
  const items = ['wall_birch', 'wall_maple', 'wall_pine', 'wall_brick', 'wall_metal', 'glass_weak'];
  const pixels = await page.evaluate(
    (keys) =>
      keys.map((item) => {
        studio.open('nothing').world.spawn({ item, position: [0, 0, 0] });
        return studio.draw([0, 0, 20]).middle();
      }),
    items,
  );
  for (const [index, pixel] of pixels.entries()) {
    for (const other of pixels.slice(index + 1)) expect(difference(pixel, other), items[index]).toBeGreaterThan(20);
  }
  expect(pixels.map(([, , , alpha]) => alpha > 254)).toEqual([true, true, true, true, true, false]);
});

test('damage, guesses, highlights, X-ray and a ghosted storey all show', async () => {
  const looks = await page.evaluate(() => {
    const { world, view } = studio.open('nothing');
    const look = (change: () => unknown): Pixel => {
      change();
      return studio.draw([0, 0, 20]).middle();
    };
    return {
      plain: look(() => world.spawn({ item: 'wall_birch', position: [0, 0, 0] })),
      guessed: look(() => Object.assign(view, { guessed: ['wall_birch'] })),
      damaged: look(() => world.damage(1, { amount: 200 })),
      selected: look(() => view.highlight('selection', [1])),
      xray: look(() => Object.assign(view, { xray: true })),
      ghosted: look(() => Object.assign(view, { cutaway: { height: -9, ghost: true } })),
    };
  });
  expect(difference(looks.guessed, looks.plain)).toBeGreaterThan(3);
  expect(looks.damaged[0]).toBeLessThan(looks.guessed[0] - 15);
  expect(looks.selected[2]).toBeGreaterThan(looks.selected[0]);
  expect(looks.xray[3]).toBeLessThan(200);
  expect(looks.ghosted[3]).toBeLessThan(looks.xray[3]);
  expect(looks.ghosted[3]).toBeGreaterThan(0);
});

test('a ghost is green, or red when refused', async () => {
  const [ok, refused] = await page.evaluate(() =>
    [true, false].map((verdict) => {
      studio.open('nothing').view.setGhost({ item: 'wall_pine', position: [0, 0, 0] }, { ok: verdict });
      return studio.draw([0, 0, 20]).middle();
    }),
  );
  expect(ok[1]).toBeGreaterThan(ok[0] * 2);
  expect(refused[0]).toBeGreaterThan(refused[1] * 2);
});

test("the grid, distant specks, an item's object and a lamp's shadows draw", async () => {
  const alphas = await page.evaluate(() => {
    studio.open('nothing').view.setGrid({ origin: [3, 0, 3] });
    const grid = studio.draw().middle()[3];
    const specks = studio.open('gallery').draw([0, 0, 3000]).middle()[3];
    studio.addLamp();
    studio.draw();
    const { view } = studio.open('nothing');
    view.cutaway = { height: -99 };
    studio.scene.add(view.itemObject('wall_pine'));
    return [grid, specks, studio.draw([0, 0, 20]).middle()[3]];
  });
  for (const alpha of alphas) expect(alpha).toBeGreaterThan(1);
});

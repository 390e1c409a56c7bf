import type { Vec3 } from 'basewright';
import { expect, onTestFinished, test } from 'vitest';
import { collectErrors, launchChromium } from '../support/browser.js';
import { dataPath, hasData } from '../support/data.js';
import { projectPath, resultPath } from '../support/paths.js';
import { serveSources } from '../support/vite.js';
import { directions, raysFrom } from './building.js';
import { HOUSE, INSIDE } from './prototype.js';

const VIEWS: Record<string, [eye: Vec3, target: Vec3]> = {
  front: [
    [-8, 9, 24],
    [6, 5.5, 4],
  ],
  back: [
    [27, 12, -11],
    [6, 5.5, 4],
  ],
  stairs: [
    [11.3, 2.4, 7.2],
    [5, 2.4, 2],
  ],
  upstairs: [
    [1, 6.6, 0.8],
    [7, 5.2, 6],
  ],
};

test.skipIf(!hasData)("a house of an artist's models is closed, and is hit where it is drawn", async () => {
  const site = await serveSources(projectPath('tests/kits/page'));
  onTestFinished(() => site.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 800, height: 560 } });
  const errors = collectErrors(page);
  await page.route(`${site.url}kit/*`, (route) => {
    const name = route.request().url().split('/').at(-1) ?? '';
    return route.fulfill({ path: name.endsWith('.json') ? projectPath('tests/kits', name) : dataPath('kit', name) });
  });
  await page.goto(site.url);
  await expect
    .poll(async () => errors[0] ?? page.evaluate('photographer.world.size').catch(() => 0))
    .toBe(HOUSE.length);

  for (const [name, view] of Object.entries(VIEWS)) {
    await page.evaluate(([eye, target]) => photographer.draw(eye, target), view);
    await page.screenshot({ path: resultPath('kits', `artist-${name}.png`) });
  }

  const inside = raysFrom(INSIDE, 2000);
  const around = directions(20).map(([x, y, z]): Vec3 => [6 + 11 * x, 1 + 14 * Math.abs(y), 4 + 11 * z]);
  const [within, without] = await page.evaluate(
    (sets) => sets.map((rays) => photographer.gaps(rays)),
    [inside, raysFrom(around, 1000)],
  );
  expect(within).toHaveLength(inside.length);
  const hits = [...within, ...without];
  expect(new Set(hits.map(({ item }) => item))).toEqual(new Set(HOUSE.map(({ item }) => item)));
  expect(hits.filter(({ gap }) => gap > 0.1)).toEqual([]);
  expect(errors).toEqual([]);
});

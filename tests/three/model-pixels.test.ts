import { readdirSync } from 'node:fs';
import type { NamedFile } from 'basewright';
import { formOf, loadKit } from 'basewright/three';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { dataPath, hasData, readData } from '../support/data.js';
import { resultPath } from '../support/paths.js';
import { CUBE, gltf, json, PNG } from './gltf.js';
import type { Pixel } from './page/studio.js';
import { visit } from './visit.js';

let page: Page;

visit('workshop.html', 'workshop', (opened) => {
  page = opened;
});

function openKit(files: NamedFile[], handedness: 'left' | 'right' = 'right'): Promise<void> {
  const encoded = Object.fromEntries(files.map(({ path, bytes }) => [path, Buffer.from(bytes).toString('base64')]));
  return page.evaluate(([kit, hand]) => workshop.openKit(kit, hand), [encoded, handedness] as const);
}

/** One structure: a block of 4 m, off its pivot, whose model is mirrored. */
function blockKit(image: Uint8Array = PNG): NamedFile[] {
  const form = { solids: [{ center: [0.5, 0, 1], size: [4, 4, 4] }], corners: [[0, -2, 0]], joins: [[0]], ground: 1 };
  const nodes = [{ name: 'Block', mesh: 0 as const, translation: [0.5, 0, 1], scale: [-4, 4, 4] }];
  return [
    json('kit.json', { name: 'Block', items: [{ key: 'block', health: 100, form, model: 'block.gltf' }] }),
    json('block.gltf', gltf(nodes, { bin: 'cube.bin', image: 'white.png' })),
    { path: 'cube.bin', bytes: CUBE },
    { path: 'white.png', bytes: image },
  ];
}

test.each(['left', 'right'] as const)(
  '%s-handed, a model is drawn where it is picked, and takes every look',
  async (hand) => {
    await openKit(blockKit(), hand);
    const { picking, ...looks } = await page.evaluate(() => {
      const { world, view } = studio;
      const look = (change: () => unknown): Pixel => {
        change();
        return studio.draw([3, 5, 12]).middle();
      };
      const placement = { item: 'block', position: [0, 0, 0], yaw: 0.5 } as const;
      return {
        ghost: look(() => view.setGhost(placement)),
        refused: look(() => view.setGhost(placement, { ok: false })),
        nothing: look(() => view.setGhost(null)),
        plain: look(() => world.spawn(placement)),
        picking: studio.comparePicking(),
        selected: look(() => view.highlight('selection', [1])),
        colored: look(() => Object.assign(view, { colorBy: () => 'red' }).highlight('selection', null)),
        xray: look(() => Object.assign(view, { xray: true })),
        cut: look(() => Object.assign(view, { cutaway: { height: -9 } })),
      };
    });
    expect(picking.covered).toBeGreaterThan(1500);
    expect(picking.differing / picking.covered).toBeLessThan(0.005);
    expect(looks.ghost[1]).toBeGreaterThan(looks.ghost[0] * 2);
    expect(looks.refused[0]).toBeGreaterThan(looks.refused[1] * 2);
    expect(looks.selected[2] - looks.selected[0]).toBeGreaterThan(looks.plain[2] - looks.plain[0] + 60);
    expect(looks.colored[0]).toBeGreaterThan(looks.colored[1] + 100);
    expect([looks.nothing, looks.plain, looks.xray, looks.cut].map(([, , , alpha]) => Math.round(alpha))).toEqual([
      0, 255, 36, 0,
    ]);
  },
);

test('an image that cannot be decoded is named', async () => {
  await expect(openKit(blockKit(CUBE))).rejects.toThrow('The model of "block", block.gltf: Cannot decode white.png');
});

test('WebGPURenderer draws models, and throws for the built-in look', async () => {
  await openKit(blockKit());
  await page.evaluate(() => studio.draw().world.spawn({ item: 'block', position: [0, 0, 0] }));
  expect(await page.evaluate(() => workshop.drawWithWebGPU())).toBeGreaterThanOrEqual(12);
  await page.evaluate(() => void studio.open('gallery'));
  await expect(page.evaluate(() => workshop.drawWithWebGPU())).rejects.toThrow('Use a WebGLRenderer');
});

test.skipIf(!hasData)("an artist's models are drawn in their own colours, under their forms", async () => {
  const art = readdirSync(dataPath('kit')).map((path) => ({ path, bytes: readData('kit', path) }));
  const models = art.flatMap(({ path }) => (path.endsWith('.gltf') ? [path] : []));
  const kitOf = (describe: (model: string) => object): NamedFile =>
    json('kit.json', {
      name: 'Art',
      items: models.map((model) => ({ key: model, health: 1, model, ...describe(model) })),
    });
  const { items } = await loadKit([kitOf(() => ({ build: 'barricade' })), ...art]);
  expect(formOf(items['Door_A.gltf'].object).solids).toEqual([{ center: [0.8, 1.4, 0], size: [1.6, 2.8, 0.54606] }]);
  await openKit([kitOf((model) => ({ form: formOf(items[model].object) })), ...art], 'left');
  const wall = await page.evaluate(() => {
    const { world, view } = studio;
    const items = world.catalog.items();
    world.spawn({ item: 'Wall.gltf', position: [0, -0.5, 0] });
    const pixel = studio.draw([0, 0, 9]).middle();
    world.remove(1);
    for (const [index, { key }] of items.entries()) {
      world.spawn({ item: key, position: [(index % 5) * 6 - 12, Math.floor(index / 5) * 6 - 8, 0] });
    }
    view.setForms(world.ids());
    view.highlight('selection', [2]);
    studio.renderer.setSize(1440, 900);
    studio.draw([4, 5, 25]);
    return pixel;
  });
  await page.locator('canvas').screenshot({ path: resultPath('three', 'forms.png') });
  // The wall's foot is yellow in the kit's texture, and would be white without it.
  expect(wall[0]).toBeGreaterThan(wall[2] + 40);
});

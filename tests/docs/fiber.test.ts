import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { sourceAliases } from '../../vite.config.js';
import { serveFiles } from '../install/project.js';
import { collectErrors, launchChromium } from '../support/browser.js';
import { projectPath, resultPath, scratchFolder } from '../support/paths.js';

test('the recipe for React Three Fiber builds a wall where a piece is clicked', async () => {
  const outDir = scratchFolder();
  await build({
    configFile: false,
    root: projectPath('tests/docs/fiber'),
    logLevel: 'error',
    resolve: { alias: sourceAliases },
    oxc: { jsx: { runtime: 'automatic', importSource: 'react' } },
    build: { outDir, emptyOutDir: true, minify: false },
  });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  const errors = collectErrors(page);
  await page.goto(await serveFiles(outDir));
  await page.waitForFunction('globalThis.scene?.children.length === 2');

  await page.mouse.click(200, 170);
  await page.screenshot({ path: resultPath('docs', 'fiber.png') });
  expect(await page.evaluate('[...world.pieces()].map(({ item, position }) => item + " at " + position)')).toEqual([
    'wood_foundation at 0,0,0',
    'wood_wall at 0,0,1',
  ]);
  expect(errors).toEqual([]);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { collectErrors, launchChromium } from '../support/browser.js';
import { projectPath, resultPath, scratchFolder } from '../support/paths.js';
import { createProject, pack, run, serveFiles, tool } from './project.js';

test('the example game is under 200 lines', () => {
  const source = ['index.html', 'main.ts'].map((name) => readFileSync(projectPath('examples/game', name), 'utf8'));
  expect(source.join('').split('\n').length).toBeLessThan(200);
});

test('on the packed package, one can shoot the wall, watch the roof fall, walk and build', async () => {
  const { version } = JSON.parse(readFileSync(projectPath('node_modules/three/package.json'), 'utf8'));
  const project = await createProject('examples/game', await pack(scratchFolder()), `three@${version}`);
  await run(project, tool('vite'), 'build');
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 800, height: 450 } });
  const errors = collectErrors(page);
  await page.goto(await serveFiles(join(project, 'dist')));
  const status = () => page.locator('#status').innerText();
  const press = async (key: string): Promise<string> => {
    await page.keyboard.press(key);
    return status();
  };

  await expect.poll(status).toMatch(/^Shoot/);
  await page.screenshot({ path: resultPath('game', 'start.png') });
  expect([await press('Enter'), await press('Enter')]).toEqual(['50 health left', 'Maple Roof fell']);

  await page.keyboard.down('ArrowDown');
  await page.keyboard.down('KeyS');
  await press('Digit1');
  await expect.poll(() => press('Enter'), { interval: 20 }).toBe('Built: Maple Floor');
  await page.screenshot({ path: resultPath('game', 'built.png') });
  expect(errors).toEqual([]);
});

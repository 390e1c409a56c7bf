import { readFileSync, statSync } from 'node:fs';
import type { Vec3 } from 'basewright';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { projectPath, scratchFolder } from '../support/paths.js';
import { Player } from './player.js';
import { createProject, pack, run, startServer, tool } from './project.js';

function installed(name: string): string {
  return `${name}@${JSON.parse(readFileSync(projectPath('node_modules', name, 'package.json'), 'utf8')).version}`;
}

/** Copies the game into a project of its own, as a developer would, and starts it on the packed package. */
async function startGame(): Promise<string> {
  const packages = ['three', 'ws', '@dimforge/rapier3d-compat'].map(installed);
  const project = await createProject('examples/game', await pack(scratchFolder()), ...packages);
  await run(project, tool('vite'), 'build');
  return startServer(project, tool('vite'), 'preview', '--host', '127.0.0.1', '--port', '0');
}

test('two players chop, pay, build, upgrade, lock a door, let a friend in and bring a roof down', async () => {
  const [url, browser] = await Promise.all([startGame(), launchChromium()]);
  onTestFinished(() => browser.close());
  const ada = await Player.join(browser, url, 'Ada');
  const [AXE, FOUNDATION, WALL, DOORWAY, DOOR, POLE, ROOF] = [1, 2, 3, 4, 5, 6, 9].map((slot) => `Digit${slot}`);

  expect(await Promise.all(ada.wasmSizes)).toEqual([
    statSync(projectPath('dist/lib/wasm-core/basewright_bg.wasm')).size,
  ]);

  // Nothing is free.
  await ada.does([FOUNDATION, 'Enter'], [0, 0, -1], 'Not enough wood.');
  await ada.walkTo(8.5, -6.5);
  await ada.lookAt((await ada.sees('rock'))[0]);
  await ada.press(AXE, 'Enter');
  await ada.reads('bag').toBe('0 wood · 6 stone');
  await ada.walkTo(0, -6.5);
  await ada.lookAt([0, 1.5, -9]);
  const trees = (await ada.sees('tree')).length;
  await ada.press('Enter', 'Enter', 'Enter');
  await ada.reads('bag').toBe('36 wood · 6 stone');
  expect(await ada.sees('tree')).toHaveLength(trees - 1);

  // A doorway and a wall, and beside them a roof on two poles.
  await ada.does([FOUNDATION, 'Enter'], [0, 0, -3], 'Built.');
  const [[x, y, z]] = await ada.sees('wood_foundation');
  const at = (right: number, up: number, back: number): Vec3 => [x + right, y + up, z + back];
  await ada.does(['Enter'], at(-0.9, 0, 0), 'Built.');
  await ada.does([WALL, 'Enter'], at(0.9, 0, 0), 'Built.');
  await ada.does([POLE, 'Enter'], at(-2.9, 0, 0.9), 'Built.');
  await ada.does(['Enter'], at(-2.9, 0, -0.9), 'Built.');
  await ada.lookAt(at(-3, 2.4, -1));
  await ada.press(ROOF, 'KeyR', 'KeyR', 'KeyR');
  await ada.reads('aimed').toMatch(/^Wood roof, low · [1-9]\d% stable$/);
  await ada.does(['Enter'], at(-3, 2.4, -1), 'Built.');
  await ada.does([DOORWAY, 'KeyR', 'Enter'], at(0, 0, -0.9), 'Built.');
  await ada.does([DOOR, 'Enter'], at(0.7, 1, -1), 'Built.');
  await ada.reads('bag').toBe('4 wood · 6 stone');

  // The door is hers, until she lets Ben in.
  const ben = await Player.join(browser, url, 'Ben');
  await ben.walkTo(x + 2.5, z - 2.5);
  await ben.walkTo(x, z - 2.5);
  await ben.does(['KeyL'], at(0, 1, -1), 'This is not yours.');
  await ada.does([AXE, 'KeyL'], at(0, 1, -1), 'Unlocked.');
  await ada.does(['KeyL'], at(0, 1, -1), 'Locked.');
  await ben.does(['KeyE'], at(0, 1, -1), /locked/);
  await ben.reads('aimed').toBe('Wood door · Ada · locked');
  expect(await ben.walkTo(x, z)).toBe(false);
  await ada.does(['KeyG'], at(0, 1, -1), 'Guests: Ben.');
  await ben.does(['KeyE'], at(0, 1, -1), 'Opened.');
  expect(await ben.walkTo(x, z)).toBe(true);

  await ada.walkTo(x + 2.5, z - 2.5);
  await ada.does(['KeyU'], at(1, 1, 0), 'Upgraded.');
  await ada.reads('bag').toBe('4 wood · 2 stone');
  await expect.poll(() => ben.sees('stone_wall')).toHaveLength(1);
  await ada.screenshot('house');

  // Ben shelters under the roof, and then chops away what holds it.
  await ben.reads('shelter').toBe('In the open');
  await ben.walkTo(x - 2, z);
  await ben.reads('shelter').toBe('Under a roof');
  for (const [poles, side] of [
    [1, 1],
    [0, -1],
  ]) {
    expect(await ada.sees('wood_roof_low')).toHaveLength(1);
    await ben.lookAt(at(-3, 1.5, side));
    await ben.press('Enter', 'Enter');
    await expect.poll(() => ada.sees('wood_pole')).toHaveLength(poles);
  }
  expect(await ada.sees('wood_roof_low')).toEqual([]);
  await ben.reads('shelter').toBe('In the open');
  expect([...ada.errors, ...ben.errors]).toEqual([]);
});

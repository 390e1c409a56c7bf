import type { Vec3 } from 'basewright';
import { expect, test } from 'vitest';
import { newWorldPath, startProcess } from '../server/support.js';
import { Driver } from './support/driver.js';
import { usePlanner } from './support/site.js';
import { offset } from './support/worlds.js';

const site = usePlanner();

/** A browser profile of its own. Its requests can be held back, as a slow network would. */
async function friend(url: string) {
  const page = await (await site.profile()).newPage();
  page.on('pageerror', (error) => expect.soft(error).toBeUndefined());
  let held: (() => void)[] | null = null;
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => (held ? held.push(() => server.send(message)) : server.send(message)));
  });
  await page.goto(url);
  const user = new Driver(page);
  await user.settle();
  const hold = (): (() => void) => {
    const queue: (() => void)[] = [];
    held = queue;
    return () => {
      held = null;
      for (const send of queue) send();
    };
  };
  return Object.assign(user, { hold, state: () => page.locator('.shared-badge [role=status]').innerText() });
}

test('two browsers build in one world, race for a spot, undo their own steps and outlast a restart', async () => {
  const world = newWorldPath();
  const server = await startProcess(world);
  const [ada, bob] = [await friend(server.url), await friend(server.url)];
  for (const user of [ada, bob]) await user.press('Not now');
  await ada.page.locator('.shared-badge').click();
  await ada.fill('Your name', '<b>Ada</b>');
  await ada.press('Done');
  await bob.page.getByRole('img', { name: '<b>Ada</b>' }).waitFor();

  for (const user of [ada, bob]) await user.press('Floor', '.palette');
  await ada.click([0, 0, 0]);
  await expect.poll(() => bob.size()).toBe(1);
  const [{ position: middle }] = await bob.pieces();
  const [east, west]: Vec3[] = [6, -6].map((x) => offset(middle, x, -middle[1], 0));
  await ada.hover(west);
  const ghosts = () => bob.read(({ planner }) => planner.session.value.ghosts?.value[0]?.placements[0]?.position[0]);
  await expect.poll(ghosts).toBeCloseTo(west[0]);
  await bob.hover(east);
  await bob.screenshot('together');

  // Bob's floor shows at once, but Ada's reaches the server first.
  const release = bob.hold();
  await bob.click(east);
  expect(await bob.size()).toBe(2);
  await ada.click(east);
  await expect.poll(async () => (await (await fetch(new URL('health', server.url))).json()).pieces).toBe(2);
  release();
  await expect.poll(() => bob.page.locator('.notice').allInnerTexts()).toEqual([expect.stringMatching(/already/)]);
  expect(await bob.pieces()).toEqual(await ada.pieces());

  await bob.click(west);
  await expect.poll(() => ada.size()).toBe(3);
  await ada.keys('Control+z');
  const places = async (user: Driver) => (await user.pieces()).map(({ position }) => position[0]);
  await expect.poll(() => places(bob)).toEqual([middle[0], west[0]]);

  server.child.kill('SIGKILL');
  await expect.poll(ada.state).toMatch(/Reconnecting/);
  await ada.screenshot('reconnecting');
  await startProcess(world, '--port', new URL(server.url).port);
  for (const user of [ada, bob]) await expect.poll(user.state).toBe('Shared world');
  await bob.keys('x');
  await bob.click(middle);
  await expect.poll(() => places(ada)).toEqual([west[0]]);
});

test('a wrong join link says so', async () => {
  const { url } = await startProcess(newWorldPath(), '--token', 'sesame');
  const stranger = await friend(url.replace('sesame', 'barley'));
  await expect.poll(stranger.state).toBe('Cannot join');
  await stranger.page.locator('.shared-badge').click();
  expect(await stranger.dialog()).toMatch(/join link is wrong/);
});

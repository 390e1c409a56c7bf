import { type Placement, World } from 'basewright';
import type { ServeOptions, Server } from 'basewright/server';
import { expect, onTestFinished, test } from 'vitest';
import { Client, newWorldPath, startProcess } from '../server/support.js';
import { projectPath } from '../support/paths.js';
import { Driver } from './support/driver.js';
import { behindTls, hasOpenssl } from './support/proxy.js';
import { usePlanner } from './support/site.js';
import { offset } from './support/worlds.js';

const site = usePlanner();

/** In this process, so that a test can reach its world; but the built server, since only that has the planner. */
async function start(options: Partial<ServeOptions> = {}): Promise<Server> {
  const { serve }: typeof import('basewright/server') = await import(projectPath('dist/node/server/index.js'));
  const server = await serve({ port: 0, world: newWorldPath(), ...options });
  onTestFinished(() => server.close());
  return server;
}

/** A first visit. What the page sends can be held back, as by a slow network, and its connection can be cut. */
async function arrive(url: string) {
  const page = await (await site.profile()).newPage();
  page.on('pageerror', (error) => expect.soft(error).toBeUndefined());
  let held: (() => void)[] | null = null;
  let cut = async (): Promise<void> => {};
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => (held ? held.push(() => server.send(message)) : server.send(message)));
    cut = () => server.close().then(() => socket.close());
  });
  await page.goto(url);
  const user = new Driver(page);
  await user.settle();
  return Object.assign(user, {
    cut: () => cut(),
    async whileHeld(action: () => Promise<unknown>): Promise<void> {
      const queue: (() => void)[] = [];
      held = queue;
      await action();
      held = null;
      for (const send of queue) send();
    },
    state: () => page.locator('.shared-badge [role=status]').innerText(),
    told: async () => (await page.locator('.notice').allInnerTexts()).join(),
  });
}

async function giveName(user: Driver, name: string): Promise<void> {
  await user.page.getByLabel('Your name').fill(name);
  await user.press('Join in');
}

test('the plain address leads in, Share invites, and leaving is asked about', async () => {
  const { url, world } = await start({ token: 'open sesame' });
  world.place({ item: 'floor_maple', position: [0, 0, 0] });
  const user = await arrive(new URL(url).origin);
  await expect.poll(() => user.dialog()).toMatch(/needs a join link/);
  await user.screenshot('join-link');
  await user.page.getByLabel('Join link').fill(url);
  await user.press('Join');
  await expect.poll(() => user.dialog()).toMatch(/Who is building/);
  await user.screenshot('join-name');
  await giveName(user, 'Ada');
  await user.page.getByRole('img', { name: 'Ada' }).waitFor();
  expect(await user.size()).toBe(1);

  await user.press('Share');
  expect(await user.link()).toBe(url);
  await user.screenshot('invite');
  await user.press('Share a copy instead');
  await expect.poll(() => user.link()).toMatch(/#name=Copy/);
  const copy = await user.link();
  await user.keys('Escape');

  await user.page.goto(copy);
  await expect.poll(() => user.dialog()).toMatch(/Leave the shared world/);
  await user.press('Cancel');
  await expect.poll(() => user.page.url()).toBe(url);
  await user.press('New');
  await user.press(/^Stock pieces/);
  await user.press('Leave');
  await user.opened('New plan');
  await user.saved();
  await user.reload();
  await user.opened('New plan');

  // A link that is pasted into an open tab changes only the fragment.
  await user.page.goto(url);
  await expect.poll(user.state).toBe('Shared world');
  await user.press('Plans');
  await user.press(/^New plan\s*0 pieces/);
  await user.press('Leave');
  await user.opened('New plan');
  await user.press('Plans');
  await user.screenshot('way-back');
  await user.press(/^Shared world/);
  await expect.poll(user.state).toBe('Shared world');
});

test('edits that race the server are finished or explained, and a silent server is reported', async () => {
  const { url, world } = await start();
  const user = await arrive(url);
  await giveName(user, 'Ada');
  await user.whileHeld(async () => {
    await user.press('Floor', '.palette');
    await user.click([0, 0, 0]);
    const [{ position }] = await user.pieces();
    await user.keys('x');
    await user.click(position);
    await expect.poll(user.state).toMatch(/not answering/);
    await user.screenshot('stalled');
  });
  await expect.poll(() => user.size()).toBe(0);
  await expect.poll(() => world.size).toBe(0);
  expect([await user.told(), await user.state()]).toEqual(['', 'Shared world']);

  await user.press('Floor', '.palette');
  await user.whileHeld(async () => {
    await user.drag([0, 0, 0], [6, 0, 0]);
    const [{ position, yaw }] = await user.pieces();
    world.place({ item: 'floor_metal', position, yaw: yaw ?? 0 });
  });
  await expect.poll(user.told).toMatch(/1 piece left out/);
  expect(await user.tally()).toEqual({ floor_metal: 1, floor_maple: 1 });

  await user.whileHeld(async () => {
    await user.drag([0, 0, 6], [6, 0, 6]);
    for (const { position, yaw } of (await user.pieces()).filter(({ position }) => position[2] > 3)) {
      world.place({ item: 'floor_metal', position, yaw: yaw ?? 0 });
    }
  });
  await expect.poll(user.told).toMatch(/2 pieces left out.*already/);
  expect(await user.tally()).toEqual({ floor_metal: 3, floor_maple: 1 });

  await user.keys('Control+a', 'Control+c', 'Control+v');
  await user.whileHeld(async () => {
    await user.click([-12, 0, 0]);
    for (const { position, yaw } of (await user.pieces()).filter(({ position }) => position[0] < -3).slice(1)) {
      world.place({ item: 'floor_pine', position, yaw: yaw ?? 0 });
    }
  });
  await expect.poll(user.told).toMatch(/3 pieces left out.*already/);
  expect(await user.selection()).toHaveLength(1);

  const decay = await user.read(({ planner }) => planner.preview([{ advance: 60 }]));
  expect(decay).toMatchObject({ ok: false, message: expect.stringMatching(/keeps the clock/) });
});

test('undo spares what others have built on, goes on past it, and outlasts a reconnect', async () => {
  const server = await start();
  const ada = await arrive(server.url);
  await giveName(ada, 'Ada');
  await ada.press('Floor', '.palette');
  await ada.click([-9, 0, 0]);
  await ada.click([6, 0, 0]);
  await expect.poll(() => server.world.size).toBe(2);
  const [, second] = [...server.world.pieces()];
  const bob = await Client.join(server);
  const [pillar] = bob.replica.world.spots('pillar_maple', offset(second.position, 3, 2, 3), 2);
  expect((await bob.replica.place(pillar)).ok).toBe(true);

  await ada.cut();
  await ada.page.locator('.shared-badge.connected').waitFor();
  await expect.poll(() => bob.heard.filter(({ type }) => type === 'person').length).toBeGreaterThan(1);
  await expect.poll(() => ada.button('Undo').isEnabled()).toBe(true);
  await ada.keys('Control+z');
  await expect.poll(ada.told).toMatch(/cannot be undone/);
  expect(server.world.size).toBe(3);
  await ada.keys('Control+z');
  await expect.poll(() => server.world.size).toBe(2);
  expect(server.world.get(second.id)).toBeDefined();
});

test('in survival mode, previews are the player’s, owners have names, and copies say what they lack', async () => {
  const server = await start({ mode: 'survival' });
  const { world } = server;
  const bob = await Client.join(server, { name: 'Bob' });
  const floor: Placement = { item: 'floor_maple', position: [0, 0.5, 0] };
  await bob.replica.place(floor);
  const flag = {
    item: 'claim',
    position: offset(floor.position, 2, 0.25 + (world.catalog.get('claim')?.offset ?? 0), 2),
  };
  const claim = await bob.replica.place(flag);
  if (!claim.ok) throw new Error(claim.message);
  bob.socket.close();
  world.place({ item: 'floor_maple', position: [2000, 0, 0] });

  const ada = await arrive(server.url);
  await giveName(ada, 'Ada');
  await ada.click(offset(floor.position, 0, 0.25, 0));
  await expect.poll(() => ada.page.getByLabel('Owner', { exact: true }).inputValue()).toBe('Bob');
  world.setOwner(world.ids()[0], { type: 'player', id: 'Zq3_x9LmPa-0TtRe' });
  await expect.poll(() => ada.page.getByLabel('Owner', { exact: true }).inputValue()).toBe('Unnamed player Zq3_');
  await ada.keys('Escape', '-', '-');
  await ada.press('Floor', '.palette');
  await ada.hover([-6, 0, 0]);
  await expect.poll(() => ada.preview()).toMatchObject({ ghosts: 0, refused: 1 });
  expect(await ada.note()).toMatch(/claim/i);

  world.remove(claim.id);
  await expect.poll(() => ada.size()).toBe(1);
  await ada.click([-6, 0, 0]);
  await expect.poll(() => world.size).toBe(3);
  const own = [...world.pieces()].at(-1)?.position ?? floor.position;
  await ada.keys('v');
  await ada.click(offset(own, 0, 0.25, 0));
  await ada.press('Material');
  await ada.button(/Metal/, '[aria-label="Change material"]').hover();
  expect(await ada.page.locator('.hint').innerText()).toMatch(/builds 1 piece anew, at full health and cost/);
  await ada.press(/Metal/, '[aria-label="Change material"]');
  await expect.poll(() => [...world.pieces()].at(-1)?.item).toBe('floor_metal');
  await expect.poll(() => ada.selection()).toEqual([world.ids().at(-1)]);

  await ada.press('Move');
  await ada.hover([6, 0, 0]);
  expect([await ada.note(), (await ada.preview()).ghosts]).toEqual([expect.stringMatching(/doesn’t let.*move/), 0]);
  await ada.keys('Escape');

  await ada.press('Save');
  await expect.poll(() => ada.dialog()).toMatch(/leaves out everything outside the regions/);
  await ada.screenshot('partial-copy');
  expect(World.load((await ada.download('Copy this part')).bytes).size).toBe(2);
  await ada.press('Export');
  expect(await ada.dialog()).toMatch(/only a part/);
  await ada.press(/^Game save/);
  await expect.poll(() => ada.dialog()).toMatch(/only a part.*last-active times/s);
  await ada.screenshot('shared-losses');
});

test.skipIf(!hasOpenssl)('a friend joins and builds through a TLS proxy', async () => {
  const server = await startProcess(newWorldPath(), '--token', 'sesame');
  const address = await behindTls(server.url);
  const user = await site.visit({ profile: await site.profile({ ignoreHTTPSErrors: true }), address });
  await giveName(user, 'Ada');
  const bob = await Client.join(server, { token: 'sesame' });
  await user.press('Floor', '.palette');
  await user.click([0, 0, 0]);
  await expect.poll(() => bob.replica.world.size).toBe(1);
  await bob.place(5);
  await expect.poll(() => user.size()).toBe(2);
  await user.press('Share');
  expect(await user.link()).toBe(address);
});

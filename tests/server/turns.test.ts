import { init } from 'basewright';
import { expect, test } from 'vitest';
import { Turns } from '../../web/node/server/turns.js';
import { Client, floor, start } from './support.js';

await init();

test('a few have their turn at once, and many have one each, in order', async () => {
  const [turns, released] = [new Turns(), [] as number[]];
  const releases = Array.from({ length: 2000 }, (_, number) => () => void released.push(number));
  for (const release of [...releases, ...releases]) turns.add(release);
  await Promise.resolve();
  expect(released.length).toBeGreaterThan(50);
  expect(released.length).toBeLessThan(2000);
  await expect.poll(() => released).toEqual([...releases.keys()]);
});

test('no change that has gathered is left behind on closing', async () => {
  const server = await start();
  const ada = await Client.join(server);
  for (let number = 0; number < 100; number++) server.world.place(floor(number));
  const digest = server.world.digest();
  await Promise.all([server.close(), ada.closed]);
  expect(ada.replica.world.digest()).toBe(digest);
});

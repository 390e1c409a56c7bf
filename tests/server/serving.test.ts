import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { init, World, writeGameSave } from 'basewright';
import { serve } from 'basewright/server';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/paths.js';
import { Client, floor, newWorldPath, start, startProcess } from './support.js';

await init();
const [ADA, BOB] = ['ada', 'bob'].map((name) => ({ name, key: `the secret key of ${name}` }));
const DAY = 86_400;

test('clients see each other’s pieces, names and ghosts, and the health endpoint counts them', async () => {
  const server = await start();
  const [ada, bob] = [await Client.join(server, ADA), await Client.join(server, BOB)];
  const id = await ada.place(0);
  ada.socket.send(JSON.stringify({ type: 'ghost', placements: [floor(1)] }));
  await expect.poll(() => bob.heard.at(-1)).toMatchObject({ type: 'ghost', placements: [floor(1)] });
  expect(bob.heard[0]).toMatchObject({ type: 'welcome', people: [{ name: 'ada' }] });
  expect(bob.replica.world.get(id)?.owner).toEqual({ type: 'player', id: ada.replica.actor?.id });
  const health = await fetch(new URL('health', server.url));
  expect(await health.json()).toEqual({ ok: true, mode: 'plan', pieces: 1, clients: 2 });
});

test('a player is the same after a restart, and in survival mode only they can pick their pieces up', async () => {
  const world = newWorldPath();
  const first = await start({ world, mode: 'survival' });
  const id = await (await Client.join(first, ADA)).place(0);
  await first.close();

  const second = await start({ world, mode: 'survival' });
  const [ada, bob] = [await Client.join(second, ADA), await Client.join(second, BOB)];
  expect(bob.replica.world.get(id)?.health).toBeNull();
  expect(await bob.replica.salvage(id)).toMatchObject({ reason: 'notOwner' });
  expect(await bob.replica.run([{ remove: { id } }])).toMatchObject({ reason: 'notAllowed' });
  expect(await ada.replica.salvage(id)).toEqual({ ok: true, cost: [], refund: expect.any(Array) });
});

test('time passes in survival mode only, and a player who joins is touched', async () => {
  const [plan, survival] = [await start(), await start({ mode: 'survival' })];
  const id = await (await Client.join(survival, ADA)).place(0);
  await expect.poll(() => survival.world.time).toBeGreaterThan(0);
  expect(plan.world.time).toBe(0);
  survival.world.advance(DAY);
  await Client.join(survival, ADA);
  expect(survival.world.get(id)?.activeAt).toBeGreaterThan(DAY);
});

test('a move across a region border reaches clients, survives a restart, and is found in the new region only', async () => {
  const world = newWorldPath();
  const first = await start({ world });
  const ada = await Client.join(first);
  const id = await ada.place(1);
  first.world.setTransform(id, { position: [-10, 0, 0] });
  await expect.poll(() => [...ada.replica.world.inRegion(31, 32)]).toEqual([id]);
  await first.close();
  const { world: reopened } = await start({ world });
  expect([[...reopened.inRegion(31, 32)], [...reopened.inRegion(32, 32)]]).toEqual([[id], []]);
});

test('a game save is never written to, and its overdue decay starts anew', async () => {
  const old = new World({ rules: { decay: null } });
  old.place(floor(0), { type: 'player', id: '7' });
  const structures = writeGameSave(old, { now: 1000 }).structures as Uint8Array;
  // The header's "saved at" is now a month after the piece was last active.
  new DataView(structures.buffer, structures.byteOffset).setUint32(1, 1000 + 30 * DAY, true);
  const file = join(scratchFolder(), 'PEI', 'Structures.dat');
  mkdirSync(dirname(file));
  writeFileSync(file, structures);

  const server = await start({ world: dirname(file), mode: 'survival' });
  await (await Client.join(server)).place(1);
  expect(server.world.advance(DAY).removed).toEqual([]);
  await server.close();
  expect(new Uint8Array(readFileSync(file))).toEqual(structures);
  expect(World.load(readFileSync(server.store)).size).toBe(2);
});

test('a plugin file adds hooks and decides who is who', async () => {
  const plugin = join(scratchFolder(), 'plugin.mjs');
  writeFileSync(
    plugin,
    `export default (world) => world.hook('place', (_, by) => by.id === 'ada' || 'Only Ada builds here.');
     export const authenticate = (_, { name }) => (name === 'eve' ? null : { type: 'player', id: name });`,
  );
  const server = await startProcess(newWorldPath(), '--plugin', plugin);
  expect(await (await Client.join(server, ADA)).place(0)).toBe(1);
  await expect((await Client.join(server, BOB)).place(1)).rejects.toThrow('Only Ada builds here.');
  await expect(Client.join(server, { name: 'eve' })).rejects.toThrow('401');
});

test.each(['SIGINT', 'SIGTERM'] as const)('%s leaves one plain file with everything in it', async (signal) => {
  const world = newWorldPath();
  const server = await startProcess(world);
  const ada = await Client.join(server);
  await ada.place(0);
  server.child.kill(signal);
  expect([await ada.closed, (await server.exited)[0]]).toEqual([1001, 0]);
  expect([World.load(readFileSync(world)).size, existsSync(`${world}.journal`)]).toEqual([1, false]);
});

test('a second server on the same world refuses to start', async () => {
  const world = newWorldPath();
  const first = await startProcess(world);
  await expect(startProcess(world)).rejects.toThrow('Another server is running');
  expect(await (await Client.join(first)).place(0)).toBe(1);
});

test.each([
  [{ prot: 1 }, 'no field "prot"'],
  [{ port: 70_000 }, 'options.port'],
  [{ mode: 'creative' }, 'options.mode'],
  [{ interest: -1 }, 'interest'],
  [{ plugins: ['missing.mjs'] }, 'The plugin missing.mjs failed'],
])('the options %o are refused, and the world stays free', async (options, message) => {
  const world = newWorldPath();
  await expect(serve({ world, port: 0, ...(options as object) })).rejects.toThrow(message);
  expect((await start({ world })).world.size).toBe(0);
});
